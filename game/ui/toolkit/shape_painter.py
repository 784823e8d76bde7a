"""Boxes, lines, stamps and meshes, gathered into the batches of a frame."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import atan2, ceil, hypot

from PIL import Image

from game.render import theme
from game.render.mesh import Inks
from game.render.sprites import ramp
from game.render.theme import rgba
from game.ui.toolkit.box import Box
from game.ui.toolkit.frame_cache import FrameCache
from game.ui.toolkit.quads import QUAD, Atlas, Batch, Fill

_LARGE_BOX = 100
"""Pixels each way, from which a box is worth a batch of its own."""


class ShapePainter:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.scale = 1.0
        """Pixels for one unit of the canvas."""
        self.canvas = Box(0, 0, *theme.CANVAS)
        self.is_rehearsing = False
        """Whether a screen is only being laid out, and will not be shown."""
        self.clip: Box | None = None
        self.quads: list[bytes] = []
        self.batches: list[Batch] = []
        self._flat: list[bytes] | None = None
        self._cache = FrameCache()
        self.kept, self.derived = self._cache.kept, self._cache.derived
        self.begin_screen()

    def begin_screen(self) -> None:
        self.grounds: list[Box] = []
        """The large boxes."""
        self.sights: list[Box] = []
        """What nothing may float over, other than controls."""
        self._shared_flat: list[bytes] | None = None
        self._still: list[bytes] = []

    def _note_mark(self, box: Box) -> None:
        """Something small has been drawn there, which matters only to text."""

    @property
    def is_blank(self) -> bool:
        return len(self.batches) == 1 and not self.quads

    def keep_clear(self, box: Box) -> None:
        """No tooltip or notice is to cover this: a well, say, or the logo."""
        self.sights.append(box.within(self.clip) if self.clip else box)

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        scale = self.scale
        x, y, w, h = box
        left, top = round(x * scale), round(y * scale)
        return (
            left,
            top,
            max(0, round((x + w) * scale) - left),
            max(0, round((y + h) * scale) - top),
        )

    def snapped(self, length: float) -> float:
        """The longest whole number of pixels within `length`, so that tiles join exactly."""
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def _clip_to(self, box: Box | None) -> None:
        self.clip, self.quads = box, []
        self.batches.append(Batch(self.quads, box and self.pixels(box)))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.clip
        self._clip_to(box.within(outer) if outer else box)
        yield
        self._clip_to(outer)

    def rect(self, box: Box, color: str, radius: float = 0, border: float = 0) -> None:
        x, y, w, h = self.pixels(box)
        if box.w > 0 and box.h > 0:
            w, h = w or 1, h or 1
            radius = min(radius * self.scale, w / 2, h / 2)
            edge = border and max(1, round(border * self.scale))
            ink = rgba(color)
            if min(w, h) >= _LARGE_BOX and not edge and ink[3] == 255:
                self._large_box(x, y, w, h, ceil(radius), ink)
            else:
                self.quads.append(QUAD.pack(x, y, w, h, -1, radius, edge, 0, ink, 0))
                if max(box.w, box.h) <= theme.ICON_L:
                    self._note_mark(box)

    def _large_box(self, x: int, y: int, w: int, h: int, radius: int, ink: bytes) -> None:
        """Its rounded ends as usual, and all between them flat."""
        if self.is_rehearsing:
            self.grounds.append(Box(*(side / self.scale for side in (x, y, w, h))))
        for top in (y, y + h - 2 * radius) if radius else ():
            self.quads.append(QUAD.pack(x, top, w, 2 * radius, -1, radius, 0, 0, ink, 0))
        self.opaque(Fill.FLAT, QUAD.pack(x, y + radius, w, h - 2 * radius, -1, 0, 0, 0, ink, 0))

    def panel(self, box: Box, color: str = theme.PANEL, radius: float = theme.RADIUS) -> None:
        """A ground that is lit from above, and stands a little off the page."""
        short = min(box.w, box.h)
        is_worth_it = self._flat is not None or short * self.scale >= _LARGE_BOX
        if is_worth_it and short > 3 * radius and rgba(color)[3] == 255:
            key = "panel", box, color, radius
            flat, corners = self.kept(key, partial(self._panel_parts, *key[1:]))
            if self.is_rehearsing and short * self.scale >= _LARGE_BOX:
                self.grounds.append(box)
            self.opaque(Fill.FLAT, flat)
            self.quads.append(corners)
            return
        ends = min(box.h, 2 * radius)
        shadow = box._replace(y=box.bottom - ends + theme.WALL, h=ends)
        self.rect(shadow, theme.faded(theme.WELL, 0.7), radius)
        self.rect(box._replace(h=ends), theme.mixed(color, theme.MUTED, 0.16), radius)
        self.rect(box.cut_top(1 / self.scale)[1], color, radius)

    def _panel_parts(self, box: Box, color: str, radius: float) -> tuple[bytes, bytes]:
        """What is flat, and the little that must be blended."""

        def quad(left: int, top: int, across: int, down: int, ink: str, round_by: int = 0) -> bytes:
            return QUAD.pack(left, top, across, down, -1, round_by, 0, 0, rgba(ink), 0)

        (x, y, w, h), r = self.pixels(box), round(radius * self.scale)
        light, dark = theme.mixed(color, theme.MUTED, 0.16), theme.faded(theme.WELL, 0.7)
        drop, foot = round(theme.WALL * self.scale), y + h - 2 * r
        flat = quad(x + r, y, w - 2 * r, 1, light) + quad(x + r, y + 1, w - 2 * r, h - 1, color)
        corners = quad(x + r, y + h, w - 2 * r, drop, dark)
        for far in (0, 1) if r else ():
            flat += quad(x + far * (w - r), y + r, r, h - 2 * r, color)
            corners += quad(x + far * (w - 2 * r), y, 2 * r, 2 * r, light, r)
            corners += quad(x + far * (w - 2 * r), foot + drop, 2 * r, 2 * r, dark, r)
        for left in (x, x + w - 3 * r) if r else ():
            corners += b"".join(quad(left, top, 3 * r, 2 * r, color, r) for top in (y + 1, foot))
        return flat, corners

    @contextmanager
    def side_by_side(self) -> Iterator[None]:
        """For panels that do not overlap, and what is on them. The flat parts of all such panels
        of a screen share a batch, at the depth of the first."""
        if self._shared_flat is None:
            self._shared_flat = []
            self.batches.append(Batch(self._shared_flat, self.batches[-1].clip, Fill.FLAT))
            self.batches.append(Batch(self._still, self.batches[-1].clip, Fill.STILL))
            self._clip_to(self.clip)
        self._flat = self._shared_flat
        try:
            yield
        finally:
            self._flat = None

    def rim(self, box: Box, color: str, radius: float, border: float) -> None:
        """The border of a large box, without the work of blending all that is inside it."""
        reach = max(radius, border) + 1
        top, rest = box.cut_top(reach)
        bottom, rest = rest.cut_bottom(reach)
        for strip in (top, bottom, rest.cut_left(reach)[0], rest.cut_right(reach)[0]):
            with self.clipped(strip):
                self.rect(box, color, radius, border)

    def mesh(self, data: bytes, inks: Inks, x: float, y: float, zoom: float = 1) -> None:
        scale = self.scale
        place = round(x * scale), round(y * scale), zoom * scale
        self._add(Batch([data], self.batches[-1].clip, Fill.TRIANGLES, inks=inks, place=place))

    def picture(self, mesh: bytes, inks: Inks, box: Box, zoom: float = 1) -> None:
        """A mesh with smooth edges, for one that keeps its size."""
        x, y = self.pixels(box)[:2]
        size = ceil(box.w * self.scale - 0.01), ceil(box.h * self.scale - 0.01)
        if min(size) > 0:
            batch = Batch([mesh], self.batches[-1].clip, Fill.PICTURE, inks=inks, size=size)
            self.batches.append(batch._replace(place=(x, y, zoom * self.scale)))
            self._clip_to(self.clip)

    def opaque(self, fill: Fill, data: bytes, ground: str = theme.GROUND) -> None:
        if fill is Fill.FLAT and self._flat is not None:
            self._flat.append(data)
        else:
            self._add(Batch([data], self.batches[-1].clip, fill, ground))

    def _add(self, batch: Batch) -> None:
        batches = self.batches
        if not self.quads and len(batches) > 1 and batches[-2][1:] == batch[1:]:
            batches[-2].quads.extend(batch.quads)
        else:
            batches.append(batch)
            self.quads = []
            batches.append(Batch(self.quads, batch.clip))

    def opaque_boxes(
        self, area: Box, key: Hashable, boxes: Callable[[], Iterable[tuple[Box, str]]]
    ) -> None:
        """Many square boxes about an area, with their colours, kept from frame to frame."""

        def make() -> bytes:
            placed = ((self.pixels(box), rgba(color)) for box, color in boxes())
            return b"".join(
                QUAD.pack(x, y, w or 1, h or 1, -1, 0, 0, 0, ink, 0) for (x, y, w, h), ink in placed
            )

        quads = self.kept((area, key), make)
        if min(area.w, area.h) * self.scale >= _LARGE_BOX:
            self.opaque(Fill.FLAT, quads)
        else:
            self.quads.append(quads)

    def line(self, x1: float, y1: float, x2: float, y2: float, width: float, color: str) -> None:
        scale = self.scale
        h = max(1, width * scale)
        w = hypot(x2 - x1, y2 - y1) * scale + h
        x, y = ((x1 + x2) * scale - w) / 2, ((y1 + y2) * scale - h) / 2
        angle = atan2(y2 - y1, x2 - x1)
        self.quads.append(QUAD.pack(x, y, w, h, -1, h / 2, 0, 0, rgba(color), angle))

    def chip(self, x: float, y: float, size: float, angle: float, color: str) -> None:
        """A turned square around a point."""
        self.chips([(x, y, size, angle, color)])

    def chips(self, chips: Iterable[tuple[float, float, float, float, str]]) -> None:
        """Many of them, more quickly."""
        scale, pack, quads = self.scale, QUAD.pack, []
        for x, y, size, angle, color in chips:
            side = size * scale
            left, top = x * scale - side / 2, y * scale - side / 2
            quads.append(pack(left, top, side, side, -1, side / 4, 0, 0, rgba(color), angle))
        self.quads.append(b"".join(quads))

    def fade(self, box: Box, color: str, towards: str) -> None:
        """A box that fades to nothing: up, down, left or right."""
        region = self.atlas.region(("ramp", towards), lambda: ramp(towards))
        self.quads.append(QUAD.pack(*self.pixels(box), *region, rgba(color), 0))

    def stamp(self, key: Hashable, make: Callable[[], Image.Image], box: Box, color: str) -> None:
        """Any stamp, stretched over a box. `key` must tell it from every other."""
        region = self.atlas.region(key, make)
        self.quads.append(QUAD.pack(*self.pixels(box), *region, rgba(color), 0))
        self._note_mark(box)

    def bitmap(self, image: Image.Image, box: Box) -> None:
        """Opaque, in its own colours, and stretched over a box."""
        region = self.atlas.region(self.derived(image, "bitmap", object), lambda: image)
        self.opaque(Fill.BITMAPS, QUAD.pack(*self.pixels(box), *region, rgba(theme.TEXT), 0))
