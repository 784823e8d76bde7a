import json
from pathlib import Path

import pytest

from game.formats.documents import problems_of
from game.jobs.playtest import summary
from tests.search.test_playtest_verdicts import PAIRS, SMALL, playtested, rows, verdict
from tests.support.boards import level_doc

_BOMB = json.loads((Path(__file__).parents[2] / "levels/specials/01-bomb.json").read_text())
NO_BOMBS = {name: _BOMB[name] for name in ("specials", "reactions")}
BOMBS = {**NO_BOMBS, "sprinkle": _BOMB["sprinkle"]}
STONES = {"specials": [{"name": "stone", "inert": True}]}
TILING = {"entry": "place", "clear": "none", "gravity": "none"}
WHITE = {"board": "w.....", "legend": {"w": {"color": "#ffffff"}}}


def goal(kind, count=None, **fields):
    return {"goal": {"kind": kind, "count": count, **fields}}


def dig(count, **garbage):
    return {**goal("garbage", count), "garbage": garbage}


NEVER = {
    "has no garbage": ({**BOMBS, **dig(2)}, {"garbage": {"keep": 1}}),
    "or other inert": ({**STONES, **dig(2)}, {"sprinkle": {"special": "stone", "every": 2}}),
    "only 2 rows of garbage": (dig(3, keep=1, total=2), dig(2, keep=1, total=2)),
    "garbage is coloured": (dig(1, start=2, colored=True), dig(1, start=2)),
    "left for stage 2": ({**dig(2, start=2), "stages": [{}, {}]}, dig(2, start=4)),
    "is #ffffff": ({**PAIRS, **BOMBS, **goal("cells", 1, color="#ffffff")}, WHITE),
    "only 1 #ffffff cell": (
        {**PAIRS, **WHITE, **goal("cells", 2, color="#ffffff")},
        {"colors": ["#ffffff", "#ff0000"]},
    ),
    "only 4 colours": ({**PAIRS, **goal("colors", 5)}, {"colors": 5}),
    'no "bomb" gets': ({**NO_BOMBS, **goal("have", 1, special="bomb")}, BOMBS),
    "never set off": ({**NO_BOMBS, **goal("set-off", 1, reaction="Blast")}, BOMBS),
    "chain of 2": ({**SMALL, **STONES, **goal("chain", 2)}, {"gravity": "piece"}),
    "can spin": (
        {"shapes": [{"rows": ["##"], "turn": "none"}], **goal("spins", 1)},
        {"shapes": ["##"]},
    ),
    "at most 4 rows": ({**SMALL, **goal("rows", 5, within="phase")}, {"gravity": "piece"}),
    "no room": ({**PAIRS, **goal("group", 99)}, goal("group", 9)),
    "from 1 to 0": ({"board": "X.........", **goal("all-clears", 1)}, {"board": "XX........"}),
    "from 0 to 25": ({**TILING, "size": (5, 5), **goal("fill")}, {"size": (5, 4)}),
    "a full row": (
        {**SMALL, **goal("picture", picture=["######"])},
        goal("picture", picture=["####.."]),
    ),
    "that loses": ({"goal": rows(4), "fail": rows(3)}, {"fail": rows(5)}),
}


@pytest.mark.parametrize("cause", NEVER)
def test_a_goal_that_cannot_be_met_is_warned_of_until_it_can(cause):
    def warnings(fields):
        problems = problems_of(level_doc(**fields))
        return [one.cause for one in problems if "never be met" in one.cause and not one.is_error]

    fields, mended = NEVER[cause]
    assert [cause in one for one in warnings(fields)] == [True]
    assert not warnings(fields | mended)


@pytest.mark.parametrize(
    ("cause", "offer"),
    [
        ("has no garbage", "Bring 2 rows of garbage"),
        ("left for stage 2", "Bring 2 rows of garbage, 2 at a time (in stage 2)"),
        ("never set off", 'Put "bomb" on'),
    ],
)
def test_what_a_goal_lacks_is_named_at_once_and_offered(cause, offer):
    run = playtested(level_doc(**{"size": (8, 10), **NEVER[cause][0]}))
    assert (run.finding.cause, run.finding.is_certain) == ("rules", True)
    assert cause in summary.headline(run).reason
    assert run.finding.proof.pieces <= 20
    assert summary.offer(run)[0].startswith(offer)


def test_progress_that_stops_is_blamed_and_not_what_ends_the_game():
    doc = level_doc(**BOMBS, **dig(5, start=1), size=(8, 12))
    run = playtested(doc, rounds=1)
    assert run.finding[:2] == ("cannot-be-finished", "no-progress")
    assert "“Dig out 5 garbage rows” stops at 1" in summary.headline(run).reason


def test_garbage_that_is_only_slow_to_come_is_no_stall():
    assert verdict(level_doc(size=(8, 12), **dig(1, every_pieces=85)))[:2] == ("playable", None)
