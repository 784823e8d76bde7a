"""The symbol of a special, as a stamp the size of its cell.

An icon or a drawing is white with a dark edge, so it shows on any colour and is not taken for
one of the dark marks. Texts, and all symbols in small cells, have no room for an edge: they are
plain, in an ink that suits the cell.
"""

from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageChops

from game.formats.problems import plain
from game.render import fonts, theme
from game.render.patterns import ink_on
from game.render.sprites import from_mask
from game.render.symbol_icons import has_icon, icon_masks

Symbol = str | tuple[str, ...]
"""The name of an icon, a short text, or the rows of a drawing."""

LARGEST = 96
"""Pixels. Larger cells stretch the stamp, so that a level's symbols cannot fill the atlas."""
_SMALLEST_EDGED = 13
_SMALLEST_FIGURE = 6
"""Below this a special is a dot."""
_EDGE_SHADE = 34
_CROWDED = 0.8
"""The scale of a symbol that leaves a corner to the colour's pattern."""


def is_text(symbol: Symbol) -> bool:
    return isinstance(symbol, str) and not has_icon(symbol)


def has_edge(symbol: Symbol, size: int, style: str) -> bool:
    return size >= _SMALLEST_EDGED and style != "ghost" and not is_text(symbol)


def symbol_ink(symbol: Symbol, size: int, style: str, color: str) -> str:
    """What to tint its stamp with, on a cell of that colour."""
    if style == "ghost":
        return theme.mixed(color, theme.WELL, 0.15)
    if has_edge(symbol, size, style):
        return color
    return ink_on(theme.TEXT if style == "flash" else color)[:7]


def _drawing_mask(rows: tuple[str, ...], side: int, detail: int) -> Image.Image:
    """Its dots are whole pixels wherever that leaves it most of its size."""
    across, high = max(map(len, rows)) or 1, len(rows)
    mask = Image.new("L", (across, high))
    mask.putdata([255 * (char not in ". ") for row in rows for char in row.ljust(across)])
    dot = side / max(across, high, 3)
    whole = (dot + detail * 0.1) // detail * detail
    dot = whole if whole >= dot * 0.75 else dot
    return mask.resize((round(across * dot) or 1, round(high * dot) or 1), Image.Resampling.NEAREST)


def _text_mask(text: str, side: int) -> Image.Image:
    """A long text is narrowed more than it is lowered, which keeps its figures apart."""
    points = max(8, round(side * 0.82))
    mask = fonts.text_mask(plain(text), points, bold=True)
    if not (bounds := mask.getbbox()):
        return Image.new("L", (side // 3, side // 3), 255)
    mask = mask.crop(bounds)
    narrowed = min(1, side / mask.width)
    lowered = min(1, narrowed * 1.6, side * 0.86 / mask.height)
    size = round(mask.width * min(narrowed, lowered)) or 1, round(mask.height * lowered) or 1
    return mask.resize(size, Image.Resampling.BILINEAR)


def _grown(mask: Image.Image, reach: float) -> Image.Image:
    grown = mask.copy()
    count = 8 + 2 * round(reach)
    for angle in (tau * n / count for n in range(count)):
        grown.paste(255, (round(reach * cos(angle)), round(reach * sin(angle))), mask)
    return grown


@lru_cache(maxsize=256)
def symbol_stamp(symbol: Symbol, size: int, is_edged: bool, is_crowded: bool) -> Image.Image:
    """A crowded one moves to the top left."""
    detail = 4 if size < 48 else 3
    full, scale = size * detail, _CROWDED if is_crowded else 1
    side = round(full * scale * (0.7 if is_edged else 0.8 if size < 32 else 0.7))
    if size < _SMALLEST_FIGURE:
        figure = whole = Image.new("L", (max(1, size // 2) * detail,) * 2, 255)
    elif isinstance(symbol, tuple):
        figure = whole = _drawing_mask(symbol, side, detail)
    elif has_icon(symbol):
        figure, whole = icon_masks(symbol, side)
    else:
        figure = whole = _text_mask(symbol, side)

    def placed(mask: Image.Image) -> Image.Image:
        left, top = (round((full * (1 + scale) / 2 - length) / 2) for length in mask.size)
        if isinstance(symbol, tuple) or size < _SMALLEST_FIGURE:
            left, top = round(left / detail) * detail, round(top / detail) * detail
        cell = Image.new("L", (full, full))
        cell.paste(mask, (left, top))
        return cell

    white = placed(figure).reduce(detail)
    if not is_edged:
        return from_mask(white)
    edge = _grown(placed(whole), max(1.1, size * 0.055) * detail).reduce(detail)
    shade, unused = Image.new("L", edge.size, _EDGE_SHADE), Image.new("L", edge.size)
    return Image.merge("RGBA", (shade, white, unused, ImageChops.lighter(edge, white)))
