"""What makes a lock a spin, under each of the spin rules."""

from game.engine.board.grid import Grid, Point
from game.engine.pieces.shapes import Pose

NO_SPIN, SPIN, MINI = 0, 1, 2
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))

Corners = tuple[tuple[Point, Point], tuple[Point, Point]]
"""The two beside a T's stem, and the two behind it, from the corner of its box."""


def corners_of(pose: Pose) -> Corners | None:
    """None for a pose that is no T."""
    cells = set(pose.cells)
    for x, y in cells if len(cells) == len(_SIDES) else ():
        gaps = [(dx, dy) for dx, dy in _SIDES if (x + dx, y + dy) not in cells]
        if len(gaps) == 1:
            [(dx, dy)] = gaps
            front = (x - dx + dy, y - dy + dx), (x - dx - dy, y - dy - dx)
            return front, ((x + dx + dy, y + dy + dx), (x + dx - dy, y + dy - dx))
    return None


def spin_by_corners(corners: Corners, solid: int, grid: Grid, at: Point, by_last_kick: bool) -> int:
    def is_solid(x: int, y: int) -> bool:
        return not (0 <= x < grid.width and y >= 0) or bool(solid & grid.bit(x, y))

    front, back = (sum(is_solid(at[0] + x, at[1] + y) for x, y in pair) for pair in corners)
    if front + back < 3:
        return NO_SPIN
    return SPIN if front == 2 or by_last_kick else MINI
