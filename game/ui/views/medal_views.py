"""Medals, and what they take."""

from game.formats.model.medals import MEDALS
from game.render import theme
from game.session.medals import MedalCase
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, Painter

_COLORS = (theme.LINE, "#d98f5c", "#c9d3e6", "#ffd451")


def medal_name(medal: int) -> str:
    return MEDALS[medal - 1].capitalize()


def draw_medal(p: Painter, box: Box, medal: int, is_earned: bool = True) -> None:
    """Its dots tell one from another without their colours."""
    color, disc = _COLORS[medal], box.centred(min(box.w, box.h), min(box.w, box.h))
    p.rect(disc, color if is_earned else theme.faded(color, 0.55), theme.ROUND, not is_earned)
    side = disc.w / 5
    for dot in disc.centred(side * (1.3 * medal - 0.3), side).columns(medal, 0.3 * side):
        p.rect(dot, theme.GROUND if is_earned else theme.faded(color, 0.55), theme.ROUND)


def draw_medal_badge(p: Painter, tile: Box, medal: int, is_won: bool = False) -> None:
    corner = tile.inset(theme.S).cut_top(theme.TEXT_LINE)[0].cut_right(theme.TEXT_LINE)[0]
    if medal:
        draw_medal(p, corner, medal)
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
        draw_medal(p, row.left(box.h - theme.XS), medal, is_earned)
        place = row.left(min(row.rest.w, p.width_of(asked, theme.SMALL) + theme.M))
        p.text(asked, place, theme.TEXT if is_earned else theme.MUTED, theme.SMALL)
