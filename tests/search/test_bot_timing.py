"""The bots under a level's own timing, entry and spins."""

from itertools import product

import pytest

from game.engine.match import Match
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.accelerators.colors import can_paint
from game.search.accelerators.quiet_locks import only_full_rows_clear
from game.search.bot.evaluators.placement import PLAIN
from game.search.bot.interface import Position
from game.search.bot.pilot import Pilot
from game.search.bot.registry import BOTS
from game.search.playtest import play_out
from tests.support.boards import level

PAIRS = {"shapes": "pairs", "size": (6, 12), "clear": "groups", "gravity": "block", "hold": False}
KEYS = list(product(["lock", "land", "none"], [False, True]))


def timed(speed, drop_key, down_locks, lock_delay=500, **fields):
    row = {"level": 1, "rows_per_second": speed, "entry_delay": 200, "lock_delay": lock_delay}
    return level(speeds=[row], drop_key=drop_key, down_locks=down_locks, **fields)


def piloted(game, skill, pieces):
    """For each lock, its cells and those of the first plan; and the ticks that all took."""
    match, bot, meant, locks = Match(game, 1), skill.new_bot(game), {}, []

    def plan_for(position):
        plan = bot.plan(position)
        piece = position.spares[plan.hold - 1] if plan.hold else position.piece
        meant.setdefault(position.tally.pieces, piece.form.cells(*plan.target))
        return plan

    pilot = Pilot(match, 0, plan_for, skill.pace)
    while len(locks) < pieces and not match.over:
        pilot.tick()
        locks += [event.lock for event in match.tick()[0] if event.what is EventKind.LOCK]
    return [lock.cells for lock in locks], [*meant.values()][:pieces], match.ticks


@pytest.mark.parametrize("speed", [1, "instant"])
@pytest.mark.parametrize(("drop_key", "down_locks"), KEYS)
def test_the_pilot_locks_each_piece_where_it_meant_to_without_waiting(speed, drop_key, down_locks):
    skill = BOTS["novice"]._replace(pace=4, slips=0)
    locked, meant, ticks = piloted(timed(speed, drop_key, down_locks), skill, 12)
    assert locked == meant
    must_wait = drop_key != "lock" and not down_locks
    assert ticks < 12 * (55 + 30 * must_wait)


def test_the_pilot_tucks_a_piece_that_locks_as_it_lands():
    game = timed(1, "none", True, 0, shapes=["#"], board="#... ..##", size=(4, 6), gravity="none")
    locked, meant, _ = piloted(game, BOTS["novice"]._replace(slips=0), 1)
    assert locked == meant == [1]


@pytest.mark.parametrize("skill", ["quick", "fallible", "medium"])
@pytest.mark.parametrize("fields", [{}, PAIRS], ids=["rows", "colours"])
def test_every_bot_plans_only_what_instant_fall_allows(fields, skill):
    versus = {"mode": "versus", "goal": {"kind": "outlast"}}
    game = timed("instant", "land", True, **fields, **versus)
    locked, meant, _ = piloted(game, BOTS[skill]._replace(pace=2), 20)
    assert (len(locked), locked) == (20, meant)


@pytest.mark.parametrize(("drop_key", "down_locks"), KEYS)
def test_a_playtest_goes_alike_whatever_locks_its_pieces(drop_key, down_locks):
    assert play_out(timed(1, drop_key, down_locks), 1, 25) == play_out(level(), 1, 25)


@pytest.mark.parametrize("skill", ["quick", "novice", "easy"])
@pytest.mark.parametrize("fields", [{}, PAIRS], ids=["rows", "colours"])
def test_it_keeps_clear_an_entry_that_is_low_and_to_one_side(fields, skill):
    game = level(**fields | {"size": (8, 18), "entry_at": [1, 7]})
    assert play_out(game, 1, 45, BOTS[skill]).end == "stopped"


def test_the_retuned_modes_keep_their_shortcuts():
    modes = {name: to_level(bundled_mode(name)) for name in ("pairs", "pairs-duel", "duel")}
    assert (can_paint(modes["pairs"], 0), can_paint(modes["pairs-duel"], 0)) == (True, True)
    assert only_full_rows_clear(modes["duel"], 0)


def test_a_mini_is_valued_as_a_mini():
    game = level(board=".#########", queue="TT", spin="corners", scoring="modern-2", hold=False)
    bot, position = BOTS["quick"].new_bot(game), Position.in_game(Game(game))
    found = bot.evaluator.reachable(position, PLAIN, position.piece, position.spot)
    by_spin = {one.spin: one.value for one in found if one.cells & 1}
    assert (by_spin[MINI], SPIN in by_spin) == (by_spin[NO_SPIN], False)
