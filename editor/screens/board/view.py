"""Zooming and panning over a well."""

from game.engine.board.grid import Point
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame

_LARGEST_CELL = 64


class BoardView:
    def __init__(self) -> None:
        self.zoom = 1.0
        """1 shows the whole well."""
        self.centre = (0.0, 0.0)
        """The point of the well, in cells, that is in the middle of the view."""
        self.frame = Frame(0, 0, 1)
        self.box = Box(0, 0, 1, 1)

    def place(self, p: Painter, box: Box, width: int, height: int) -> Frame:
        self.box = box = box.inset(theme.XS)
        whole = min(box.w / width, box.h / height, _LARGEST_CELL)
        self.zoom = max(1.0, min(self.zoom, _LARGEST_CELL / whole))
        cell = p.snapped(whole * self.zoom)

        def kept_in_view(centre: float, cells: int, room: float) -> float:
            half = min(cells, room / cell) / 2
            return max(half, min(cells - half, centre))

        x, y = self.centre
        self.centre = x, y = kept_in_view(x, width, box.w), kept_in_view(y, height, box.h)
        left, floor = (
            round(edge * p.scale) / p.scale for edge in (box.cx - x * cell, box.cy + y * cell)
        )
        self.frame = Frame(left, floor, cell)
        return self.frame

    def pan(self, dx: float, dy: float) -> None:
        """By a distance on the canvas."""
        self.centre = self.centre[0] - dx / self.frame.cell, self.centre[1] + dy / self.frame.cell

    def zoom_by(self, factor: float, at: tuple[float, float] | None = None) -> None:
        """The cell under `at` stays there."""
        factor = min(factor, _LARGEST_CELL / self.frame.cell)
        x, y = at or (self.box.cx, self.box.cy)
        self.pan((self.box.cx - x) * (1 - 1 / factor), (self.box.cy - y) * (1 - 1 / factor))
        self.zoom *= factor

    def reveal(self, cell: Point) -> None:
        at, box = self.frame.box(*cell), self.box
        dx = max(0, box.x - at.x) + min(0, box.right - at.right)
        self.pan(dx, max(0, box.y - at.y) + min(0, box.bottom - at.bottom))
