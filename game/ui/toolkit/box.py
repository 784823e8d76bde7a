"""Rectangles for laying out a screen. y grows downward."""

from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, w: float, h: float) -> "Box":
        return Box(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def within(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The strip that is cut off, and the rest."""
        x, y, w, whole = self
        return Box(x, y, w, h), Box(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, whole = self
        return Box(x, y + whole - h, w, h), Box(x, y, w, whole - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return Box(x, y, w, h), Box(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return Box(x + whole - w, y, w, h), Box(x, y, whole - w - gap, h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + n * (w + gap), self.y, w, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + n * (h + gap), self.w, h) for n in range(count)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]


class Stack:
    """Hands out the strips of a box one after another."""

    def __init__(self, box: Box, gap: float) -> None:
        self.rest = box
        self._gap = gap

    def top(self, h: float) -> Box:
        strip, self.rest = self.rest.cut_top(h, self._gap)
        return strip

    def bottom(self, h: float) -> Box:
        strip, self.rest = self.rest.cut_bottom(h, self._gap)
        return strip

    def left(self, w: float) -> Box:
        strip, self.rest = self.rest.cut_left(w, self._gap)
        return strip

    def right(self, w: float) -> Box:
        strip, self.rest = self.rest.cut_right(w, self._gap)
        return strip
