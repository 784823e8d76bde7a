"""Sets of cells as integers, so that one operation acts on a whole board.

Cell (x, y) is bit `y * stride + x`, with y = 0 at the floor. Each row ends in one guard
bit that is never set: it stops sideways shifts from wrapping and catches carries.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

Point = tuple[int, int]

SKY = 64
"""Rows kept above the well: enough for the largest shape swung about the furthest pivot."""
_ROWS_OVER_THE_WELL = 12


class Grid:
    """The size of a well and the masks that follow from it. Make one with `grid_of`."""

    __slots__ = ("cells", "floor", "guard", "height", "left_edge", "stride", "well", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = stride = width + 1
        self.floor = (1 << width) - 1
        self.left_edge = ((1 << stride * (height + SKY)) - 1) // ((1 << stride) - 1)
        self.guard = self.left_edge << width
        self.cells = self.guard - self.left_edge
        self.well = self.below(height)

    def __reduce__(self) -> tuple[object, Point]:
        # Boards compare grids by identity, which must survive the trip to a worker.
        return grid_of, (self.width, self.height)

    def bit(self, x: int, y: int) -> int:
        return 1 << (y * self.stride + x)

    def mask(self, points: Iterable[Point]) -> int:
        mask = 0
        for x, y in points:
            mask |= 1 << (y * self.stride + x)
        return mask

    def points(self, mask: int) -> list[Point]:
        return [(index % self.stride, index // self.stride) for index in indices(mask)]

    def below(self, row: int) -> int:
        """Every cell under `row`."""
        return self.cells & ((1 << row * self.stride) - 1)

    def box(self, x: int, y: int, width: int, height: int) -> int:
        first_column = self.left_edge & ((1 << height * self.stride) - 1)
        return (first_column * ((1 << width) - 1)) << (y * self.stride + x)

    def top(self, mask: int) -> int:
        """How many rows reach up to the highest cell."""
        return -(-mask.bit_length() // self.stride)

    def rows_used(self, mask: int) -> int:
        """How many rows hold a cell."""
        # Adding a full row to a row with any cell carries into its guard bit.
        return ((mask + self.cells) & self.guard).bit_count()

    def columns_used(self, mask: int) -> int:
        """The floor cell of each column that holds a cell."""
        return self.at_or_under(mask) & self.floor

    def at_or_under(self, mask: int) -> int:
        """Those cells and what lies under them."""
        shift, length = self.stride, mask.bit_length()
        while shift < length:
            mask |= mask >> shift
            shift += shift
        return mask

    def at_or_over(self, mask: int) -> int:
        """Those cells and what lies over them, to the top of any stack. Not cut to `cells`."""
        for doubling in range((self.height + _ROWS_OVER_THE_WELL).bit_length()):
            mask |= mask << (self.stride << doubling)
        return mask

    def around(self, mask: int) -> int:
        """The cells that touch one of `mask`."""
        stride = self.stride
        return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.cells

    def around_twice(self, mask: int) -> int:
        """The cells that touch two or more of `mask`."""
        left, right, below, above = mask << 1, mask >> 1, mask << self.stride, mask >> self.stride
        return (left & right | below & above | (left | right) & (below | above)) & self.cells

    def flood(self, seed: int, within: int) -> int:
        """What `seed` connects to through touching cells of `within`."""
        stride = self.stride
        while True:
            grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
            if grown == seed:
                return seed
            seed = grown

    def regions(self, mask: int) -> Iterator[int]:
        """The touching parts of `mask`, lowest first."""
        while mask:
            region = self.flood(mask & -mask, mask)
            yield region
            mask ^= region


@lru_cache(maxsize=None)  # noqa: UP033 - spelt out: an evicted grid would break identity
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)


def indices(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    digits = bin(mask)
    last = len(digits) - 1
    at = digits.rfind("1")
    while at > 0:
        yield last - at
        at = digits.rfind("1", 0, at)


def few_indices(mask: int) -> list[int]:
    """As `indices`, and quicker where there are no more than a piece's landings."""
    found = []
    while mask:
        rest = mask & mask - 1
        found.append((mask ^ rest).bit_length() - 1)
        mask = rest
    return found
