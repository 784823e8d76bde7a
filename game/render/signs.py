"""What is drawn over a board's tiles, for the window and for pictures alike."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from PIL import Image

from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.render import symbols, theme, tiles
from game.render.outlines import AREA_MARK, WILD_MARK, Outlines
from game.render.patterns import Patterns, ink_on, pattern

_SMALLEST_PATTERN = 6
_SMALLEST_WITH_CORNERS = 10
_CORNERS = {"inert": (0, 1), "anchored": (0, 0), "loose": (1, 0), "wild": (1, 1)}
"""Where a badge goes on a cell whose middle a symbol takes: right, and down."""


class Sign(NamedTuple):
    key: Hashable
    """Equal for equal stamps."""
    make: Callable[[], Image.Image]
    color: str
    cells: int


def _sign(cells: int, color: str, make: Callable[..., Image.Image], *given: Hashable) -> Sign:
    return Sign((make, *given), partial(make, *given), color, cells)


def _corner_badge(kind: str, size: int) -> Image.Image:
    return tiles.in_corner(partial(tiles.badge, kind), size, *_CORNERS[kind])


def _corner_pattern(number: int, size: int) -> Image.Image:
    return tiles.in_corner(partial(pattern, number, scale=1.15), size, 1, 1)


def _patterns(
    board: Board, size: int, only: int, special: int, of: Patterns, is_ghost: bool
) -> Iterator[Sign]:
    only &= ~board.marks.get(WILD_MARK, 0) & ~board.marks.get(AREA_MARK, 0)
    for color, cells in board.colors.items():
        if color == INERT_COLOR or not (cells := cells & only):
            continue
        number, plain = of.number_of(color), cells & ~special
        anchored = plain & board.anchored
        yield _sign(anchored, theme.TEXT, tiles.badge, "socket", size)
        yield _sign(
            plain ^ anchored, color if is_ghost else ink_on(color), pattern, number, size, 1
        )
        yield _sign(anchored, theme.TEXT, pattern, number, size, 0.7)
        if size >= _SMALLEST_WITH_CORNERS:
            yield _sign(cells & special, theme.TEXT, _corner_pattern, number, size)


def _symbols(board: Board, size: int, only: int, style: str, is_crowded: bool) -> Iterator[Sign]:
    size = min(size, symbols.LARGEST)
    for special, own in board.specials.items():
        symbol = special.symbol or special.name[:2]
        is_edged = symbols.has_edge(symbol, size, style)
        for color, colored in board.colors.items() if own & only else ():
            if cells := own & colored & only:
                ink = symbols.symbol_ink(symbol, size, style, color)
                moves = is_crowded and color != INERT_COLOR
                yield _sign(cells, ink, symbols.symbol_stamp, symbol, size, is_edged, moves)


def signs_of(
    board: Board,
    outline: Outlines,
    size: int,
    only: int = -1,
    style: str = "solid",
    patterns: Patterns | None = None,
) -> list[Sign]:
    """In the order in which they are drawn. A flash has only symbols, and a ghost patterns too."""
    if not (outline.badges or board.specials or patterns):
        return []
    special, has_corners = sum(board.specials.values()), size >= _SMALLEST_WITH_CORNERS
    under: list[Sign] = []
    over: list[Sign] = []
    if style == "solid":
        lent = {"inert": board.lent_inert, "anchored": board.lent_anchored}
        for kind, cells in outline.badges:
            if kind == "tough":
                under.append(_sign(cells & special & only, theme.TEXT, tiles.badge, "rim", size))
                cells &= ~special
            cornered = cells & special if kind in _CORNERS else 0
            under.append(_sign((cells ^ cornered) & only, theme.TEXT, tiles.badge, kind, size))
            if has_corners and (own := cornered & only & ~lent.get(kind, 0)):
                over.append(_sign(own, theme.TEXT, _corner_badge, kind, size))
    if patterns and size >= _SMALLEST_PATTERN and style in ("solid", "ghost"):
        over += _patterns(board, size, only, special, patterns, style == "ghost")
    if special:
        under += _symbols(board, size, only, style, bool(patterns) and has_corners)
    return [sign for sign in (*under, *over) if sign.cells]
