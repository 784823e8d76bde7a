"""Locking a piece, and the one record of all that follows from it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import scoring
from game.engine.board import Board
from game.engine.chain import Chain, Fall, resolve
from game.engine.level import Level
from game.engine.placement import Piece
from game.engine.records import slotted
from game.engine.tally import Tally


class End(NamedTuple):
    won: bool
    reason: str
    """goal, no-room, above-well, pieces or time; in versus also buried, outlasted or beaten;
    in a tower also dropped."""


REACHED_GOAL, ABOVE_WELL = End(True, "goal"), End(False, "above-well")


@slotted
class Lock:
    """Score, attack, goals, statistics, picture and sound all read this."""

    cells: int
    """Where the piece came to lie, before anything fell."""
    chain: Chain
    points: Sequence[int]
    """The chain's worth up to and including each phase."""
    tally: Tally
    """With this lock counted."""
    end: End | None
    """If this lock by itself wins or loses."""

    def score_after(self, phase: int) -> int:
        """The game's score while the later phases are still to come."""
        return self.tally.score - self.points[-1] + self.points[phase - 1]


def lock_piece(
    level: Level, board: Board, tally: Tally, piece: Piece, state: int, corner: int, at_rest: bool
) -> Lock:
    """`corner` is the bit of the piece's corner. `at_rest` promises that nothing would fall."""
    cells = piece.form.masks[state] << corner
    chain = resolve(board.with_piece(piece.parts(state), corner), level.rules, at_rest=at_rest)
    points: Sequence[int] = ()
    if clears := chain.clears:
        points = scoring.points_by_phase(clears)
        tally = tally.after(clears, points[-1])
    else:
        tally = tally.after()
    end = None
    if level.goal.is_met(tally, chain.board):
        end = REACHED_GOAL
    elif not (cells & board.grid.well or clears or _falls_into_well(cells, chain)):
        end = ABOVE_WELL
    return Lock(cells, chain, points, tally, end)


def _falls_into_well(cells: int, chain: Chain) -> bool:
    grid = chain.board.grid
    piece = Board(grid, cells)
    for step in chain.steps:
        if isinstance(step, Fall):
            piece = piece.after(step.slides)
    return bool(piece.filled & grid.well)
