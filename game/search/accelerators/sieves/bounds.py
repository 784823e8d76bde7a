"""The sieve of rows as a bound, used where a search is long enough to pay for loading NumPy."""

from collections.abc import Generator
from functools import cached_property
from typing import TYPE_CHECKING

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.gate import STANDARD
from game.engine.rules.gravity import close_rows
from game.engine.rules.rules import Rules
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.sieves import numpy_loads
from game.search.movegen.queue_orders import pieces_left, size_unit

if TYPE_CHECKING:
    from game.search.accelerators.sieves.rows import RowSieve

_FOR_ROWS = STANDARD.where(Board, walls=[0], anchored=[0]).where(
    Rules, entry=["drop"], gravity=["row"], clear=["rows"], hidden_rows=[0], overflow=["keep"]
)
_WORD = 64
FEWEST_PIECES = 7
_MOST_QUICK_PIECES = 10


def fewest_pieces(start: Play, total: int) -> int:
    """That empty the board with so many rows cleared in all."""
    board = start.board
    cells = (total - start.tally.rows) * board.grid.width - board.filled.bit_count()
    return -(-cells // max(len(piece.colors) for piece in pieces_left(start)))


class RowSieveBounds(ExactRows):
    narrows = True

    def __init__(self, start: Play, total: int, beam: int = 0) -> None:
        """With a `beam` it is quick, but keeps only some wins."""
        super().__init__(start, total)
        self._start, self._beam = start, beam
        self.is_quick = fewest_pieces(start, total) <= _MOST_QUICK_PIECES

    @staticmethod
    def suits(start: Play, total: int) -> bool:
        board, pieces = start.board, pieces_left(start)
        if not _FOR_ROWS.admits(start.level, board):
            return False
        places, fewest = (total - start.tally.rows) * board.grid.width, fewest_pieces(start, total)
        connected = all(piece.form.shape.is_connected for piece in pieces)
        return connected and places <= _WORD and fewest >= FEWEST_PIECES

    @cached_property
    def _sieve(self) -> "RowSieve":
        from game.search.accelerators.sieves.rows import RowSieve

        start, unit = self._start, size_unit(pieces_left(self._start))
        return RowSieve(start.board.grid.width, self.total - start.tally.rows, unit)

    def narrowed(self, play: Play, memory: int) -> Generator[None, None, Bounds]:
        board, left = play.board, self.total - play.tally.rows
        is_still = not (close_rows(board) or play.rules.clear_traits.find(board, play.rules)[1])
        if not is_still or board.grid.top(board.filled) > left or not numpy_loads():
            return Bounds(play.tally.pieces + 1) if self._beam else self
        return (yield from self._sieve.live(play, left, memory, self._beam)) or self
