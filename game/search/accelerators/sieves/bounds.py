"""The sieves as bounds, used where a search is long enough to pay for loading NumPy."""

from collections.abc import Generator
from functools import cached_property
from typing import TYPE_CHECKING

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.gate import STANDARD
from game.engine.rules.gravity import close_rows
from game.engine.rules.rules import Rules
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.bounds.supply import Supply
from game.search.accelerators.sieves import numpy_loads
from game.search.movegen.queue_orders import locks_left, pieces_left, size_unit

if TYPE_CHECKING:
    from game.search.accelerators.sieves.colors import ColorSieve
    from game.search.accelerators.sieves.rows import RowSieve

_WITHOUT_FIXED_PLACES = STANDARD.where(Rules, entry=["drop"]).where(Board, walls=[0], anchored=[0])
_FOR_ROWS = _WITHOUT_FIXED_PLACES.where(
    Rules, gravity=["row"], clear=["rows"], hidden_rows=[0], overflow=["keep"]
)
_FOR_COLORS = _WITHOUT_FIXED_PLACES.where(
    Rules, gravity=["block"], clear=["groups", "runs"], fall=["after-lock"]
)

_WORD = 64
FEWEST_PIECES = 7
"""For the sieve of rows. Below, the lines of play for that of colours."""
FEWEST_LINES, MOST_LINES = 500, 12_000_000
_FEWEST_TO_SIFT, _SHARED = 100, 12
_BYTES_A_LINE = 16
_DEEPEST = 12
_MOST_QUICK_PIECES, _MOST_QUICK_LINES = 10, 200_000_000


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


class ColorSieveBounds(Supply):
    narrows = True

    def __init__(self, start: Play, last: int | None) -> None:
        super().__init__(start, last)
        self.is_quick = _lines_of_play(start, locks_left(start, last)) <= _MOST_QUICK_LINES
        self._start = start

    @staticmethod
    def _height(start: Play) -> int:
        """More than any stack can reach."""
        grid, forms = start.board.grid, {piece.form for piece in pieces_left(start)}
        tallest = max(pose.height for form in forms for pose in form.poses)
        by_rules = (
            grid.height if start.rules.loses_overflow else max(f.ceiling for f in forms) + tallest
        )
        top = grid.top(start.board.filled)
        return 1 + max(top, min(by_rules, top + tallest * locks_left(start)))

    @staticmethod
    def suits(start: Play) -> bool:
        if not _FOR_COLORS.admits(start.level, start.board):
            return False
        if _lines_of_play(start, locks_left(start)) < FEWEST_LINES:
            return False
        # Only a lock that clears can then win.
        by_clears = all(
            goal.traits.needs_clear or goal.traits.empties_board for goal in start.level.goals
        )
        by_arrival = start.level.goals.reads & {"score", "spins"} and _pays_for_moves(start)
        return by_clears and not by_arrival and ColorSieveBounds._height(start) <= _WORD

    @cached_property
    def _sieve(self) -> "ColorSieve":
        from game.search.accelerators.sieves.colors import ColorSieve

        return ColorSieve(self._start, self.last, self._height(self._start))

    def narrowed(self, play: Play, memory: int) -> Generator[None, None, Bounds]:
        left = locks_left(play, self.last)
        # The first moves are shared among processes, so a long search is sifted after them.
        most = min(MOST_LINES, memory // _BYTES_A_LINE) // (_SHARED if play is self._start else 1)
        if left > _DEEPEST or not _FEWEST_TO_SIFT <= _lines_of_play(play, left) <= most:
            return self
        board, rules = play.board, play.rules
        if not (play.at_rest and play.tally.pieces) and (
            resolve(board, rules).board is not board
            or play.level.goals.is_met(play.tally.progress, board)
        ):
            return self
        return (yield from self._sieve.live(play)) if numpy_loads() else self


def _lines_of_play(play: Play, locks: int) -> int:
    """Roughly."""
    choices = {play.piece, *play.hand.offers()}
    moves = sum(last + 1 for piece in choices if piece for last in piece.form.last_columns)
    return int(moves ** min(locks, _DEEPEST))


def _pays_for_moves(start: Play) -> bool:
    table = start.rules.score_table
    return "spins" in start.level.goals.reads or bool(
        table and (table.pays_for_drops or any(table.spins + table.minis))
    )
