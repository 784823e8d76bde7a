"""The test that keeps an automatic kick from taking a piece through a wall."""

from typing import NamedTuple

from game.engine.board.grid import Grid
from game.engine.pieces.shapes import Pose


class KickPath(NamedTuple):
    """A piece before and after a turn, and the box around both with its corner at the origin."""

    grid: Grid
    box: int
    old: int
    new: int
    corner: int
    """The bit of the old position's corner in the box."""

    @classmethod
    def between(cls, old: Pose, new: Pose, dx: int, dy: int, grid: Grid) -> "KickPath | None":
        """None where the two positions connect through their own cells, whatever lies around."""
        left, bottom = min(0, dx), min(0, dy)
        width = max(old.width, dx + new.width) - left
        height = max(old.height, dy + new.height) - bottom
        corner = -bottom * grid.stride - left
        before = grid.mask(old.cells) << corner
        after = grid.mask(new.cells) << corner + dy * grid.stride + dx
        if grid.flood(before, after) == before | after:
            return None
        return cls(grid, grid.box(0, 0, width, height), before, after, corner)

    def is_open(self, filled: int, at: int) -> bool:
        """Whether empty cells of the box link each new cell to an old one.

        `at` is the bit of the piece's corner. The piece must fit in both positions.
        """
        grid, box, old, new, corner = self
        in_the_way = filled >> at - corner & box
        return not in_the_way or grid.flood(old, box ^ in_the_way) & new == new
