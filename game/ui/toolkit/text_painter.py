"""Lines, figures, paragraphs and icons, at the size that the player wants."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PIL import Image

from game.formats.problems import plain
from game.language import shown
from game.render import fonts, icons, theme
from game.render.sprites import from_mask
from game.render.theme import rgba
from game.ui.toolkit.box import Box
from game.ui.toolkit.quads import QUAD, Atlas
from game.ui.toolkit.shape_painter import ShapePainter
from game.ui.toolkit.text_fit import LONGEST_TEXT, TextLine, Typesetter, Wrapping, grown, touches

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_AS_ZEROS = str.maketrans("123456789", "0" * 9)


class Flow(NamedTuple):
    """The shares of the growth of text that a screen's layout is told of."""

    paragraphs: float = 1
    widths: float = 1


def _text_stamp(text: str, points: int, bold: bool, width: int = 0) -> Image.Image:
    """Empty rows take as long to blend as others. Most are cut, as many above as below, and an
    even number, so that its place is rounded in the same way. A `width` sets it narrower."""
    mask = fonts.text_mask(text, points, bold)
    if width:
        mask = mask.resize((width + 2, mask.height), Image.Resampling.LANCZOS)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 0)
    cut = max(0, min(top, mask.height - bottom) - 1) // 2 * 2
    return from_mask(mask.crop((0, cut, mask.width, mask.height - cut)))


class TextPainter(ShapePainter):
    def __init__(self, atlas: Atlas) -> None:
        super().__init__(atlas)
        self.typesetter = Typesetter(self.scale)
        self.growth = 1.0
        """How many times its usual size the player wants small text."""
        self.flow = Flow()
        self.texts: list[str] = []
        """Every line drawn in this frame."""

    def begin_screen(self) -> None:
        super().begin_screen()
        self.written: list[TextLine] = []
        """The lines of the screen being built, as they were given."""
        self.points: Sequence[int] = ()
        """The sizes that they were drawn in, once they have been settled."""
        self.paragraphs: list[tuple[str, ...]] = []
        """The lines of those that do not scroll."""
        self._icons: list[Box] = []
        self._waiting: list[tuple[list[bytes], int, str]] = []

    @property
    def flow(self) -> Flow:
        return self._flow

    @flow.setter
    def flow(self, flow: Flow) -> None:
        self._flow = self._cache.flow = flow

    def _stamp(
        self, key: Hashable, make: Callable[[], Image.Image], x: float, y: float, color: str
    ) -> bytes:
        """A stamp whose left edge is at pixel `x` and whose middle is at pixel `y`."""
        region = self.atlas.region(key, make)
        w, h = region[2:]
        return QUAD.pack(round(x), round(y - h / 2), w, h, *region, rgba(color), 0)

    def _note_mark(self, box: Box) -> None:
        """Something small that is drawn into the box of a line, and that the line must not grow
        under."""
        if self._waiting and any(touches(box, line.box) for line in self.written[-2:]):
            self._icons.append(box)

    def _icon(self, name: str, x: float, y: float, color: str, size: float) -> bytes:
        side = max(4, round(size * self.scale))
        left, middle = x * self.scale - side / 2, y * self.scale
        return self._stamp((name, side), lambda: icons.icon(name, side), left, middle, color)

    def icon(self, name: str, x: float, y: float, color: str, size: float = 20) -> None:
        self.quads.append(self._icon(name, x, y, color, size))
        if self.growth > 1:
            self._icons.append(Box(x - size / 2, y - size / 2, size, size))

    def _growth_by(self, share: float) -> float:
        if self.growth > 1:
            self._cache.note_measurement()
        return 1 + (self.growth - 1) * share

    def grown(self, size: float) -> float:
        """A size of text as the player wants it."""
        return grown(size, self.growth)

    def width_of(
        self, text: str, size: float = theme.BODY, bold: bool = False, exact: bool = False
    ) -> float:
        """The room to give a line. It is never drawn wider than its room."""
        size = size if exact else grown(size, self._growth_by(self.flow.widths))
        return self.typesetter.width(shown(text), self.typesetter.points(size), bold)

    def _glyphs(
        self, text: str, points: int, bold: bool, x: float, y: float, color: str, width: int = 0
    ) -> bytes:
        key = text, points, bold, width
        return self._stamp(key, partial(_text_stamp, *key), x - 1, y, color)

    def _set(self, line: TextLine, points: int) -> bytes:
        setter, scale, box = self.typesetter, self.scale, line.box
        fitting, lead = setter.shown(line, points), setter.lead(line)
        width, room = fonts.text_width(fitting, points, line.bold), setter.room(line)
        narrowed = room - 1 if width > room > 1 else 0
        x = box.x + (0 if narrowed else (box.w - lead - width / scale) * line.align)
        left, middle = (x + lead) * scale, box.cy * scale
        quads = self._glyphs(fitting, points, line.bold, left, middle, line.color, narrowed)
        if line.icon:
            quads += self._icon(line.icon, x + theme.ICON / 2, box.cy, line.color, theme.ICON)
        return quads

    def _set_figure(self, line: TextLine, points: int) -> bytes:
        steady = line._replace(text=line.text.translate(_AS_ZEROS))
        points, places = self.kept((steady, points, "places"), lambda: self._places(steady, points))
        middle, quads = line.box.cy * self.scale, []
        for char, (x, step) in zip(line.text, places, strict=True):
            left = x + (step - fonts.text_width(char, points, True)) / 2
            quads.append(self._glyphs(char, points, True, left, middle, line.color))
        return b"".join(quads)

    def _places(self, line: TextLine, points: int) -> tuple[int, list[tuple[float, float]]]:
        """The size at which a figure fits, and the left and width of each character's place."""

        def advances() -> list[float]:
            return [fonts.text_width(char, points, True) for char in line.text]

        room = line.box.w * self.scale
        while points > 6 and sum(advances()) > room:
            points -= 2
        steps = advances()
        x = line.box.x * self.scale + (room - sum(steps)) * line.align
        return points, [*zip(accumulate(steps, initial=x), steps, strict=False)]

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
        `exact`, it grows with the player's text size, as far as the box allows. A translation
        that is far too wide takes two lines if there is room, or else a smaller size."""
        if not text:
            return
        line = TextLine(shown(text), box, color, size, align, bold, icon, exact, False, self.clip)
        found = None
        if line.text != text and not exact:
            found = self.kept((line, "refitted"), lambda: self.typesetter.refitted(line))
        if found and len(found.lines) > 1:
            self._write_lines(found, box.centred(box.w, found.height), color, align)
        else:
            self._write(line._replace(size=found.size) if found else line)

    def figure(self, text: str, box: Box, color: str, size: float, align: float = LEFT) -> None:
        """A changing number: its digits are stamped one by one at a steady width, and shrink
        to fit."""
        self._write(
            TextLine(shown(text), box, color, size, align, True, "", False, True, self.clip)
        )

    def shout(self, text: str, box: Box, color: str, size: float, zoom: float = 1) -> None:
        """Bold, in the middle of the box. To `zoom` stretches it, and so needs no new stamp."""
        text = shown(text)
        points, line = self.typesetter.points(size), plain(text[:LONGEST_TEXT])
        region = self.atlas.region((line, points, True), partial(_text_stamp, line, points, True))
        w, h, uncut = region[2] * zoom, region[3] * zoom, round(points * theme.LINE_HEIGHT) * zoom
        x = round(box.cx * self.scale - w / 2)
        y = round(box.cy * self.scale - uncut / 2) + (uncut - h) / 2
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
        return self.typesetter.wrap(shown(text), width, size, most).lines

    def _wrapping(self, text: str, box: Box, size: float) -> Wrapping:
        text, growth = shown(text), self._growth_by(self.flow.paragraphs)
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
