"""Locking a piece, and the one record of all that follows from it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import scoring
from game.engine.board import Board
from game.engine.chain import Chain, Fall, resolve
from game.engine.goals import Deed
from game.engine.level import Level
from game.engine.placement import Piece
from game.engine.records import slotted
from game.engine.tally import Tally


class End(NamedTuple):
    won: bool
    reason: str
    """goal, too-many, no-room, above-well, buried, pieces or time; in versus also outlasted or
    beaten; in a tower also dropped."""


REACHED_GOAL, ABOVE_WELL = End(True, "goal"), End(False, "above-well")
_TOO_MANY = End(False, "too-many")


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
    rules, aim = level.rules, level.aim
    cells = piece.form.masks[state] << corner
    chain = resolve(board.with_piece(piece.parts(state), corner), rules, at_rest=at_rest)
    before, tally = tally, tally.after(chain.clears, is_spin)
    points: Sequence[int] = ()
    gained = 0
    if is_event := chain.clears or is_spin or drop_points:
        points = scoring.points_by_phase(chain, rules, tally, is_spin, rules.speed_after(before))
        gained = drop_points + (points[-1] if points else 0)
        tally = tally.plus(gained)
    if aim.counts if is_event else aim.counts_every_lock:
        tally = tally.with_progress(aim.counted(Deed(rules, chain, is_spin, gained, tally)))
    end = None
    if (is_event or not aim.needs_event) and aim.is_met(tally.progress, chain.board):
        end = REACHED_GOAL
    elif aim.has_exact and aim.is_overshot(tally.progress, chain.board):
        end = _TOO_MANY
    elif not (cells & board.grid.well or chain.clears or _falls_into_well(cells, chain)):
        end = ABOVE_WELL
    return Lock(cells, chain, points, tally, end, is_spin)


def _falls_into_well(cells: int, chain: Chain) -> bool:
    grid = chain.board.grid
    piece = Board(grid, cells)
    for step in chain.steps:
        if isinstance(step, Fall):
            piece = piece.after(step.slides)
    return bool(piece.filled & grid.well)
