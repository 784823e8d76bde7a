"""Short messages that pass by themselves."""

from collections.abc import Sequence
from typing import NamedTuple

from game.render import theme
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import Painter


class Notice(NamedTuple):
    text: str
    bad: bool
    until: float


def draw_notices(p: Painter, notices: Sequence[Notice], at_top: bool) -> None:
    column = Stack(p.canvas.inset(0, theme.S if at_top else 64), theme.S)
    for text, bad, _ in reversed(notices):
        lines = p.lines_of(text, 820, theme.BODY, 3)
        w, h = max(p.width_of(line) for line in lines) + 68, len(lines) * 24 + 20
        box = (column.top(h) if at_top else column.bottom(h)).centred(w, h)
        color = theme.WARNING if bad else theme.ACCENT
        p.rect(box, theme.RAISED, theme.RADIUS)
        p.rect(box, color, theme.RADIUS, 1)
        p.icon("warning" if bad else "tick", box.x + 26, box.cy, color)
        for line, row in zip(
            lines, box.inset(0, theme.S).cut_left(theme.TALL)[1].rows(len(lines)), strict=True
        ):
            p.text(line, row)
