"""The part of the window in which a frame differs from the last.

Software OpenGL pays for every pixel, and most of a frame is a backdrop and panels that stand still.
"""

from collections.abc import Sequence
from itertools import compress, count
from math import ceil, floor, hypot
from operator import add
from typing import Any

from game.ui.toolkit.quads import QUAD_FLOATS, Batch, Region

_SETTLING_FRAMES = 2
"""A window that is resized or uncovered may get its new pixels only with the next swap."""


def overlap(one: Region, other: Region) -> Region:
    x, y = max(one[0], other[0]), max(one[1], other[1])
    right = min(one[0] + one[2], other[0] + other[2])
    bottom = min(one[1] + one[3], other[1] + other[3])
    return x, y, max(0, right - x), max(0, bottom - y)


def bounds_of(quads: bytes) -> Region:
    numbers = memoryview(quads).cast("f")
    fields: list[list[Any]] = [numbers[field::QUAD_FLOATS].tolist() for field in range(4)]
    xs, ys, widths, heights = fields
    angles = numbers[QUAD_FLOATS - 1 :: QUAD_FLOATS].tolist()
    if any(angles):  # A turned quad stays within the circle through its corners.
        for index in compress(count(), angles):
            across = hypot(widths[index], heights[index])
            xs[index] += (widths[index] - across) / 2
            ys[index] += (heights[index] - across) / 2
            widths[index] = heights[index] = across
    right, bottom = max(map(add, xs, widths)), max(map(add, ys, heights))
    x, y = floor(min(xs)) - 1, floor(min(ys)) - 1
    return x, y, ceil(right) + 1 - x, ceil(bottom) + 1 - y


class Damage:
    def __init__(self) -> None:
        self._setting: object = None
        self._parts: list[tuple[object, bytes]] = []
        self._whole_frames = 0

    def forget(self) -> None:
        """The window may no longer hold the last frame."""
        self._whole_frames = _SETTLING_FRAMES

    def of(self, batches: Sequence[Batch], width: int, height: int, atlas_age: int) -> Region:
        """What must be drawn again to turn the last frame into this one."""
        window = 0, 0, width, height
        meshes = [batch for batch in batches if batch.inks]
        parts: list[tuple[object, bytes]] = []
        for batch in batches:
            if batch.inks:  # Only its turn matters here.
                parts.append((None, b""))
            else:
                manner = batch.clip, batch.fill, batch.ground
                parts += [(manner, quads) for quads in batch.quads if quads]
        before, self._parts = self._parts, parts
        setting, self._setting = self._setting, (window, atlas_age, batches[0].ground, meshes)
        if self._whole_frames or setting != self._setting:
            self._whole_frames = max(0, self._whole_frames - 1)
            return window
        changed = set(before).symmetric_difference(parts)
        old, new = ([one for one in each if one not in changed] for each in (before, parts))
        if old != new:
            return window  # The same things in another order.
        if not changed:
            return 0, 0, 0, 0
        return overlap(window, bounds_of(b"".join(quads for _, quads in changed)))
