"""The cells of every colour in one integer, so that one operation acts on all colours.

Each colour has a plane, laid out like any set of cells, and the planes lie end to end with empty
rows between them. Such an integer is called paint. Inert cells have none.
"""

from collections.abc import Iterable
from functools import lru_cache

from game.engine.board.grid import Grid, few_indices


class Planes:
    """Make one with `planes_for`."""

    def __init__(self, grid: Grid, rows: int, colors: int) -> None:
        self.grid = grid
        self.size = size = rows * grid.stride
        """Bits from one plane to the next."""
        self.starts = range(0, size * colors, size)
        self.whole = (1 << size) - 1
        """Paint modulo this is the sum of its planes, which is the cells that it covers."""
        self.copies = ((1 << size * colors) - 1) // self.whole
        """Cells times this are those cells in every plane."""
        self.columns = lru_cache(maxsize=1024)(self._packed_columns)

    def paint(self, colors: Iterable[int]) -> int:
        """From the cells of each colour."""
        paint = shift = 0
        for cells in colors:
            paint |= cells << shift
            shift += self.size
        return paint

    def packed(self, paint: int, filled: int) -> tuple[int, int]:
        """Once every cell has fallen as far as it can by itself."""
        stride, copies = self.grid.stride, self.copies
        while gaps := filled >> stride & ~filled:
            falling = front = gaps << stride
            while front := front << stride & filled:
                falling |= front
            moved = paint & falling * copies
            paint, filled = paint ^ moved | moved >> stride, filled ^ falling | falling >> stride
        return paint, filled

    def _packed_columns(self, paint: int) -> list[tuple[int, int]]:
        """Of a piece that has caved in: each column's number, and its paint moved to the first."""
        paint, filled = self.packed(paint, paint % self.whole)
        first = (self.grid.left_edge & self.whole) * self.copies
        return [(x, paint >> x & first) for x in few_indices(filled & self.grid.floor)]


_planes = lru_cache(maxsize=256)(Planes)


def planes_for(grid: Grid, rows: int, colors: int) -> Planes:
    """For cells in so many rows. Short planes keep the work in step with a stack, not its well."""
    return _planes(grid, (rows | 3) + 1, colors)
