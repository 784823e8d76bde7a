"""Shapes, and the poses they take as they turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.engine.board.grid import Point, grid_of

KickTable = Mapping[tuple[int, int], Sequence[Point]]
"""Offsets (right, up) for each pair of states. States count clockwise turns from spawn."""


class Pose(NamedTuple):
    cells: tuple[Point, ...]
    """From the bottom left of the bounding box, in the order of the shape's colours."""
    left: int
    """Where that corner lies, from the corner of the unturned shape."""
    bottom: int
    width: int
    height: int

    @classmethod
    def around(cls, cells: Sequence[Point]) -> "Pose":
        xs, ys = zip(*cells, strict=True)
        left, bottom = min(xs), min(ys)
        moved = tuple((x - left, y - bottom) for x, y in cells)
        return cls(moved, left, bottom, max(xs) - left + 1, max(ys) - bottom + 1)

    @property
    def is_connected(self) -> bool:
        grid = grid_of(self.width, self.height)
        cells = grid.mask(self.cells)
        return grid.flood(cells & -cells, cells) == cells


def default_pivot(width: int, height: int) -> Point:
    """In half cells from the centre of the bottom left cell."""
    x, y = width - 1, height - 1
    return x, y - (x + y) % 2


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    cells: tuple[Point, ...]
    """In reading order, from the bottom left of the bounding box, y upward."""
    colors: tuple[str | None, ...]
    """One for each cell. None is a `?`, chosen when the piece is dealt."""
    pivot: Point
    """In half cells, so that it stays exact."""
    weight: int = 1
    kicks: str | KickTable = "auto"
    turn: str = "rotate"
    specials: tuple[str, ...] = ()
    """The name of one for each cell; or nothing, if all are plain."""
    drawings: tuple[tuple[Point, ...], ...] = ()
    """Its cells after one, two and three turns, in place of turning about the pivot."""
    never_first: bool = False

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        """One for each state; a clockwise turn leads to the next."""
        cells = self.cells
        if self.turn == "none":
            return (Pose.around(cells),)
        if self.turn == "cycle":
            return tuple(Pose.around(cells[n:] + cells[:n]) for n in range(len(cells)))
        if self.drawings:
            return tuple(map(Pose.around, (cells, *self.drawings)))
        pivot_x, pivot_y = self.pivot
        across, up = (pivot_x - pivot_y) // 2, (pivot_x + pivot_y) // 2
        poses = []
        for _ in range(4):
            poses.append(Pose.around(cells))
            cells = tuple((across + y, up - x) for x, y in cells)
        return tuple(poses)

    @cached_property
    def mirrored_poses(self) -> tuple[Pose, ...]:
        """Each pose mirrored about the pivot."""
        return tuple(
            Pose.around([(self.pivot[0] - left - x, bottom + y) for x, y in cells])
            for cells, left, bottom, _, _ in self.poses
        )

    @cached_property
    def fixed_colors(self) -> tuple[str, ...] | None:
        """The colours, unless one is left to the deal."""
        known = tuple(color for color in self.colors if color)
        return known if len(known) == len(self.colors) else None

    @cached_property
    def size(self) -> Point:
        """Width and height as drawn."""
        return max(x for x, _ in self.cells) + 1, max(y for _, y in self.cells) + 1

    @cached_property
    def is_connected(self) -> bool:
        return all(pose.is_connected for pose in self.poses[: 1 + len(self.drawings)])

    @cached_property
    def hub(self) -> Point:
        """The cell nearest to its pivot; of several, the lowest and then the leftmost."""
        pivot_x, pivot_y = self.pivot

        def rank(cell: Point) -> tuple[int, int, int]:
            x, y = cell
            return (2 * x - pivot_x) ** 2 + (2 * y - pivot_y) ** 2, y, x

        return min(self.cells, key=rank)
