"""Medals, and what they take."""

from functools import partial

from game.formats.model.medals import MEDALS
from game.language import tr
from game.render import theme
from game.render.medals import RIBBON_COLORS, metal_stamp, ribbon_stamp
from game.session.medals import MedalCase
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, Painter

_STAMP_SIZES = (*range(8, 64), 72, 84, 96, 120, 144, 192, 256, 384)
"""Pixels. Large medals share stamps, so that one that swells cannot fill the atlas."""
_FAINT = 0.36
_NAMES = tr("Bronze"), tr("Silver"), tr("Gold")


def medal_name(medal: int) -> str:
    return _NAMES[medal - 1]


def draw_medal(p: Painter, box: Box, medal: int, is_earned: bool = True) -> None:
    """In the largest square that fits. One that is not earned is faint."""
    side = p.snapped(min(box.w, box.h))
    size = next((n for n in _STAMP_SIZES if n >= round(side * p.scale)), _STAMP_SIZES[-1])
    for make, color in (
        (ribbon_stamp, RIBBON_COLORS[medal]),
        (metal_stamp, theme.MEDAL_COLORS[medal]),
    ):
        ink = color if is_earned else theme.faded(theme.mixed(color, theme.MUTED, 0.55), _FAINT)
        p.stamp((make, medal, size), partial(make, medal, size), box.centred(side, side), ink)


def draw_medal_badge(p: Painter, tile: Box, medal: int, is_won: bool = False) -> None:
    corner = tile.inset(theme.S).cut_top(theme.TEXT_LINE)[0].cut_right(theme.TEXT_LINE)[0]
    if medal:
        draw_medal(p, corner.inset(-theme.XS), medal)
    elif is_won:
        p.rect(corner, theme.ACCENT, theme.ROUND)
        p.icon("tick", corner.cx, corner.cy, theme.GROUND, theme.ICON_S)


def draw_medal_case(p: Painter, box: Box, case: MedalCase, new: int = 0) -> None:
    """Side by side, each over what it takes."""
    for (medal, asked), slot in zip(
        case.asked.items(), box.columns(len(MEDALS), theme.XS), strict=False
    ):
        is_earned = medal <= case.earned
        if medal == new:
            p.rect(slot, theme.ACCENT_DIM, theme.RADIUS)
        column = Stack(slot.inset(theme.XXS, theme.SNUG), theme.XXS)
        draw_medal(p, column.top(theme.TITLE_LINE), medal, is_earned)
        p.paragraph(
            asked, column.rest, theme.TEXT if is_earned else theme.MUTED, theme.FINE, CENTRE
        )


def draw_medal_line(p: Painter, box: Box, case: MedalCase) -> None:
    """In one line, each before what it takes."""
    row = Stack(box, theme.SNUG)
    for medal, asked in case.asked.items():
        is_earned = medal <= case.earned
        draw_medal(p, row.left(box.h), medal, is_earned)
        place = row.left(min(row.rest.w, p.width_of(asked, theme.SMALL) + theme.M))
        p.text(asked, place, theme.TEXT if is_earned else theme.MUTED, theme.SMALL)
