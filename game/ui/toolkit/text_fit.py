"""How each line is fitted into its box, so that no screen needs a second layout.

When the player has asked for larger text, a line grows as far as its own box allows, and stops
short of whatever else is there. A line that is a little too long, as a translation may be, is set
narrower, and such a paragraph smaller.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from game.formats.problems import plain
from game.language.breaks import breaks_badly, unbroken_parts
from game.render import fonts, theme
from game.ui.toolkit.box import Box

LONGEST_TEXT = 2000
_TIGHTEST = 1.08
"""The least height of a grown line's box, over the size of its text."""
_TIGHTEST_LEADING = 1.15
_NARROWEST, _SMALLEST = 0.7, 0.8
"""Shares of a line's width and of a paragraph's size. What needs less is cut."""
_FOR_GOOD_BREAKS = 0.85
"""The share of its size that a grown paragraph keeps, when it gives way to break well."""
_APART = theme.XS
"""The gap that a grown line keeps from its neighbours."""


class TextLine(NamedTuple):
    text: str
    box: Box
    color: str
    size: float
    align: float
    bold: bool
    icon: str = ""
    """It stands before the text."""
    is_exact: bool = False
    """Whether its size has been chosen already."""
    is_figure: bool = False
    clip: Box | None = None


class Wrapping(NamedTuple):
    lines: tuple[str, ...]
    size: float
    step: float
    is_whole: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.step


def grown(size: float, growth: float) -> float:
    """Small and body text grow by the whole factor, titles by less, and banners not at all."""
    return size + (growth - 1) * max(0, min(size, theme.BANNER - size))


def touches(one: Box, other: Box) -> bool:
    """By more than rounding."""
    x, y, w, h = one
    left, top, across, down = other
    return y + 1 < top + down and top + 1 < y + h and x + 1 < left + across and left + 1 < x + w


def straddles(one: Box, other: Box) -> bool:
    """Whether it lies partly inside the other."""
    if not touches(one, other):
        return False
    inside = one.within(other)
    return inside.w < one.w - 1 or inside.h < one.h - 1


class Typesetter(NamedTuple):
    """Lengths are in units of the canvas, and points in pixels."""

    scale: float

    def points(self, size: float) -> int:
        return max(4, round(size * self.scale))

    def width(self, text: str, points: int, bold: bool) -> float:
        return fonts.text_width(plain(text[:LONGEST_TEXT]), points, bold) / self.scale

    def lead(self, line: TextLine) -> float:
        """The room of its icon."""
        return theme.ICON + theme.S if line.icon else 0

    def room(self, line: TextLine) -> int:
        """For its letters, in pixels."""
        return round((line.box.w - self.lead(line)) * self.scale) + 1

    def shown(self, line: TextLine, points: int) -> str:
        """Shortened if it is too wide even when it is set narrower."""
        text, room = plain(line.text[:LONGEST_TEXT]), self.room(line)
        most = room if line.is_exact else room / _NARROWEST
        if len(text) <= most and fonts.text_width(text, points, line.bold) <= most:
            return text
        return fonts.shortened(text, points, line.bold, room)

    def fits(self, line: TextLine, points: int, spare: float = 0) -> bool:
        room = round((line.box.w - self.lead(line) - spare) * self.scale) + 1
        return fonts.text_width(plain(line.text[:LONGEST_TEXT]), points, line.bold) <= room

    def ink(self, line: TextLine, points: int) -> Box:
        """Where its letters are."""
        box, size = line.box, points / self.scale
        width = min(box.w, self.width(line.text, points, line.bold) + self.lead(line))
        ink = Box(box.x + (box.w - width) * line.align, box.cy - size * 0.42, width, size * 0.95)
        return ink.within(line.clip) if line.clip else ink

    def wrap(self, text: str, width: float, size: float, most: int) -> Wrapping:
        text = plain(text[:LONGEST_TEXT])
        lines = fonts.wrapped(text, self.points(size), False, round(width * self.scale), most)
        is_whole = unbroken_parts(text) == [part for line in lines for part in unbroken_parts(line)]
        return Wrapping(lines, size, size * theme.LINE_HEIGHT, is_whole)

    def paragraph(self, text: str, box: Box, size: float, growth: float) -> Wrapping:
        """As large as it can be and still be whole, with its lines closer if need be."""
        points = self.points(size)
        larger = self._whole(text, box, range(self.points(grown(size, growth)), points, -1))
        if larger and breaks_badly(larger.lines):
            largest = self.points(larger.size)
            smaller = range(largest - 1, max(points, ceil(largest * _FOR_GOOD_BREAKS)) - 1, -1)
            ways = (self._whole(text, box, range(n, n + 1)) for n in smaller)
            larger = next((way for way in ways if way and not breaks_badly(way.lines)), larger)
        most = max(1, int(box.h / (size * theme.LINE_HEIGHT) + 0.01))
        found = larger or self.wrap(text, box.w, size, most)
        if found.is_whole:
            return found
        return self._whole(text, box, range(points, ceil(points * _SMALLEST) - 1, -1)) or found

    def refitted(self, line: TextLine) -> Wrapping | None:
        """Smaller, for a line that would otherwise be cut."""
        points, text = self.points(line.size), plain(line.text)
        if self.shown(line, points) == text:
            return None
        smaller = range(points - 1, ceil(points * _NARROWEST) - 1, -1)
        room = line.box._replace(h=min(line.box.h, 2 * line.size * _TIGHTEST_LEADING))
        in_two = None if line.bold or line.icon else self._whole(line.text, room, smaller)
        sizes = (n / self.scale for n in smaller if self.shown(line, n) == text)
        return in_two or next((Wrapping((text,), size, size, True) for size in sizes), None)

    def _whole(self, text: str, box: Box, choices: range) -> Wrapping | None:
        for points in choices:
            size = points / self.scale
            if most := int(box.h / (size * _TIGHTEST_LEADING)):
                found = self.wrap(text, box.w, size, most)
                if found.is_whole and found.lines:
                    return found._replace(step=min(found.step, box.h / len(found.lines)))
        return None

    def _largest(self, line: TextLine, growth: float) -> int:
        """Within its own box."""
        least = self.points(line.size)
        if line.is_exact:
            return least
        most = min(self.points(grown(line.size, growth)), int(line.box.h * self.scale / _TIGHTEST))
        if most > least and self.fits(line, most):
            return most
        return next((n for n in range(most, least, -1) if self.fits(line, n, _APART)), least)

    def settle(
        self, lines: Sequence[TextLine], others: Sequence[Box], growth: float
    ) -> Sequence[int]:
        """The points of each line. `others` are the controls, icons and wells among them."""
        least = [self.points(line.size) for line in lines]
        points = [self._largest(line, growth) for line in lines]
        usual = [*map(self.ink, lines, least)]

        def spread(n: int) -> Box:
            return self.ink(lines[n], points[n]).inset(-_APART, 0)

        for n, small in enumerate(usual):
            large = spread(n)
            for other in others:
                if touches(large, other) and not touches(small, other):
                    while points[n] > least[n] and touches(spread(n), other):
                        points[n] -= 1
        inks = [spread(n) for n in range(len(lines))]
        for n, small in enumerate(usual):
            for m in range(n):
                if touches(inks[n], inks[m]) and not touches(small, usual[m]):
                    while touches(inks[n], inks[m]):
                        giver = max(n, m, key=lambda k: points[k] / least[k])
                        if points[giver] == least[giver]:
                            break
                        points[giver] -= 1
                        inks[giver] = spread(giver)
        for row in _rows(lines):
            if alike := [points[n] for n in row if points[n] > least[n]]:
                for n in row:
                    points[n] = min(points[n], *alike)
        return points


def _rows(lines: Sequence[TextLine]) -> Iterable[list[int]]:
    """Lines that stand side by side in equal boxes, such as tabs, look best at one size."""
    rows: dict[Hashable, list[int]] = defaultdict(list)
    for n, line in enumerate(lines):
        if not line.is_exact and not line.clip:
            rows[round(line.box.y), round(line.box.w), round(line.box.h), line.size].append(n)
    return rows.values()
