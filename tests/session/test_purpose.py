"""What is counted in a level, and how its end stands."""

import pytest

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.session.fate import Fate, fate_of
from game.session.options import PlaceInPack, PlayOptions
from game.session.purpose import can_restart_on_waste, is_one_off, shows_skill
from game.session.session import Session
from game.storage.settings import Settings
from tests.support.boards import level_doc
from tests.support.sessions import drop, library_at, lose, wait

ALONE, IN_A_PACK = PlayOptions(), PlayOptions(place=PlaceInPack("Pack", 1, 2))


@pytest.mark.parametrize(
    ("mode", "options", "is_a_race"),
    [
        ("sprint", ALONE, True),
        ("ultra", ALONE, True),
        ("sprint", IN_A_PACK, False),
        ("first-steps", ALONE, False),
        ("classic", ALONE, False),
        ("versus", ALONE, False),
    ],
)
def test_keys_are_judged_only_in_races_unless_the_player_says_otherwise(mode, options, is_a_race):
    level = to_level(bundled_mode(mode))
    choices = [Settings(skill_figures=when) for when in ("races", "always", "never")]
    assert [shows_skill(level, options, one) for one in choices] == [is_a_race, True, False]
    assert can_restart_on_waste(level, options) == is_a_race
    assert is_one_off(level) == (mode == "first-steps")


@pytest.mark.parametrize(
    ("fields", "fate"),
    [
        ({}, Fate.FINISHED),
        ({"goal": {"kind": "rows", "count": 5}}, Fate.LOST),
        ({"limits": {"seconds": 600}}, Fate.LOST),
    ],
)
def test_a_full_well_is_a_loss_only_where_there_was_an_end_to_reach(home, fields, fate):
    session = Session(library_at(home), level_doc(["#"], size=(4, 4), start_level=0, **fields))
    lose(session)
    assert fate_of(session, session.result) is fate


def test_running_out_the_clock_of_a_game_for_points_is_no_win(home):
    session = Session(library_at(home), level_doc(["####"], size=(4, 6), limits={"seconds": 1}))
    drop(session)
    wait(session, 90)
    assert fate_of(session, session.result) is Fate.FINISHED
