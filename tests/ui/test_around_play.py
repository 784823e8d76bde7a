"""Medals in sight and in a campaign, the pause's keys, and a replay's slider."""

import pytest

from game.engine.ranking import Attempt
from game.formats.documents import bundled_mode, read_data
from game.formats.model.medals import MedalsDoc
from game.session.campaign import CampaignProgress
from game.session.medals import BRONZE, medal_in_sight
from game.session.options import PlayOptions
from game.storage.opponents import PERSON
from game.ui.screens.browse.launch import play_document

ONE_DROP = {
    "well": {"width": 5, "height": 5},
    "queue": ["I"],
    "rules": {"start_level": 0},
    "board": {"rows": ["....X"]},
    "goal": {"kind": "rows", "count": 1},
    "medals": {"by": "score", "bronze": 90_000, "silver": 95_000},
}


def campaign_of(level):
    return read_data({"chapters": [{"name": "Rim", "levels": 1}], "levels": [level]}).document


@pytest.mark.parametrize(
    ("by", "targets", "held", "medal"),
    [
        ("score", (50, 200, 300), 0, 2),
        ("score", (50, 200, 300), 2, 3),
        ("time", (30, 20, 5), 0, 2),
        ("time", (30, 20, 5), 2, 0),
    ],
)
def test_the_medal_in_sight_can_still_be_had_and_is_not_held(by, targets, held, medal):
    medals = MedalsDoc(by=by, **dict(zip(("bronze", "silver", "gold"), targets, strict=True)))
    so_far = Attempt(**dict.fromkeys(Attempt._fields, 0))._replace(score=100, ticks=600)
    assert medal_in_sight(medals, so_far, held) == medal


def test_a_win_that_meets_no_target_is_bronze_on_the_result_and_on_the_map(user):
    play_document(user.app, pack := campaign_of(ONE_DROP))
    user.click("play")
    assert user.sees("90,000 points")
    user.keys("Space")
    user.wait(3)
    assert user.sees("Bronze is yours") and user.sees("For silver: 95,000 points")
    case = CampaignProgress(user.app.library, pack).case(0)
    assert (case.earned, case.asked[BRONZE]) == (BRONZE, "90,000 points, or a win")


def test_a_campaigns_duel_asks_only_for_a_win(user):
    pack = campaign_of(ONE_DROP).changed(levels=(bundled_mode("versus"),))
    assert CampaignProgress(user.app.library, pack).case(0).asked[BRONZE] == "Win it"


@pytest.mark.parametrize("keys", [("L",), ("Up", "Enter")])
def test_leave_is_next_to_resume_and_has_a_key(user, keys):
    before = user.screen
    user.start(campaign_of(ONE_DROP).levels[0])
    user.keys("Esc", *keys)
    assert user.screen is before


def test_home_and_the_start_of_a_replays_slider_are_where_play_began(user):
    user.start(campaign_of(ONE_DROP | {"rules": {"start_level": 1}}).levels[0])
    user.wait(2)
    user.keys("Space")
    user.wait(3)
    user.keys("W", "End")
    assert user.screen.playback.finished
    user.keys("Home")
    assert user.sees("frame 0")
    user.keys("Right")
    assert not user.sees("frame 0")


def test_two_players_who_have_rested_can_use_the_pause_at_once(user):
    user.start(bundled_mode("versus"), PlayOptions().against(PERSON))
    user.keys("Esc", "Down")
    assert user.screen.focus == "restart"
