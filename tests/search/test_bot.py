import json

import pytest

from game.engine.match import Match
from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.families import families
from game.search.bot.bot import SKILLS
from game.search.playtest import play_out
from game.text.rules import GRAVITY, demonstration
from tests.support.boards import level
from tests.support.bots import play_in_real_time
from tests.support.command import blockfall

GRAVITY_MODES = [*families()["gravities"].modes, "pairs", "capsules", "jewels"]


def test_the_bot_plays_levels_to_its_win():
    outcome = play_out(to_level(bundled_mode("levels")), 1, 1000)
    assert (outcome.end, 100 <= outcome.rows < 108) == ("won", True)


@pytest.mark.parametrize("mode", ["classic", "survival"])
def test_the_bot_survives_2000_pieces_in_nine_games_of_ten(mode):
    status, out, _ = blockfall("playtest", mode, "--games", 10, "--pieces", 2000, "--json")
    games = json.loads(out)["games"]
    assert (status, len(games)) == (0, 10)
    assert sum((game["end"], game["pieces"]) == ("stopped", 2000) for game in games) >= 9


def test_the_bot_builds_chains_where_colours_reward_them():
    assert play_out(to_level(bundled_mode("pairs")), 0, 120).longest_chain >= 4


def test_every_gravity_has_a_mode_a_sentence_and_its_own_demonstration():
    assert (
        {bundled_mode(name).rules.gravity for name in GRAVITY_MODES}
        == set(GRAVITY)
        == set(GRAVITIES)
    )
    assert len({str(demonstration(gravity).board.marks) for gravity in GRAVITIES}) == len(GRAVITIES)


@pytest.mark.parametrize("mode", GRAVITY_MODES)
def test_the_bot_keeps_up_in_real_time_in_every_mode(mode):
    match = Match(to_level(bundled_mode(mode)), 3)
    play_in_real_time(match, [SKILLS["medium"]], ticks=3000)
    assert match.games[0].play.tally.pieces > 20
    assert match.games[0].rows > 0
    assert not match.over or match.games[0].end.won


def test_a_slow_hand_still_survives_the_highest_speed():
    match = Match(level(start_level=20), 3)
    play_in_real_time(match, [SKILLS["hard"]], ticks=2000)
    assert (match.over, match.games[0].rows > 10) == (False, True)


@pytest.mark.parametrize("width", [4, 7, 40])
@pytest.mark.parametrize("gravity", GRAVITIES)
@pytest.mark.parametrize(
    "kind", ["clear-board", "clear-anchored", "rows", "score", "height", "chain"]
)
def test_every_goal_can_be_reached_under_every_gravity(kind, gravity, width):
    goal = {"kind": kind} if kind.startswith("clear") else {"kind": kind, "count": 2}
    legend = {"A": {"anchored": True}} if kind == "clear-anchored" else {}
    fields = {"size": (width, 6), "gravity": gravity, "goal": goal, "start_level": 0}
    if kind == "chain":
        shapes = [{"rows": ["#"], "color": "red"}]
        legend = {"R": {"color": "red"}, "B": {"color": "blue"}}
        puzzle = level(
            shapes,
            "B. R. B.",
            legend=legend,
            clear="groups",
            match=2,
            entry="place",
            fall="after-clear",
            **fields,
        )
        assert (play_out(puzzle, 0, 1).end == "won") == puzzle.rules.can_chain
    else:
        assert play_out(level(["#"], "AA", legend=legend, **fields), 0, 120).end == "won"
