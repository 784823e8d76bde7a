"""Emptying a board by rows."""

from functools import lru_cache

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Allowed, Bounds, columns_of
from game.search.movegen.queue_orders import pieces_left, size_unit


class ExactRows(Bounds):
    """Emptying the board by rows, in exactly `total` clears."""

    def __init__(self, start: Play, total: int) -> None:
        self.total = total
        self._grid = start.board.grid
        self._columns = columns_of(self._grid)
        gravity = start.rules.gravity_traits
        self._rows_never_merge, self._columns_stay = gravity.keeps_rows, gravity.keeps_columns
        self._unit = size_unit(pieces_left(start)) if self._columns_stay else 1
        self._cannot_be_emptied = lru_cache(maxsize=4096)(self._is_unfillable)
        """With hold, the same board is reached with several hands."""

    def hopeless(self, play: Play) -> bool:
        return self._cannot_be_emptied(play.board.filled, self.total - play.tally.rows)

    def _is_unfillable(self, filled: int, left: int) -> bool:
        if left <= 0:
            return True
        grid = self._grid
        if not self._columns_stay or (self._unit == 1 and self._rows_never_merge):
            return False
        # A connected piece cannot lie across two columns unless it can add a cell to both,
        # so each side of such a wall must be filled by whole pieces.
        walled = filled | filled >> 1
        rows_fixed = self._rows_never_merge and grid.rows_used(filled) == left
        missing = 0
        for column in self._columns:
            count = (filled & column).bit_count()
            if count > left:
                return True
            missing += left - count
            is_wall = count == left or (rows_fixed and (walled & column).bit_count() == left)
            if is_wall and missing % self._unit:
                return True
        return False

    def ceiling(self, play: Play) -> int:
        grid, filled, left = self._grid, play.board.filled, self.total - play.tally.rows
        return left * (
            self._rows_never_merge and grid.top(filled) == left == grid.rows_used(filled)
        )

    def allowed(self, play: Play) -> Allowed | None:
        left, grid = self.total - play.tally.rows, self._grid
        if self._rows_never_merge:
            # Every row that holds a cell needs a clear of its own.
            cells, guard = grid.cells, grid.guard  # As `Grid.rows_used`, for every placement.
            return lambda filled: ((filled + cells) & guard).bit_count() <= left
        if not self._columns_stay:
            return None
        columns = self._columns
        return lambda filled: all((filled & column).bit_count() <= left for column in columns)
