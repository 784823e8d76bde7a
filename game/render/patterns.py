"""A sign for each colour, for players who cannot tell the colours apart."""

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
    "2.8 7.2 7.2 2.8",
    "* 5 2.4 7.6 5 5 7.6 2.4 5 5 2.4",
    "2.5 3.5 5 7 7.5 3.5",
    "* o 3 3 .7; * o 7 3 .7; * o 3 7 .7; * o 7 7 .7",
    "2.8 2.8 7.2 7.2",
    "2.5 3 7.5 3; 5 3 5 7.5",
    "3 2.5 3 7 7.5 7",
    "2.5 5 7.5 5",
)
_USUAL = {color: n for n, color in enumerate(MATCH_COLORS)} | {
    color: n for n, color in zip((2, 7, 1, 8, 5, 0, 3), LETTER_COLORS.values(), strict=True)
}


class Patterns:
    """Gives each colour that it meets a number that no other has, its usual one if that is free."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._taken: set[int] = set()

    def number_of(self, color: str) -> int:
        if color not in self._numbers:
            usual = _USUAL.get(color, int(color[1:7], 16) % 251 % len(_SIGNS))
            signs = [(usual + step) % len(_SIGNS) for step in range(len(_SIGNS))]
            free = next((n for n in signs if n not in self._taken), len(self._taken))
            self._numbers[color] = free
            self._taken.add(free)
        return self._numbers[color]


def ink_on(color: str) -> str:
    red, green, blue, _ = theme.rgba(color)
    return theme.faded(theme.WELL if 3 * red + 6 * green + blue > 900 else theme.TEXT, 0.85)


def _dots(number: int) -> str:
    """Past the drawn signs, dots on a 3 by 3 grid: 511 more before any comes again."""
    code = (number * 149 + 340) % 511 + 1
    dots = (divmod(bit, 3) for bit in range(9) if code >> bit & 1)
    return "; ".join(f"* o {2.8 + 2.2 * x} {2.8 + 2.2 * y} .3" for y, x in dots)


def pattern(number: int, size: int, scale: float = 1) -> Image.Image:
    detail = 4
    full = size * detail
    unit = full * scale / 10
    pen = max(detail, 1.1 * unit)
    mask = Image.new("L", (full, full))
    draw = ImageDraw.Draw(mask)
    for stroke in (_SIGNS[number] if number < len(_SIGNS) else _dots(number)).split(";"):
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
