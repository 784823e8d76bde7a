"""The bots under specials and reactions. No special here has a name that tells what it does."""

from functools import cache
from random import Random

import pytest

from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.rules.lock import lock_piece
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.bot.aimless_bots import RandomBot
from game.search.bot.evaluators.placement import PLAIN
from game.search.bot.evaluators.specials.roles import Roles
from game.search.bot.interface import Position, Skill
from game.search.bot.registry import BOTS
from game.search.playtest import play_out
from game.search.playtest.fairness import is_dealt_by_chance
from game.session.bot_seat import BotSeat
from tests.support.boards import level
from tests.support.bots import play_in_real_time, play_trial
from tests.support.desktop import wait_for
from tests.support.sparring import spar

RED, BLUE = "#e05252", "#52b0e0"
LEGEND = {
    "#": {"color": BLUE, "bond": "none"},
    "p": {"color": RED, "special": "p", "bond": "none"},
    "q": {"color": RED, "special": "q", "bond": "none"},
}
P, Q = {"special": "p"}, {"special": "q"}
EVERY_KIND = pytest.mark.parametrize("skill", ["quick", "novice", "hard"])


@cache
def mode(name):
    return to_level(bundled_mode(name))


def reaction(when, find, make, **fields):
    return {"when": when, "find": find.split(), "make": make.split(), **fields}


def dots(board, *reactions, **fields):
    """Single cells in a small well, with the specials p and q."""
    legend = {char: entry for char, entry in LEGEND.items() if char in board}
    rules = {"gravity": "block", "hold": False, "specials": [{"name": "p"}, {"name": "q"}]}
    return level(["#"], board, (7, 8), legend, reactions=list(reactions), **rules | fields)


def next_lock(game, skill):
    for one in taps(*BOTS[skill].new_bot(game.play.whole).plan(Position.in_game(game)).actions):
        game.apply(*one)
    return next(event.lock for event in game.tick(taps(Action.DROP)) if event.lock)


def column_of(lock):
    return lock.chain.board.grid.points(lock.cells)[0][0]


TOUCH = reaction("rest", "A P", "x x", name="Touch", tests={"P": P, "A": {"special": "none"}})


@EVERY_KIND
@pytest.mark.parametrize("clear", ["rows", "none"])
@pytest.mark.parametrize(
    "goal",
    [
        {"kind": "set-off", "reaction": "Touch", "count": 1},
        {"kind": "cells", "special": "p", "count": 1},
        {"kind": "clear-board", "special": "p"},
    ],
    ids=lambda goal: goal["kind"],
)
def test_it_finds_the_one_awkward_placement_that_wins(goal, clear, skill):
    game = Game(dots("....p.. ....#.. ....#.. ....#..", TOUCH, goal=goal, clear=clear))
    assert next_lock(game, skill).end.won


@EVERY_KIND
def test_it_makes_the_specials_that_a_goal_asks_for(skill):
    tests, changes = {"P": P, "A": {"special": "none"}}, {"q": Q}
    gild = reaction("rest", "A P", "q ?", tests=tests, changes=changes)
    goal = {"kind": "have", "special": "q", "count": 2}
    outcome = play_out(dots("p.....p #.....#", gild, goal=goal), 0, 5, BOTS[skill])
    assert (outcome.end, outcome.pieces) == ("won", 2)


@EVERY_KIND
@pytest.mark.parametrize("clear", ["rows", "none"])
def test_it_shuns_the_tidy_placement_that_fails(clear, skill):
    fail = [{"kind": "set-off", "reaction": "Touch", "count": 1}]
    game = Game(dots("###.### ###p##.", TOUCH, fail=fail, clear=clear, gravity="none"))
    assert next_lock(game, skill).end is None


@pytest.mark.parametrize("skill", ["quick", "hard"])
def test_it_takes_the_points_of_a_reaction(skill):
    paid = reaction("lock", "A P", "? +", tests={"P": P, "A": {}}, points=100)
    game = Game(dots("..p....", paid, goal={"kind": "score", "count": 200}))
    assert next_lock(game, skill).tally.score == 100


@pytest.mark.parametrize("beat", [{"every": 3}, {"every_seconds": 2}], ids=["pieces", "seconds"])
def test_it_minds_a_reaction_only_on_its_beat(beat):
    trap = reaction("turn", "A P", "x x", name="Trap", tests={"P": P, "A": {}}, **beat)
    fail = [{"kind": "set-off", "reaction": "Trap", "count": 1}]
    early, due = (Game(dots("###.### ###p##.", trap, fail=fail, start_level=0)) for _ in "ab")
    due.skip(120)
    due.play.tally = due.play.tally._replace(pieces=2)
    assert (column_of(next_lock(early, "quick")), next_lock(due, "quick").end) == (3, None)


@pytest.mark.parametrize("name", ["powder-keg", "geode", "double-up", "nest-egg", "ogre"])
def test_every_value_is_of_the_board_that_the_engine_leaves(name):
    game, random = Game(mode(name), 1), Random(1)
    bot, play, seen = BOTS["quick"].new_bot(game.play.whole), game.play, 0
    while seen < 60 and not game.end and not play.stage_number:
        position = bot.lean(Position.in_game(game))
        found = bot.evaluator.reachable(position, PLAIN, play.piece, play.spot)
        for one in found:
            placed = one.piece, one.state, one.corner
            lock = lock_piece(play.level, position.board, play.tally, *placed, at_rest=False)
            assert one.board == lock.chain.board
        seen, one = seen + len(found), random.choice(found)
        game.play = play = play.after_placing(one.state, one.corner)
        if not play.piece:
            break
    assert seen >= 15


RESTLESS = [
    reaction("rest", ". =", "n ?", changes={"n": {"new": True, "color": RED}}),
    reaction("rest", "R", "x", tests={"R": {"color": RED}}, points=10),
]


@pytest.mark.parametrize("skill", ["quick", "fallible", "master"])
@pytest.mark.parametrize("goal", [{"kind": "outlast"}, {"kind": "chain", "count": 99}], ids=str)
def test_a_restless_reaction_costs_few_locks_and_overflows_nothing(goal, skill, monkeypatch):
    locks, name = [], "game.search.bot.evaluators.reaction_placement.lock_piece"
    monkeypatch.setattr(name, lambda *given: locks.append(lock_piece(*given)) or locks[-1])
    versus = {"mode": "versus", "attack": {"points": 1}, "goal": goal}
    game = Game(level(["#"], size=(20, 20), clear="none", reactions=RESTLESS, **versus))
    game.threaten(10**400)
    assert BOTS[skill].new_bot(game.play.whole).plan(Position.in_game(game))
    assert len(locks) <= 12
    assert all(lock.chain.is_restless and lock.tally.score > 10**308 for lock in locks)


def test_roles_are_read_from_the_pictures():
    vault, nest, ogre = (Roles(mode(n).parts[0]) for n in ("cold-vault", "nest-egg", "ogre"))
    assert (vault.locks, vault.blows) == ({"lock"}, {"ice": 1, "thick ice": 2})
    assert {"key", "crown"} <= vault.quarry
    assert ("moss" in nest.pests, nest.wards) == (True, {"egg": 2, "cracked egg": 1})
    assert "heart" in ogre.quarry
    assert Roles(mode("double-up").parts[0]).merges["8"] == "16"
    assert Roles(mode("downbeat")).doomed == {"lit"}
    assert Roles(mode("geode")).sparks == {"spark"}


@pytest.mark.parametrize(
    ("name", "pieces"),
    [("powder-keg", 40), ("geode", 150), ("downbeat", 20), ("dunes", 12), ("double-up", 60)],
)
def test_it_scores_far_more_than_chance(name, pieces):
    ours, chance = (play_out(mode(name), 1, pieces, s) for s in (BOTS["quick"], Skill(RandomBot)))
    assert ours.end == "stopped"
    assert ours.score > 2 * chance.score


@pytest.mark.parametrize("name", ["cold-vault", "ogre"])
def test_it_wins_the_modes_with_a_goal(name):
    assert play_out(mode(name), 1, 200).end == "won"


def test_it_cuts_the_moss_before_the_egg_breaks():
    assert play_out(mode("nest-egg").parts[0], 1, 30).end == "won"


def test_a_versus_bot_saves_its_sparks_for_chains():
    bout = spar(mode("geode-duel"), BOTS["medium"]._replace(pace=2), 1, 20)
    assert (bout.match.over, max(bout.chains) >= 3) == (False, True)


def test_two_bots_play_a_duel_with_special_garbage_to_its_end():
    match = Match(mode("geode-duel"), 1, [Handling()] * 2)
    play_in_real_time(match, [Skill(RandomBot, pace=6), BOTS["medium"]._replace(pace=6)], 60 * 300)
    assert (match.over, match.winner) == (True, 1)


def test_a_trial_counts_the_cells_that_merges_remove():
    trial = play_trial(mode("double-up"), 1, 25)
    assert trial.cells_cleared > trial.cells_placed / 2


def test_no_plain_shapes_stand_in_for_those_with_specials():
    assert (is_dealt_by_chance(mode("double-up")), is_dealt_by_chance(mode("geode"))) == (
        False,
        True,
    )


def test_a_seat_sends_specials_to_its_worker():
    match, warnings = Match(mode("geode"), 1), []
    seat = BotSeat(match.level, BOTS["easy"]._replace(pace=2), 0, warnings.append)

    def has_set_off_a_spark():
        for _ in range(10):
            seat.tick()
            match.tick()
        return match.games[0].rows

    try:
        seat.sit(match, 0)
        wait_for(has_set_off_a_spark, "the bot's first clear")
    finally:
        seat.close()
    assert (match.over, warnings) == (False, [])
