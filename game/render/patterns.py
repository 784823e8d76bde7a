"""A sign for each colour, for players who cannot tell the colours apart."""

# not shown: its strings are drawings

from itertools import count
from zlib import crc32

from PIL import Image, ImageDraw

from game.engine.board.palette import LETTER_COLORS, MATCH_COLORS
from game.render import theme
from game.render.sprites import from_mask

# Strokes through x, y pairs on a 10 by 10 grid; `*` fills one, and `o` is a circle.
_SIGNS = (
    "* o 5 5 1.5",
    "* 5 2.6 7.6 7.2 2.4 7.2 5 2.6",
    "2.5 3.5 7.5 3.5; 2.5 6.5 7.5 6.5",
    "5 2.4 5 7.6; 2.4 5 7.6 5",
    "o 5 5 2.9",
    "2.8 2.8 7.2 7.2; 7.2 2.8 2.8 7.2",
    "3.5 2.5 3.5 7.5; 6.5 2.5 6.5 7.5",
    "2.8 2.8 7.2 2.8 7.2 7.2 2.8 7.2 2.8 2.8",
    "2.5 5 7.5 5",
    "* 3.2 3.2 6.8 3.2 6.8 6.8 3.2 6.8 3.2 3.2",
    "2.5 3 7.5 3; 5 3 5 7.5",
    "2.8 7.2 7.2 2.8",
    "* 5 2.4 7.6 5 5 7.6 2.4 5 5 2.4",
    "* o 3 3 .7; * o 7 3 .7; * o 3 7 .7; * o 7 7 .7",
    "3 2.5 3 7 7.5 7",
    "2.5 3.5 5 7 7.5 3.5",
    "2.8 2.8 7.2 7.2",
    "5 2 8 5 5 8 2 5 5 2",
    "2.4 2.8 7.6 2.8 5 7.6 2.4 2.8",
    "5 2.4 5 7.6",
)
_OWN = {
    color: number
    for number, color in enumerate(
        dict.fromkeys((*MATCH_COLORS, *LETTER_COLORS.values(), *theme.SWATCHES))
    )
}
"""Each colour that the game offers has a sign to itself."""
_MARKS = "1 1 9 1", "9 1 9 9", "1 9 9 9", "1 1 1 9"
"""Any other has a sign with bars on some of its sides."""
_BARRED = len(_SIGNS) * 2 ** len(_MARKS)
_WITHIN_BARS = 0.8


class Patterns:
    """A colour's number follows from the colour alone. Only if two of a designer's own colours
    on one screen come to the same, which one pair in 300 does, must the later take another."""

    def __init__(self) -> None:
        self._numbers = dict(_OWN)
        self._taken = set(_OWN.values())

    def number_of(self, color: str) -> int:
        if color not in self._numbers:
            usual = len(_SIGNS) + crc32(color.encode()) % (_BARRED - len(_SIGNS))
            free = next(number for number in count(usual) if number not in self._taken)
            self._numbers[color] = free
            self._taken.add(free)
        return self._numbers[color]


def ink_on(color: str) -> str:
    red, green, blue, _ = theme.rgba(color)
    return theme.faded(theme.WELL if 3 * red + 6 * green + blue > 900 else theme.TEXT, 0.85)


def _dots(number: int) -> str:
    """Past the barred signs, dots on a 3 by 3 grid: 511 more before any comes again."""
    code = (number * 149 + 340) % 511 + 1
    dots = (divmod(bit, 3) for bit in range(9) if code >> bit & 1)
    return "; ".join(f"* o {2.8 + 2.2 * x} {2.8 + 2.2 * y} .3" for y, x in dots)


def _strokes(number: int) -> list[str]:
    if number >= _BARRED:
        return _dots(number).split(";")
    sides, sign = divmod(number, len(_SIGNS))
    return [*_SIGNS[sign].split(";"), *(bar for n, bar in enumerate(_MARKS) if sides >> n & 1)]


def pattern(number: int, size: int, scale: float = 1) -> Image.Image:
    detail = 4
    full = size * detail
    unit = full * scale / 10 * (_WITHIN_BARS if len(_SIGNS) <= number < _BARRED else 1)
    pen = max(detail, 1.1 * unit)
    mask = Image.new("L", (full, full))
    draw = ImageDraw.Draw(mask)
    for stroke in _strokes(number):
        numbers = [float(word) for word in stroke.split() if word not in "*o"]
        placed = [full / 2 + (n - 5) * unit for n in numbers]
        points = list(zip(placed[::2], placed[1::2], strict=False))
        if "o" in stroke:
            fill = 255 if "*" in stroke else None
            draw.circle(points[0], numbers[2] * unit + pen / 2, fill, 255, round(pen))
            continue
        if "*" in stroke:
            draw.polygon(points, 255)
        draw.line(points, 255, round(pen))
        for point in points:
            draw.circle(point, pen / 2, 255)
    return from_mask(mask.reduce(detail))
