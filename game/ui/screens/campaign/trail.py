"""The winding path of one chapter's levels."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import cos, pi

from game.language import tr, trc
from game.render import theme
from game.session.campaign import CampaignProgress
from game.text.campaigns import level_name
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.medal_views import draw_medal
from game.ui.views.thumbnails import draw_document

MOST_STOPS = 7
_STOP = 158, 184
_MEDAL, _FLAG = 54, (84, 24)
_STEPS = 14
"""Stones of the path between two stops."""


def in_view(span: range, selected: int) -> range:
    """A long chapter is shown a page at a time."""
    pages = -(-len(span) // MOST_STOPS)
    size = -(-len(span) // pages)
    first = (selected - span.start) // size * size
    return span[first : first + size]


def _stops(box: Box, count: int) -> list[Box]:
    w, h = min(_STOP[0], box.w / count - theme.ROOMY), _STOP[1]
    rise = min(box.h - h, h * 0.55) / 2 * (count > 1)
    slots = box.centred(min(box.w, count * 1.5 * w), box.h).columns(count)
    return [
        slot.centred(w, h)._replace(y=box.cy - h / 2 + rise * (1, -1)[n % 2])
        for n, slot in enumerate(slots)
    ]


def _draw_way(p: Painter, start: Box, end: Box, is_walked: bool) -> None:
    for step in range(1, _STEPS):
        share = step / _STEPS
        x = start.cx + (end.cx - start.cx) * share
        y = start.cy + (end.cy - start.cy) * (1 - cos(pi * share)) / 2
        stone = Box(x, y, 0, 0).centred(theme.S, theme.S)
        p.rect(stone.inset(-theme.XXS), theme.GROUND, theme.ROUND)
        p.rect(stone, theme.GOLD if is_walked else theme.MUTED, theme.ROUND)


def _draw_flag(p: Painter, stop: Box, text: str, color: str) -> None:
    width = max(_FLAG[0], p.width_of(text, theme.FINE, True) + theme.M)
    flag = stop._replace(h=0).centred(width, _FLAG[1])
    p.rect(flag, color, theme.ROUND)
    p.text(text, flag, theme.GROUND, theme.FINE, CENTRE, True)


def build_trail(
    ui: Ui,
    box: Box,
    progress: CampaignProgress,
    selected: int,
    coming: int | None,
    choose: Callable[[int], object],
) -> None:
    p, pack = ui.p, progress.pack
    chapter = pack.chapter_of(selected) or 0
    span, is_open = progress.spans[chapter], not progress.missing(chapter)
    shown = in_view(span, selected)
    stops = _stops(box, len(shown))
    ends = [box._replace(x=-theme.XL, w=0), *stops, box._replace(x=p.canvas.w + theme.XL, w=0)]
    for index, (start, end) in enumerate(pairwise(ends), shown.start - 1):
        if 0 <= index < len(pack.levels) - 1:
            _draw_way(p, start, end, progress.medals[index] > 0)
    for index, stop in zip(shown, stops, strict=True):
        id = f"level:{index + 1}"
        is_lit = is_open and (index == selected or ui.hovered(id))
        rim = theme.ACCENT if index == selected and is_open else theme.LINE
        p.rect(stop.inset(-theme.WALL), rim, theme.LARGE_RADIUS + theme.WALL)
        p.rect(stop, theme.RAISED if is_lit else theme.PANEL, theme.LARGE_RADIUS)
        name, picture = stop.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
        if is_open:
            draw_document(p, pack.levels[index], picture.inset(theme.XS), 6, theme.CELL_M)
        else:
            p.icon("lock", picture.cx, picture.cy, theme.FAINT, theme.ICON_XL)
        ink = theme.TEXT if is_open else theme.MUTED
        p.text(level_name(pack, index), name, ink, theme.LABEL, CENTRE, True)
        if medal := progress.medals[index]:
            corner = Box(stop.right - theme.ROOMY, stop.y + theme.ROOMY, 0, 0)
            draw_medal(p, corner.centred(_MEDAL, _MEDAL), medal)
        if index == coming:
            _draw_flag(p, stop, trc("flag on the level to play next", "Next"), theme.ACCENT)
        elif index == span[-1] and len(span) > 1:
            _draw_flag(p, stop, tr("Finale"), theme.GOLD)
        ui.add(Control(id, stop, partial(choose, index), focusable=False))
