"""Short messages that pass by themselves, shown where they hide no control."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control
from game.ui.toolkit.free_space import Obstacle, least_covering, obstacles
from game.ui.toolkit.painter import Painter

_SHAPES = ((820, 3), (420, 6), (228, 12))
"""Pairs of a width and a most number of lines. The last fits a sidebar."""
_MARGINS = theme.TALL + theme.M
_ACROSS = (0.5, 1, 0, 0.75, 0.25, 0.625, 0.375)
"""The shares of the free width that may lie on its left."""
_OF_NOTICE = 1e6
"""The cost of hiding another."""


class Notice(NamedTuple):
    text: str
    bad: bool
    until: float


class _Placed(NamedTuple):
    box: Box
    lines: tuple[str, ...]


def _place(p: Painter, text: str, in_the_way: Sequence[Obstacle], at_top: bool) -> _Placed:
    """As wide, as near to its edge of the screen and as central as there is room for."""
    room, lines_in = p.canvas.inset(theme.M, theme.S), {}
    for lines in dict.fromkeys(p.lines_of(text, wide, theme.BODY, most) for wide, most in _SHAPES):
        w, h = max(map(p.width_of, lines)) + _MARGINS, len(lines) * theme.TEXT_LINE + theme.M
        for step in range(0, max(1, int(room.h - h)), theme.ROOMY):
            y = room.y + step if at_top else room.bottom - h - step
            for share in _ACROSS:
                lines_in[Box(room.x + (room.w - w) * share, y, w, h)] = lines
    box = least_covering(list(lines_in), in_the_way)
    return _Placed(box, lines_in[box])


def draw_notices(
    p: Painter, notices: Sequence[Notice], controls: Iterable[Control], at_top: bool
) -> list[Box]:
    """Gives their places, which stay as they are until the controls move."""
    if not notices:
        return []
    of_controls = obstacles(controls)

    def place_all() -> list[_Placed]:
        placed: list[_Placed] = []
        in_the_way = of_controls + obstacles((), p.text_boxes())
        for notice in notices:
            placed.append(_place(p, notice.text, in_the_way, at_top))
            in_the_way.insert(0, (placed[-1].box.inset(-theme.XS), _OF_NOTICE))
        return placed

    texts = tuple(notice.text for notice in notices)
    placed = p.kept((texts, p.canvas, at_top, *of_controls), place_all)
    for notice, (box, lines) in zip(notices, placed, strict=True):
        color = theme.WARNING if notice.bad else theme.ACCENT
        p.rect(box, theme.RAISED, theme.RADIUS)
        p.rect(box, color, theme.RADIUS, 1)
        sign, rest = box.inset(0, theme.S).cut_left(theme.TALL)
        p.icon("warning" if notice.bad else "tick", sign.cx, sign.cy, color)
        for line, row in zip(lines, rest.rows(len(lines)), strict=True):
            p.text(line, row)
    return [one.box for one in placed]
