"""Boxes, text and icons on a canvas that scales with the window."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import atan2, ceil, hypot
from typing import Any, NamedTuple, TypeVar, cast

from PIL import Image

from game.formats.problems import plain
from game.render import fonts, icons, theme
from game.render.mesh import Inks
from game.render.patterns import Patterns
from game.render.sprites import from_mask, ramp
from game.render.theme import rgba
from game.ui.toolkit.box import Box
from game.ui.toolkit.quads import QUAD, Atlas, Batch, Fill
from game.ui.toolkit.text_fit import LONGEST_TEXT, TextLine, Typesetter, Wrapping, grown, touches

T = TypeVar("T")
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LARGE_BOX = 100
"""Pixels each way, from which a box is worth a batch of its own."""
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_BY_FLOW = object()
"""Kept in place of a value that rests on measured text, and so is kept for each flow."""


class Flow(NamedTuple):
    """The shares of the growth of text that a screen's layout is told of."""

    paragraphs: float = 1
    widths: float = 1


class Painter:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.scale = 1.0
        """Pixels for one unit of the canvas."""
        self.canvas = Box(0, 0, *theme.CANVAS)
        self.typesetter = Typesetter(self.scale)
        self.growth = 1.0
        """How many times its usual size the player wants small text."""
        self.flow = Flow()
        self.is_rehearsing = False
        """Whether a screen is only being laid out, and will not be shown."""
        self.patterns: Patterns | None = None
        """Set while colours are to carry patterns."""
        self.cell_style: str | None = None
        self.calm = False
        """Whether to leave out flashes and motion that is only for show."""
        self.clip: Box | None = None
        self.quads: list[bytes] = []
        self.batches: list[Batch] = []
        self._flat: list[bytes] | None = None
        self.texts: list[str] = []
        """Every line drawn in this frame."""
        self.begin_screen()
        self._measurements = 0
        self._kept: dict[Hashable, Any] = {}
        self._kept_before: dict[Hashable, Any] = {}

    def begin_screen(self) -> None:
        self.written: list[TextLine] = []
        """The lines of the screen being built, as they were given."""
        self.points: Sequence[int] = ()
        """The sizes that they were drawn in, once they have been settled."""
        self.paragraphs: list[tuple[str, ...]] = []
        """The lines of those that do not scroll."""
        self.grounds: list[Box] = []
        """The large boxes."""
        self.sights: list[Box] = []
        """What nothing may float over, other than controls."""
        self._shared_flat: list[bytes] | None = None
        self._icons: list[Box] = []
        self._waiting: list[tuple[list[bytes], int, str]] = []

    def begin(self, width: int, height: int, growth: float = 1) -> None:
        scale = max(0.1, min(width / theme.CANVAS[0], height / theme.CANVAS[1]))
        is_alike = scale == self.scale and growth == self.growth
        self._kept_before, self._kept = self._kept if is_alike else {}, {}
        self.scale, self.growth, self.typesetter = scale, growth, Typesetter(scale)
        self.canvas = Box(0, 0, width / scale, height / scale)
        self.batches, self.texts = [], []
        self._clip_to(None)
        self.begin_screen()

    @contextmanager
    def rehearsal(self, flow: Flow) -> Iterator[None]:
        """Nothing that is drawn within it reaches the frame."""
        frame = self.batches, self.quads, self.texts, self.flow
        self.batches, self.texts, self.flow, self.is_rehearsing = [], [], flow, True
        self._clip_to(None)
        try:
            yield
        finally:
            self.batches, self.quads, self.texts, self.flow = frame
            self.is_rehearsing = False

    @property
    def is_blank(self) -> bool:
        return len(self.batches) == 1 and not self.quads

    def keep_clear(self, box: Box) -> None:
        """No tooltip or notice is to cover this: a well, say, or the logo."""
        self.sights.append(box.within(self.clip) if self.clip else box)

    def forget(self) -> None:
        self.atlas.clear()
        self._kept, self._kept_before = {}, {}

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value that the last frame made for `key`, or a new one."""
        value = self._kept.get(key)
        if value is None:
            value = self._kept_before.get(key)
            if value is None:
                before, value = self._measurements, make()
                if self._measurements != before and self.growth > 1:
                    self._kept[key, self.flow], value = value, _BY_FLOW
            self._kept[key] = value
        if value is _BY_FLOW:
            self._measurements += 1
            own = key, self.flow
            value = self._kept.get(own, self._kept_before.get(own))
            self._kept[own] = value = make() if value is None else value
        return cast("T", value)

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
                if self._waiting and max(box.w, box.h) <= theme.ICON_L:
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
            self._clip_to(self.clip)
        self._flat = self._shared_flat
        try:
            yield
        finally:
            self._flat = None

    def as_before(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Repeats what `draw` drew and gave in the last frame for the same `key`. It must be within
        `side_by_side`, and must not clip. Larger text is laid out anew in each frame."""
        flat = self._flat
        if flat is None or self.growth != 1:
            return draw()
        lists: tuple[list[Any], ...] = flat, self.quads, self.texts, self.written, self.paragraphs

        def record() -> tuple[T, list[list[Any]]]:
            starts, result = [*map(len, lists)], draw()
            added = [own[start:] for own, start in zip(lists, starts, strict=True)]
            for own, start in zip(lists, starts, strict=True):
                del own[start:]
            return result, [*([b"".join(quads)] for quads in added[:2]), *added[2:]]

        result, added = self.kept((key, self.patterns, self.cell_style), record)
        for own, more in zip(lists, added, strict=True):
            own.extend(more)
        return result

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
        self._note_mark(box)

    def _note_mark(self, box: Box) -> None:
        """Something small that is drawn into the box of a line, and that the line must not grow
        under."""
        if self._waiting and any(touches(box, line.box) for line in self.written[-2:]):
            self._icons.append(box)

    def _icon(self, name: str, x: float, y: float, color: str, size: float) -> bytes:
        side = max(4, round(size * self.scale))
        left, middle = x * self.scale - side / 2, y * self.scale
        return self._stamp((name, side), lambda: icons.icon(name, side), left, middle, color)

    def bitmap(self, image: Image.Image, box: Box) -> None:
        """Opaque, in its own colours, and stretched over a box."""
        region = self.atlas.region(self.derived(image, "bitmap", object), lambda: image)
        self.opaque(Fill.BITMAPS, QUAD.pack(*self.pixels(box), *region, rgba(theme.TEXT), 0))

    def icon(self, name: str, x: float, y: float, color: str, size: float = 20) -> None:
        self.quads.append(self._icon(name, x, y, color, size))
        if self.growth > 1:
            self._icons.append(Box(x - size / 2, y - size / 2, size, size))

    def _growth_by(self, share: float) -> float:
        self._measurements += 1
        return 1 + (self.growth - 1) * share

    def grown(self, size: float) -> float:
        """A size of text as the player wants it."""
        return grown(size, self.growth)

    def width_of(
        self, text: str, size: float = theme.BODY, bold: bool = False, exact: bool = False
    ) -> float:
        """The room to give a line. It is never drawn wider than its room."""
        size = size if exact else grown(size, self._growth_by(self.flow.widths))
        return self.typesetter.width(text, self.typesetter.points(size), bold)

    def _glyphs(self, text: str, points: int, bold: bool, x: float, y: float, color: str) -> bytes:
        def make() -> Image.Image:
            return from_mask(fonts.text_mask(text, points, bold))

        return self._stamp((text, points, bold), make, x - 1, y, color)

    def _set(self, line: TextLine, points: int) -> bytes:
        setter, scale, box = self.typesetter, self.scale, line.box
        shown, lead = setter.shown(line, points), setter.lead(line)
        x = box.x + (box.w - lead - setter.width(shown, points, line.bold)) * line.align
        quads = self._glyphs(
            shown, points, line.bold, (x + lead) * scale, box.cy * scale, line.color
        )
        if line.icon:
            quads += self._icon(line.icon, x + theme.ICON / 2, box.cy, line.color, theme.ICON)
        return quads

    def _set_figure(self, line: TextLine, points: int) -> bytes:
        def advances() -> list[float]:
            return [fonts.text_width(c, points, True) for c in line.text.translate(_AS_ZEROS)]

        box, room = line.box, line.box.w * self.scale
        while points > 6 and sum(advances()) > room:
            points -= 2
        steps = advances()
        x = box.x * self.scale + (room - sum(steps)) * line.align
        quads = []
        for char, step in zip(line.text, steps, strict=True):
            left = x + (step - fonts.text_width(char, points, True)) / 2
            quads.append(self._glyphs(char, points, True, left, box.cy * self.scale, line.color))
            x += step
        return b"".join(quads)

    def _quads_of(self, line: TextLine, points: int) -> bytes:
        make = self._set_figure if line.is_figure else self._set
        return self.kept((line, points), partial(make, line, points))

    def _write(self, line: TextLine) -> None:
        self.texts.append(line.text)
        if self.growth == 1:
            self.written.append(line)
            self.quads.append(self._quads_of(line, self.typesetter.points(line.size)))
            return
        # Its size depends on what is still to come. A clock's digits do not unsettle it.
        self._waiting.append((self.quads, len(self.quads), line.text))
        steady = line.text.translate(_AS_ZEROS) if line.is_figure else line.text
        self.written.append(line._replace(text=steady))
        self.quads.append(b"")

    def settle(self, controls: Iterable[Box] = ()) -> None:
        """Draw the lines that have waited for their size."""
        setter, first = self.typesetter, len(self.written) - len(self._waiting)
        if not self._waiting:
            return
        lines, others = self.written[first:], (*controls, *self._icons, *self.sights)
        key = (*(line[:2] + line[3:] for line in lines), others)  # Whatever their colours.
        sizes = self.kept(key, lambda: setter.settle(lines, others, self.growth))
        for (quads, index, text), line, points in zip(self._waiting, lines, sizes, strict=True):
            given = line._replace(text=text) if line.is_figure else line
            quads[index] = self._quads_of(given, points)
        self.points, self._waiting = [*self.points, *sizes], []

    def text(
        self,
        text: str,
        box: Box,
        color: str = theme.TEXT,
        size: float = theme.BODY,
        align: float = LEFT,
        bold: bool = False,
        *,
        icon: str = "",
        exact: bool = False,
    ) -> None:
        """One line in the middle of the box's height, shortened if it is too wide. Unless it is
        `exact`, it grows with the player's text size, as far as the box allows."""
        if text:
            self._write(
                TextLine(text, box, color, size, align, bold, icon, exact, False, self.clip)
            )

    def figure(self, text: str, box: Box, color: str, size: float, align: float = LEFT) -> None:
        """A changing number: its digits are stamped one by one at a steady width, and shrink
        to fit."""
        self._write(TextLine(text, box, color, size, align, True, "", False, True, self.clip))

    def shout(self, text: str, box: Box, color: str, size: float, zoom: float = 1) -> None:
        """Bold, in the middle of the box. To `zoom` stretches it, and so needs no new stamp."""
        points, line = self.typesetter.points(size), plain(text[:LONGEST_TEXT])
        region = self.atlas.region(
            (line, points, True), lambda: from_mask(fonts.text_mask(line, points, True))
        )
        w, h = region[2] * zoom, region[3] * zoom
        x, y = round(box.cx * self.scale - w / 2), round(box.cy * self.scale - h / 2)
        self.texts.append(text)
        self.quads.append(QUAD.pack(x, y, w, h, *region, rgba(color), 0))

    def drawn_lines(self) -> Iterator[tuple[TextLine, int]]:
        """Those of the screen that was built last, with their points."""
        usual = (self.typesetter.points(line.size) for line in self.written)
        return zip(self.written, self.points or usual, strict=False)

    def text_boxes(self) -> list[Box]:
        return [self.typesetter.ink(line, points) for line, points in self.drawn_lines()]

    def lines_of(self, text: str, width: float, size: float, most: int) -> tuple[str, ...]:
        """At just that size. For the room that a paragraph needs, see `height_of`."""
        return self.typesetter.wrap(text, width, size, most).lines

    def _wrapping(self, text: str, box: Box, size: float) -> Wrapping:
        growth = self._growth_by(self.flow.paragraphs)
        key = text, box.w, box.h, size, growth
        return self.kept(key, lambda: self.typesetter.paragraph(text, box, size, growth))

    def height_of(self, text: str, width: float, size: float = theme.BODY, most: int = 12) -> int:
        """That of a paragraph which may have so many lines at the usual size."""
        room = theme.lines(most, size) * self._growth_by(self.flow.paragraphs) ** 2
        return ceil(self._wrapping(text, Box(0, 0, width, room), size).height)

    def _write_lines(self, found: Wrapping, box: Box, color: str, align: float) -> None:
        if not self.clip:
            self.paragraphs.append(found.lines)
        for index, line in enumerate(found.lines):
            row = Box(box.x, box.y + index * found.step, box.w, found.step)
            self.text(line, row, color, found.size, align, exact=True)

    def paragraph(
        self,
        text: str,
        box: Box,
        color: str = theme.MUTED,
        size: float = theme.BODY,
        align: float = LEFT,
    ) -> float:
        """Wrapped from the top of the box. Gives the height used."""
        found = self._wrapping(text, box, size)
        self._write_lines(found, box, color, align)
        return found.height

    def note(self, text: str, box: Box, color: str, most_lines: int = 2) -> None:
        """A small paragraph in the middle of the box's height."""
        usual = theme.lines(len(self.lines_of(text, box.w, theme.SMALL, most_lines)))
        height = max(usual, min(box.h, self.height_of(text, box.w, theme.SMALL, most_lines)))
        found = self._wrapping(text, box._replace(h=height), theme.SMALL)
        self._write_lines(found, box.centred(box.w, found.height), color, LEFT)
