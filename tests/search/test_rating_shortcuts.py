"""What makes a rating quick changes nothing in it."""

import pytest

from game.search.accelerators.quiet_locks import QuietLocks
from game.search.difficulty import finished, survey, surveys, within_a_survey
from game.search.difficulty.options import OptionTree
from tests.support.boards import level

FIELDS = {"board": "X..XXX XXXX.X", "start_level": 0, "goal": {"kind": "rows", "count": 2}}


def options_in(subject):
    """Three moves deep, where the low well and the end of the queue are near."""
    tree = OptionTree(subject)
    layer, found = [tree.root], []
    for _ in range(3):
        layer = [one for here in layer[:: 1 + len(layer) // 3] for one in tree.after(here)]
        found += [(one.key, one.appeal, one.end, one.way, one.clears) for one in layer]
    return found


@pytest.mark.parametrize("gravity", ["row", "sticky", "slab"])
def test_quiet_locks_look_as_they_do_when_played(gravity, monkeypatch):
    subject = level(size=(6, 7), queue="TSL", gravity=gravity, hold=False, **FIELDS)
    unplayed = options_in(subject)
    monkeypatch.setattr(QuietLocks, "test_for", lambda self, play: lambda cells: False)
    assert unplayed == options_in(subject)


@pytest.mark.parametrize("steps", [300, 4])
def test_a_small_count_lists_the_wins_of_the_survey(steps, monkeypatch):
    monkeypatch.setattr(surveys, "_STEPS_OF_A_SURVEY", steps)
    subject = level(size=(6, 12), queue="TLJ", gravity="piece", hold=True, **FIELDS)
    counter, surveyed = (
        surveys.full_count(subject).run(),
        finished(within_a_survey(survey(subject))),
    )
    assert counter.found > surveyed.found
    assert counter.surveyed.listed == surveyed.findings.listed
