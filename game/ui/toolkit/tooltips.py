"""A control's tooltip, on the side of it where it hides the least."""

from collections.abc import Iterable

from game.render import theme
from game.systems.keys import spelled
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control
from game.ui.toolkit.free_space import least_covering, obstacles
from game.ui.toolkit.painter import Painter

_WIDEST, _MOST_LINES = 380, 5


def _around(near: Box, w: float, h: float, room: Box) -> list[Box]:
    middle, gap = near.centred(w, h), theme.S
    x = max(room.x, min(middle.x, room.right - w))
    y = max(room.y, min(middle.y, room.bottom - h))
    corners = (
        (x, near.bottom + gap),
        (x, near.y - h - gap),
        (near.right + gap, y),
        (near.x - w - gap, y),
    )
    return [
        Box(x, y, w, h)
        for x, y in corners
        if room.x <= x <= room.right - w and room.y <= y <= room.bottom - h
    ]


def draw_tooltip(p: Painter, target: Control, near: Box, controls: Iterable[Control]) -> Box:
    """`near` is the part of `target` that it is about. Gives its place."""
    lines = p.lines_of(spelled(target.tip), _WIDEST, theme.SMALL, _MOST_LINES)
    w = max(p.width_of(line, theme.SMALL) for line in lines) + 2 * theme.S + theme.XXS
    h = len(lines) * theme.lines(1) + 2 * theme.SNUG
    room = p.canvas.inset(theme.XS)
    places = _around(near, w, h, room) + _around(target.box, w, h, room)
    box = least_covering(places or [near.centred(w, h)], obstacles(controls))
    p.rect(box, theme.TEXT, theme.SMALL_RADIUS)
    for line, row in zip(lines, box.inset(theme.S, theme.SNUG).rows(len(lines)), strict=True):
        p.text(line, row, theme.GROUND, theme.SMALL)
    return box
