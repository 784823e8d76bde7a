"""A chapter's story or ending, as large as lets it be read to its end."""

from game.formats import limits
from game.language import sentences, shown
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter

_SIZES = theme.LARGE, theme.SUBTITLE, theme.BODY, theme.SMALL, theme.FINE


def _height(p: Painter, parts: list[str], width: float, size: float) -> float:
    return sum(p.height_of(part, width, size, limits.STORY) for part in parts)


def draw_story(p: Painter, text: str, box: Box, largest: float) -> None:
    """Its line breaks are kept while there is room for them."""
    lines = [line for line in shown(text).splitlines() if line.strip()]
    ways = [(parts, size) for parts in (lines, [sentences(*lines)]) for size in _SIZES]
    fitting = (
        way for way in ways if way[1] <= largest and _height(p, way[0], box.w, way[1]) <= box.h
    )
    parts, size = next(fitting, ways[-1])
    column = Stack(box, 0)
    for part in parts:
        column.top(p.paragraph(part, column.rest, theme.TEXT, size))
