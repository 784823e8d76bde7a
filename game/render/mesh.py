"""Triangles: the cheapest way to fill a large area.

A corner has a `Shade` and no colour, so that one mesh serves every palette.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, hypot, sin, tau
from struct import Struct
from typing import NamedTuple

VERTEX = Struct("2f4B")


class Inks(NamedTuple):
    sky: str
    glow: str
    dark: str
    light: str


class Shade(NamedTuple):
    """The sky's ink, with a share of each other ink mixed in, in this order."""

    glow: float = 0
    dark: float = 0
    light: float = 0
    opacity: float = 1
    """It counts only in a mesh that is drawn as a picture."""


SKY = Shade()
Corner = tuple[float, float, Shade]
Place = tuple[float, float]


def _vertex(x: float, y: float, shade: Shade) -> bytes:
    glow, dark, light, opacity = shade
    return VERTEX.pack(x, y, int(255 * glow), int(255 * dark), int(255 * light), int(255 * opacity))


class Mesh:
    """In units of the canvas."""

    def __init__(self) -> None:
        self._vertices: list[bytes] = []

    def __bytes__(self) -> bytes:
        return b"".join(self._vertices)

    def fan(self, corners: Sequence[Corner]) -> None:
        """A polygon that can all be seen from its first corner."""
        first, *rest = (_vertex(*corner) for corner in corners)
        for one, next_one in pairwise(rest):
            self._vertices += first, one, next_one

    def polygon(self, places: Sequence[Place], shade: Shade) -> None:
        self.fan([(x, y, shade) for x, y in places])

    def box(
        self, x: float, y: float, w: float, h: float, top: Shade, bottom: Shade | None = None
    ) -> None:
        bottom = bottom or top
        self.fan([(x, y, top), (x + w, y, top), (x + w, y + h, bottom), (x, y + h, bottom)])

    def diamond(self, x: float, y: float, across: float, up: float, shade: Shade) -> None:
        self.polygon([(x - across, y), (x, y - up), (x + across, y), (x, y + up)], shade)

    def line(self, start: Corner, end: Corner, width: float) -> None:
        (x1, y1, one), (x2, y2, other) = start, end
        share = width / 2 / hypot(x2 - x1, y2 - y1)
        dx, dy = (y2 - y1) * share, (x1 - x2) * share
        near = [(x1 + dx, y1 + dy, one), (x1 - dx, y1 - dy, one)]
        self.fan([*near, (x2 - dx, y2 - dy, other), (x2 + dx, y2 + dy, other)])

    def disc(self, x: float, y: float, radius: float, top: Shade, bottom: Shade) -> None:
        def shade(down: float) -> Shade:
            return Shade(*(a + (b - a) * down for a, b in zip(top, bottom, strict=True)))

        rim = _circle(radius)[:-1]
        self.fan([(x + c * radius, y + s * radius, shade((s + 1) / 2)) for c, s in rim])

    def oval(self, x: float, y: float, across: float, up: float, shade: Shade) -> None:
        self.polygon([(x + c * across, y + s * up) for c, s in _circle(across)[:-1]], shade)

    def ring(
        self, x: float, y: float, across: float, up: float, width: float, shade: Shade
    ) -> None:
        self.path([(x + c * across, y + s * up) for c, s in _circle(across)], width, shade)

    def path(self, places: Sequence[Place], width: float, shade: Shade) -> None:
        for start, end in pairwise(places):
            self.line((*start, shade), (*end, shade), width)

    def ridge(self, crest: Sequence[Place], foot: float, top: Shade, bottom: Shade) -> None:
        """All between a line from left to right and the level of `foot`."""
        for (x1, y1), (x2, y2) in pairwise(crest):
            self.fan([(x1, y1, top), (x2, y2, top), (x2, foot, bottom), (x1, foot, bottom)])


def _circle(radius: float) -> list[Place]:
    """Of radius 1, closed, with enough corners to look round at that size."""
    count = 2 * (4 + int(2 * radius**0.5))
    return [(cos(tau * n / count), sin(tau * n / count)) for n in range(count + 1)]
