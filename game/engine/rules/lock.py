"""Locking a piece, and the one record of all that follows from it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.pieces.spins import MINI, NO_SPIN
from game.engine.rules import scoring
from game.engine.rules.chain import resolve
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import LockFacts
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import FIRST_LOCK, LockTime
from game.engine.rules.steps import Chain, Fall
from game.engine.rules.tally import Tally
from game.engine.slots import slotted


class End(NamedTuple):
    won: bool
    reason: str
    """goal, too-many, missed, failed, no-room, above-well, buried, pieces or time; in versus
    also outlasted or beaten; online also stopped or left; in a tower also dropped."""


REACHED_GOAL, ABOVE_WELL = End(True, "goal"), End(False, "above-well")
FAILED = End(False, "failed")


@slotted
class Lock:
    """Score, attack, goals, statistics, picture and sound all read this."""

    cells: int
    """Where the piece came to lie, before anything fell."""
    chain: Chain
    points: Sequence[int]
    """Its worth up to and including each phase, without held points or those of drops and
    reactions."""
    tally: Tally
    """With this lock counted."""
    end: End | None
    """If this lock by itself wins or loses."""
    spin: int
    piece: Piece
    state: int

    @property
    def is_spin(self) -> bool:
        return self.spin != NO_SPIN

    @property
    def is_mini(self) -> bool:
        return self.spin == MINI


def moment_of(tally: Tally) -> LockTime:
    """Of the coming lock."""
    ticks, last_ticks, _, start = tally.clock
    return LockTime(tally.pieces + 1 - start.pieces, ticks - start.ticks, last_ticks - start.ticks)


def lock_piece(
    level: Level,
    board: Board,
    tally: Tally,
    piece: Piece,
    state: int,
    corner: int,
    at_rest: bool,
    spin: int = NO_SPIN,
    drop_points: int = 0,
) -> Lock:
    """`corner` is the bit of the piece's corner. `at_rest` promises that nothing would fall."""
    rules, goals = level.rules, level.goals
    cells = piece.form.masks[state] << corner
    if rules.reactions:
        board, moment = piece.laid_on(board, state, corner), moment_of(tally)
        chain = resolve(board, rules, at_rest, moment)
        if moment.ticks != moment.last_ticks:
            tally = tally._replace(clock=tally.clock._replace(last_ticks=tally.clock.ticks))
    elif piece.specials:
        chain = resolve(piece.laid_on(board, state, corner), rules, at_rest)
    else:
        chain = resolve(board.with_piece(piece.parts(state), corner), rules, at_rest, FIRST_LOCK)
    points: Sequence[int] = ()
    end, gained = None, 0
    if chain.clears or spin or drop_points or chain.reacted:
        speed, tally = rules.speed_after(tally), tally.after(chain.clears, spin != NO_SPIN)
        points = scoring.points_by_phase(chain, rules, tally, spin, speed)
        gained = drop_points + (points[-1] if points else 0)
        if chain.reacted:
            gained += chain.reaction_points
        if chain.clears and (tally.held_points or not chain.board.filled):
            gained += tally.held_points
            tally = tally._replace(held_points=scoring.points_held(chain, rules, speed))
        tally = tally.plus(gained)
        if goals.counts:
            facts = LockFacts(rules, cells, chain, spin != NO_SPIN, gained, tally)
            tally = tally.with_progress(goals.counted(tally.progress, facts))
        if goals.can_be_met:
            end = _verdict(goals, tally, chain.board)
    else:
        tally = tally.after_quiet()
        if not goals.sleeps:
            if goals.counts_every_lock:
                facts = LockFacts(rules, cells, chain, False, 0, tally)
                tally = tally.with_progress(goals.counted(tally.progress, facts))
            end = _verdict(goals, tally, chain.board, not goals.needs_event)
    if fails := level.fails:
        facts = LockFacts(rules, cells, chain, spin != NO_SPIN, gained, tally)
        tally = tally._replace(failing=fails.counted(tally.failing, facts))
        if fails.first_met(tally.failing, chain.board):
            end = FAILED
    if not (cells & board.grid.well or end or chain.clears or _falls_into_well(cells, chain)):
        end = ABOVE_WELL
    return Lock(cells, chain, points, tally, end, spin, piece, state)


def _verdict(goals: GoalSet, tally: Tally, board: Board, can_win: bool = True) -> End | None:
    if can_win and goals.is_met(tally.progress, board):
        return REACHED_GOAL
    if goals.has_exact and (goal := goals.overshot(tally.progress, board)):
        return End(False, "missed" if goal.traits.follows_outlines else "too-many")
    return None


def _falls_into_well(cells: int, chain: Chain) -> bool:
    grid = chain.board.grid
    piece = Board(grid, cells)
    for step in chain.steps:
        if isinstance(step, Fall):
            piece = piece.after(step.slides)
    return bool(piece.filled & grid.well)
