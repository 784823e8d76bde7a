"""Panels that stand still, each drawn once and then shown as a picture.

Software OpenGL shows a plain picture several times as fast as rounded boxes and stamps.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from arcade.context import ArcadeContext
from pyglet import gl

from game.ui.platform.offscreen import new_surface, release
from game.ui.toolkit.damage import bounds_of, overlap
from game.ui.toolkit.quads import QUAD, Batch, Fill, Region


class Still(NamedTuple):
    place: Region
    flat_bytes: int
    """The length of the opaque, square boxes with which the panel begins."""
    middle: bytes
    """The quad for the largest of them, which needs no blending."""
    edges: bytes
    """Those for the rest of its place."""


def _box(place: Region) -> bytes:
    """As a flat box, it wipes its place."""
    return QUAD.pack(*place, *place, b"", 0) if min(place[2:]) > 0 else b""


def _is_flat(quad: tuple[Any, ...]) -> bool:
    return quad[4:8] == (-1, 0, 0, 0) and quad[8][3] == 255 and not quad[9]


def _still_of(panel: bytes, window: Region) -> Still:
    place = left, top, across, down = overlap(bounds_of(panel), window)
    flat = [*takewhile(_is_flat, QUAD.iter_unpack(panel))]
    largest = max(flat, key=lambda quad: quad[2] * quad[3], default=(left, top, 0, 0))
    x, y, w, h = overlap(
        place, (int(largest[0]), int(largest[1]), int(largest[2]), int(largest[3]))
    )
    edges = (
        (left, top, across, y - top),
        (left, y + h, across, top + down - y - h),
        (left, y, x - left, h),
        (x + w, y, left + across - x - w, h),
    )
    return Still(place, len(flat) * QUAD.size, _box((x, y, w, h)), b"".join(map(_box, edges)))


class StillLayer:
    """Each panel lies where it does in the frame. Its colours are multiplied by their opacity."""

    def __init__(self, ctx: ArcadeContext, render: Callable[[Batch, bytes], None]) -> None:
        self._ctx, self._render = ctx, render
        self.surface = new_surface(ctx, (1, 1))
        self._atlas_age = 0
        self._panels: list[bytes] = []
        self.stills: dict[bytes, Still] = {}
        """By the quads of each panel. One that overlaps another is left out."""

    def resize(self, size: tuple[int, int]) -> None:
        release(self.surface)
        self.surface, self._panels, self.stills = new_surface(self._ctx, size), [], {}

    def prepare(self, batches: Iterable[Batch], atlas_age: int) -> None:
        """Before a frame, with the atlas in use."""
        panels = [
            one for batch in batches if batch.fill is Fill.STILL for one in batch.quads if one
        ]
        if atlas_age != self._atlas_age:
            self._atlas_age, self._panels, self.stills = atlas_age, [], {}
        if panels == self._panels:
            return
        self._panels, before, self.stills = panels, self.stills, {}
        window = 0, 0, *self.surface.size
        for panel in panels:
            still = before.get(panel) or _still_of(panel, window)
            if not any(min(overlap(still.place, one.place)[2:]) for one in self.stills.values()):
                self.stills[panel] = still
        if new := [pair for pair in self.stills.items() if pair[0] not in before]:
            flat = b"".join(_box(still.place) + panel[: still.flat_bytes] for panel, still in new)
            rest = b"".join(panel[still.flat_bytes :] for panel, still in new)
            with self.surface.activate():
                gl.glScissor(*window)
                self._render(Batch([], None, Fill.FLAT), flat)
                self._render(Batch([], None), rest)
