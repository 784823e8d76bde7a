"""The bot that builds towers."""

import pytest

from game.engine.cues import RESUME, WAIT, Cue
from game.engine.inputs import DEFAULT_HANDLING
from game.engine.rules.lock import REACHED_GOAL
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.physics.tower_match import TowerMatch
from game.physics.tower_pilot import TowerPilot
from game.search.bot.registry import BOTS
from tests.support.boards import level


def seated(played, skill, seed=0, **online):
    match = TowerMatch(played, seed, [DEFAULT_HANDLING], 0, **online)
    pilot = TowerPilot(played, BOTS[skill], seed)
    pilot.sit(match, 0)
    return match, pilot


def play(match, pilot, ticks=3000):
    while not match.over and match.ticks < ticks:
        pilot.tick()
        match.tick()
    return match.games[0]


def tower(*shapes, height=8, **fields):
    return level(*shapes, mode="tower", goal={"kind": "height", "count": height}, **fields)


@pytest.mark.parametrize("mode", ["tower", "chicane"])
def test_the_best_bot_wins_a_bundled_tower_at_under_three_pieces_a_second(mode):
    built = (play(*seated(to_level(bundled_mode(mode)), "master", seed)) for seed in range(3))
    won = next(one for one in built if one.end == REACHED_GOAL)
    assert won.clock > 20 * won.tally.pieces


@pytest.mark.parametrize(
    "played",
    [
        tower("pentominoes", flip=True),
        tower(tray=3),
        tower(["### #.# ###", "#.#"], start_level=0, hold=False),
        tower(["##"], "..======.. " + ".......... " * 7 + "...XXXX...", height=2, start_level=0),
    ],
    ids=["flips", "a tray", "holes", "under a roof"],
)
def test_it_builds_with_any_shapes_and_round_obstacles(played):
    assert play(*seated(played, "master")).end == REACHED_GOAL


def test_a_weaker_skill_is_slower():
    easy, hard = (play(*seated(tower(height=99), skill), 500) for skill in ("easy", "hard"))
    assert 0 < easy.tally.pieces < hard.tally.pieces


def test_it_goes_on_after_waiting_as_if_it_had_not():
    waiting, steady = (seated(tower(), "master", is_online=True, own={0}) for _ in range(2))
    play(*waiting, 25)
    waiting[0].cue(0, Cue(WAIT))
    play(*waiting, 400)
    waiting[0].cue(0, Cue(RESUME))
    assert play(*waiting).attempt == play(*steady).attempt
