"""Opaque triangles with a colour at each corner: the cheapest way to fill a large area."""

from collections.abc import Sequence
from itertools import pairwise
from struct import Struct

from game.render.theme import rgba

VERTEX = Struct("2f4s")
Corner = tuple[float, float, str]
"""A place on the canvas, and its colour."""


class Mesh:
    def __init__(self, scale: float) -> None:
        """`scale` is the pixels for one unit of the canvas."""
        self._scale = scale
        self._vertices: list[bytes] = []

    def __bytes__(self) -> bytes:
        return b"".join(self._vertices)

    def fan(self, corners: Sequence[Corner]) -> None:
        """A polygon that can all be seen from its first corner."""
        scale = self._scale
        first, *rest = (VERTEX.pack(x * scale, y * scale, rgba(color)) for x, y, color in corners)
        for one, next_one in pairwise(rest):
            self._vertices += first, one, next_one

    def box(self, x: float, y: float, w: float, h: float, top: str, bottom: str = "") -> None:
        bottom = bottom or top
        self.fan([(x, y, top), (x + w, y, top), (x + w, y + h, bottom), (x, y + h, bottom)])

    def diamond(self, x: float, y: float, across: float, up: float, color: str) -> None:
        self.fan(
            [(x - across, y, color), (x, y - up, color), (x + across, y, color), (x, y + up, color)]
        )
