"""Boxes, text and icons on a canvas that scales with the window."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from math import atan2, ceil, hypot
from typing import Any, TypeVar

from PIL import Image

from game.formats.problems import plain
from game.render import fonts, icons, theme
from game.render.mesh import Inks
from game.render.patterns import Patterns
from game.render.sprites import from_mask, ramp
from game.render.theme import rgba
from game.ui.toolkit.box import Box
from game.ui.toolkit.quads import QUAD, Atlas, Batch, Fill

T = TypeVar("T")
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONGEST_TEXT = 2000
_LARGE_BOX = 100
"""Pixels each way, from which a box is worth a batch of its own."""


class Painter:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.scale = 1.0
        """Pixels for one unit of the canvas."""
        self.canvas = Box(0, 0, *theme.CANVAS)
        self.patterns: Patterns | None = None
        """Set while colours are to carry patterns."""
        self.cell_style: str | None = None
        self.calm = False
        """Whether to leave out flashes and motion that is only for show."""
        self.clip: Box | None = None
        self.quads: list[bytes] = []
        self.batches: list[Batch] = []
        self.texts: list[str] = []
        """Every line drawn in this frame."""
        self.written: list[tuple[str, Box, str, float, float, bool]] = []
        """The lines of the screen being built, as they were given to `text`."""
        self._kept: dict[Hashable, Any] = {}
        self._kept_before: dict[Hashable, Any] = {}

    def begin(self, width: int, height: int) -> None:
        scale = max(0.1, min(width / theme.CANVAS[0], height / theme.CANVAS[1]))
        self._kept_before, self._kept = self._kept if scale == self.scale else {}, {}
        self.scale = scale
        self.canvas = Box(0, 0, width / scale, height / scale)
        self.batches, self.texts, self.written = [], [], []
        self._clip_to(None)

    def forget(self) -> None:
        self.atlas.clear()
        self._kept, self._kept_before = {}, {}

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value that the last frame made for `key`, or a new one."""
        value: T | None = self._kept.get(key)
        if value is None:
            value = self._kept_before.get(key)
            self._kept[key] = value = make() if value is None else value
        return value

    def derived(self, source: object, key: Hashable, make: Callable[[], T]) -> T:
        """Like `kept`, for a value made from an immutable `source` that cannot be hashed."""
        return self.kept((id(source), key), lambda: (source, make()))[1]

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

    def _large_box(self, x: int, y: int, w: int, h: int, radius: int, ink: bytes) -> None:
        """Its rounded ends as usual, and all between them flat."""
        for top in (y, y + h - 2 * radius) if radius else ():
            self.quads.append(QUAD.pack(x, top, w, 2 * radius, -1, radius, 0, 0, ink, 0))
        self.opaque(Fill.FLAT, QUAD.pack(x, y + radius, w, h - 2 * radius, -1, 0, 0, 0, ink, 0))

    def rim(self, box: Box, color: str, radius: float, border: float) -> None:
        """The border of a large box, without the work of blending all that is inside it."""
        reach = max(radius, border) + 1
        top, rest = box.cut_top(reach)
        bottom, rest = rest.cut_bottom(reach)
        for strip in (top, bottom, rest.cut_left(reach)[0], rest.cut_right(reach)[0]):
            with self.clipped(strip):
                self.rect(box, color, radius, border)

    def wipe(self, color: str) -> None:
        """Choose what lies under the whole frame."""
        self.batches[0] = self.batches[0]._replace(ground=color)

    def mesh(self, data: bytes, inks: Inks, x: float, y: float, zoom: float = 1) -> None:
        scale = self.scale
        place = round(x * scale), round(y * scale), zoom * scale
        self._add(Batch([data], self.batches[-1].clip, Fill.TRIANGLES, inks=inks, place=place))

    def opaque(self, fill: Fill, data: bytes, ground: str = theme.GROUND) -> None:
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
        scale = self.scale
        side = size * scale
        left, top = x * scale - side / 2, y * scale - side / 2
        self.quads.append(QUAD.pack(left, top, side, side, -1, side / 4, 0, 0, rgba(color), angle))

    def fade(self, box: Box, color: str, towards: str) -> None:
        """A box that fades to nothing: up, down, left or right."""
        region = self.atlas.region(("ramp", towards), lambda: ramp(towards))
        self.quads.append(QUAD.pack(*self.pixels(box), *region, rgba(color), 0))

    def _stamp(
        self, key: Hashable, make: Callable[[], Image.Image], x: float, y: float, color: str
    ) -> bytes:
        """A stamp whose left edge is at pixel `x` and whose middle is at pixel `y`."""
        region = self.atlas.region(key, make)
        w, h = region[2:]
        return QUAD.pack(round(x), round(y - h / 2), w, h, *region, rgba(color), 0)

    def stamp(self, key: Hashable, make: Callable[[], Image.Image], box: Box, color: str) -> None:
        """Any stamp, stretched over a box. `key` must tell it from every other."""
        region = self.atlas.region(key, make)
        self.quads.append(QUAD.pack(*self.pixels(box), *region, rgba(color), 0))

    def icon(self, name: str, x: float, y: float, color: str, size: float = 20) -> None:
        side = max(4, round(size * self.scale))
        left, middle = x * self.scale - side / 2, y * self.scale
        self.quads.append(
            self._stamp((name, side), lambda: icons.icon(name, side), left, middle, color)
        )

    def _points(self, size: float) -> int:
        return max(4, round(size * self.scale))

    def width_of(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return fonts.text_width(plain(text[:_LONGEST_TEXT]), self._points(size), bold) / self.scale

    def _glyphs(self, text: str, points: int, bold: bool, x: float, y: float, color: str) -> bytes:
        def make() -> Image.Image:
            return from_mask(fonts.text_mask(text, points, bold))

        return self._stamp((text, points, bold), make, x - 1, y, color)

    def text(
        self,
        text: str,
        box: Box,
        color: str = theme.TEXT,
        size: float = theme.BODY,
        align: float = LEFT,
        bold: bool = False,
    ) -> None:
        """One line in the middle of the box's height, shortened if it is too wide."""

        def make() -> bytes:
            points, room = self._points(size), box.w * self.scale
            line = fonts.shortened(plain(text[:_LONGEST_TEXT]), points, bold, round(room) + 1)
            x = box.x * self.scale + (room - fonts.text_width(line, points, bold)) * align
            return self._glyphs(line, points, bold, x, box.cy * self.scale, color)

        if text:
            self.texts.append(text)
            self.written.append(given := (text, box, color, size, align, bold))
            self.quads.append(self.kept(given, make))

    def shout(self, text: str, box: Box, color: str, size: float, zoom: float = 1) -> None:
        """Bold, in the middle of the box. To `zoom` stretches it, and so needs no new stamp."""
        points, line = self._points(size), plain(text[:_LONGEST_TEXT])
        region = self.atlas.region(
            (line, points, True), lambda: from_mask(fonts.text_mask(line, points, True))
        )
        w, h = region[2] * zoom, region[3] * zoom
        x, y = round(box.cx * self.scale - w / 2), round(box.cy * self.scale - h / 2)
        self.texts.append(text)
        self.quads.append(QUAD.pack(x, y, w, h, *region, rgba(color), 0))

    def text_boxes(self) -> Iterator[Box]:
        for text, box, _, size, align, bold in self.written:
            width = min(box.w, self.width_of(text, size, bold))
            yield Box(box.x + (box.w - width) * align, box.cy - size / 2, width, size)

    def figure(self, text: str, box: Box, color: str, size: float, align: float = LEFT) -> None:
        """A changing number: its digits are stamped one by one at a steady width, and shrink
        to fit."""

        def advances(points: int) -> list[float]:
            return [fonts.text_width("0" if c.isdigit() else c, points, True) for c in text]

        def make() -> bytes:
            points, room = self._points(size), box.w * self.scale
            while points > 6 and sum(advances(points)) > room:
                points -= 2
            steps = advances(points)
            x = box.x * self.scale + (room - sum(steps)) * align
            quads = []
            for char, step in zip(text, steps, strict=True):
                left = x + (step - fonts.text_width(char, points, True)) / 2
                quads.append(self._glyphs(char, points, True, left, box.cy * self.scale, color))
                x += step
            return b"".join(quads)

        self.texts.append(text)
        self.quads.append(self.kept((text, box, color, size, align), make))

    def lines_of(self, text: str, width: float, size: float, most: int) -> tuple[str, ...]:
        room = round(width * self.scale)
        return fonts.wrapped(plain(text[:_LONGEST_TEXT]), self._points(size), False, room, most)

    def paragraph(
        self,
        text: str,
        box: Box,
        color: str = theme.MUTED,
        size: float = theme.BODY,
        align: float = LEFT,
    ) -> float:
        """Wrapped from the top of the box. Gives the height used."""
        step = size * theme.LINE_HEIGHT
        lines = self.lines_of(text, box.w, size, max(1, int(box.h / step + 0.01)))
        for index, line in enumerate(lines):
            self.text(line, Box(box.x, box.y + index * step, box.w, step), color, size, align)
        return len(lines) * step

    def note(self, text: str, box: Box, color: str, most_lines: int = 2) -> None:
        """A small paragraph in the middle of the box's height."""
        height = theme.lines(len(self.lines_of(text, box.w, theme.SMALL, most_lines)))
        self.paragraph(text, box.centred(box.w, height), color, theme.SMALL)
