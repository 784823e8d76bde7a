"""Locking a piece, and the one record of all that follows from it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules import scoring
from game.engine.rules.chain import Chain, Fall, resolve
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import LockFacts
from game.engine.rules.level import Level
from game.engine.rules.tally import Tally
from game.engine.slots import slotted


class End(NamedTuple):
    won: bool
    reason: str
    """goal, too-many, missed, no-room, above-well, buried, pieces or time; in versus also
    outlasted or beaten; in a tower also dropped."""


REACHED_GOAL, ABOVE_WELL = End(True, "goal"), End(False, "above-well")


@slotted
class Lock:
    """Score, attack, goals, statistics, picture and sound all read this."""

    cells: int
    """Where the piece came to lie, before anything fell."""
    chain: Chain
    points: Sequence[int]
    """Its worth up to and including each phase, without the points for dropping."""
    tally: Tally
    """With this lock counted."""
    end: End | None
    """If this lock by itself wins or loses."""
    is_spin: bool
    piece: Piece
    state: int

    def score_after(self, phase: int) -> int:
        """The game's score while the later phases are still to come."""
        return self.tally.score - self.points[-1] + self.points[phase - 1]


def lock_piece(
    level: Level,
    board: Board,
    tally: Tally,
    piece: Piece,
    state: int,
    corner: int,
    at_rest: bool,
    is_spin: bool = False,
    drop_points: int = 0,
) -> Lock:
    """`corner` is the bit of the piece's corner. `at_rest` promises that nothing would fall."""
    rules, goals = level.rules, level.goals
    cells = piece.form.masks[state] << corner
    chain = resolve(board.with_piece(piece.parts(state), corner), rules, at_rest=at_rest)
    points: Sequence[int] = ()
    end = None
    if chain.clears or is_spin or drop_points:
        speed, tally = rules.speed_after(tally), tally.after(chain.clears, is_spin)
        points = scoring.points_by_phase(chain, rules, tally, is_spin, speed)
        gained = drop_points + (points[-1] if points else 0)
        tally = tally.plus(gained)
        if goals.counts:
            tally = tally.with_progress(
                goals.counted(LockFacts(rules, cells, chain, is_spin, gained, tally))
            )
        if goals.can_be_met:
            end = _verdict(goals, tally, chain.board)
    else:
        tally = tally.after_quiet()
        if not goals.sleeps:
            if goals.counts_every_lock:
                tally = tally.with_progress(
                    goals.counted(LockFacts(rules, cells, chain, False, 0, tally))
                )
            end = _verdict(goals, tally, chain.board, not goals.needs_event)
    if not (cells & board.grid.well or end or chain.clears or _falls_into_well(cells, chain)):
        end = ABOVE_WELL
    return Lock(cells, chain, points, tally, end, is_spin, piece, state)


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
