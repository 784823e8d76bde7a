"""The pictures of what a reaction tests for and does. None of them relies on colour."""

from collections.abc import Mapping
from functools import lru_cache

from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import Special
from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SOLID,
    SPARE,
    Change,
    Test,
)
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import draw_centred

Named = Mapping[str, Special]
_SAME_COLOR = theme.mixed(theme.ACCENT, INERT_COLOR, 0.35)
_UNCHANGED = 0.35
"""The opacity of what After only repeats."""
_TOP_LEFT, _TOP_RIGHT, _LOW_LEFT, _LOW_RIGHT = (0, 0), (1, 0), (0, 1), (1, 1)
_WALL = Board.empty(1, 1)._replace(walls=1)


@lru_cache(maxsize=256)
def _cell(color: str, special: Special | None, inert: bool) -> Board:
    return Board.empty(1, 1).painted({color: 1})._replace(inert=int(inert)).with_special(1, special)


def draw_cell(
    p: Painter,
    box: Box,
    color: str,
    special: Special | None,
    inert: bool = False,
    opacity: float = 1,
) -> None:
    draw_centred(p, _cell(color, special, inert), box, min(box.w, box.h), opacity=opacity)


def _badge(
    p: Painter, box: Box, corner: tuple[int, int], sign: str, color: str, struck: bool = False
) -> None:
    """`sign` is an icon, or one or two characters."""
    side, box = min(20, max(13, box.w * 0.42)), box.inset(-1)
    spot = Box(box.x + (box.w - side) * corner[0], box.y + (box.h - side) * corner[1], side, side)
    p.rect(spot, theme.WELL, theme.ROUND)
    if len(sign) > 2:
        p.icon(sign, spot.cx, spot.cy, color, side * 0.78)
    else:
        p.text(sign, spot.inset(-theme.XS), color, side * (0.95 - 0.17 * len(sign)), CENTRE, True)
    if struck:
        p.line(spot.x + 2, spot.bottom - 2, spot.right - 2, spot.y + 2, theme.OUTLINE, theme.ERROR)


def _color_of(test: Test | None) -> str:
    return (test and (test.color or (test.same_color and _SAME_COLOR))) or INERT_COLOR


def _special_of(test: Test | None, named: Named) -> Special | None:
    return (
        next((one for one in named.values() if one.name in test.specials), None) if test else None
    )


def _draw_plain(p: Painter, box: Box, test: Test | None, named: Named, opacity: float = 1) -> None:
    """Without its badges."""
    if not test:
        p.text("?", box, theme.faded(theme.FAINT, opacity), min(22, box.h * 0.6), CENTRE)
    elif test.kind == EMPTY:
        rim = theme.faded(theme.MUTED, opacity)
        p.rect(box.inset(box.w * 0.12), theme.WELL, theme.SMALL_RADIUS)
        p.rect(box.inset(box.w * 0.12), rim, theme.SMALL_RADIUS, 1)
    elif test.kind == CELL:
        draw_cell(p, box, _color_of(test), _special_of(test, named), bool(test.inert), opacity)
    else:
        draw_centred(p, _WALL, box, box.w, opacity=opacity)
        if test.kind == SOLID:
            with p.clipped(box.cut_top(box.h / 2)[0]):
                draw_cell(p, box, INERT_COLOR, None, opacity=opacity)


def draw_test(p: Painter, box: Box, test: Test | None, named: Named) -> None:
    _draw_plain(p, box, test, named)
    if not test:
        return
    if test.clearing is not None:
        _badge(p, box, _TOP_LEFT, "spark", theme.GOLD, struck=not test.clearing)
    if test.same_color:
        _badge(p, box, _TOP_RIGHT, "=", theme.ACCENT)
    elif test.inert is False:
        _badge(p, box, _TOP_RIGHT, "drop", theme.ACCENT)
    if test.same_special:
        _badge(p, box, _LOW_RIGHT, "copy", theme.SPIN)
    if len(test.specials) > 1:
        _badge(p, box, _LOW_LEFT, f"+{min(9, len(test.specials) - 1)}", theme.TEXT)
    elif test.specials and not _special_of(test, named):
        _badge(p, box, _LOW_LEFT, "minus", theme.TEXT)


def draw_change(
    p: Painter, box: Box, change: Change | None, test: Test | None, named: Named
) -> None:
    """Over what the place was before."""
    if not change:
        _draw_plain(p, box, test, named, _UNCHANGED)
        return
    kind, color, gives = change
    was = test if test and test.kind == CELL and kind != NEW else Test()
    if kind in (MARK, REMOVE):
        _draw_plain(p, box, was, named, _UNCHANGED)
        icon, ink = ("spark", theme.GOLD) if kind == MARK else ("close", theme.ERROR)
        p.icon(icon, box.cx, box.cy, ink, box.w * 0.66)
        return
    special = named.get(gives) if gives and gives != NEXT else _special_of(was, named)
    special = named.get(special.next) if special and gives == NEXT else special
    draw_cell(p, box, _SAME_COLOR if color == SAME else color or _color_of(was), special)
    if kind in (NEW, SPARE):
        _badge(p, box, _TOP_LEFT, "plus" if kind == NEW else "spark", theme.TEXT, kind == SPARE)
    elif not (color or gives):
        _badge(p, box, _TOP_LEFT, "tick", theme.TEXT)
    if color == SAME:
        _badge(p, box, _TOP_RIGHT, "=", theme.ACCENT)
    if gives in (SAME, NEXT):
        _badge(p, box, _LOW_RIGHT, "copy" if gives == SAME else "clock", theme.SPIN)
    elif gives and not special:
        _badge(p, box, _LOW_LEFT, "minus", theme.TEXT)
