"""A race of towers on the screen."""

from itertools import combinations

import pytest

from game.engine.cues import QUIT, WAIT, Cue
from game.text.summaries import REPORTED, summary
from game.ui.screens.play.replay_screen import ReplayScreen
from tests.support.boards import level_doc
from tests.support.tower_races import Race

NAMES = "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"


def race_of(players, **fields):
    """The first player builds, the second waits, and the last leaves."""
    goal = {"kind": "height", "count": 9}
    race = Race(level_doc(["## ##"], mode="tower", goal=goal, start_level=0, **fields), players)
    race.built.cue(1, Cue(WAIT))
    race.built.cue(players - 1, Cue(QUIT))
    race.drop(0)
    for _ in range(60):
        race.tick()
    return race


def watch(user, race, own=0):
    user.app.push(ReplayScreen(user.app, race.replay(own, NAMES[: len(race.players)])))
    user.keys("End")
    return user.screen.scene


@pytest.mark.parametrize(("players", "fields"), [(2, {}), (4, {"tray": 3}), (8, {"size": (40, 9)})])
def test_each_tower_has_a_place_of_its_own(user, players, fields):
    scene = watch(user, race_of(players, **fields), own=1)
    cards = [user.box(f"watch:{player}") for player in range(players) if player != 1]
    for one, other in combinations([*scene.boxes, *cards], 2):
        assert one.right <= other.x or other.right <= one.x or one.bottom <= other.y
    assert max(card.right for card in cards) <= user.app.ui.p.canvas.right


def test_small_towers_show_their_names_heights_and_states_and_can_be_made_large(user):
    scene = watch(user, race_of(8), own=2)
    assert all(map(user.sees, (*NAMES, "2.0 / 9", "Waiting", "Gave up", REPORTED)))
    user.click("watch:0")
    assert (scene.large, scene.tower.tally.pieces) == (0, 1)
    user.keys("V", "Home")
    assert user.screen.scene.large == 1


def test_its_summary_says_that_it_is_reported():
    assert summary(race_of(3).replay()) == "An online race of 3 towers, as reported: 2 high"
