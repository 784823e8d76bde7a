"""Short messages that pass by themselves, shown where they hide no control, well or logo."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.bubbles import Bubble, bubbles
from game.ui.toolkit.controls import Control
from game.ui.toolkit.free_space import nearest_free, obstacles
from game.ui.toolkit.painter import Painter

_WIDTHS = (820, 420, 228, 150)
_MARGINS = theme.BUTTON + theme.M, theme.M
_MOST_GIVEN_UP = 3
_DETOUR = 600
_TALLEST = 0.5
"""Its height over its width. It covers something rather than become a column."""


class Notice(NamedTuple):
    text: str
    bad: bool
    until: float
    since: float


def _place(
    p: Painter, text: str, taken: Sequence[Box], floating: Sequence[Box], at_top: bool
) -> Bubble:
    """As wide, as near to its edge of the screen and as central as there is room for."""
    canvas, texts = p.canvas, p.text_boxes()
    edge = (canvas.cut_top if at_top else canvas.cut_bottom)(theme.M)[0].centred(0, theme.M)
    forms: list[Bubble] = []
    for form in bubbles(p, text, theme.BODY, _WIDTHS, _MARGINS):
        if forms and form.box.h > form.box.w * _TALLEST:
            continue
        y = edge.bottom if at_top else edge.y - form.box.h
        forms.append(form._replace(box=form.box._replace(x=edge.x - form.box.w / 2, y=y)))
    # It must be read. On a screen with no room at all, it takes a corner of the largest thing.
    by_size = sorted(taken, key=lambda box: box.w * box.h)
    for given_up in range(_MOST_GIVEN_UP + 1):
        in_the_way = (*by_size[: len(by_size) - given_up], *floating)
        for room in (canvas.inset(theme.S), canvas.inset(theme.XS, 1)):
            if found := nearest_free(forms, edge, room, in_the_way, texts, _DETOUR):
                return found
    return forms[0]


def draw_notices(
    p: Painter, notices: Sequence[Notice], controls: Iterable[Control], at_top: bool
) -> list[Box]:
    """Gives their places, which stay as they are until the controls move."""
    if not notices:
        return []
    taken = obstacles(p, controls)

    def place_all() -> list[Bubble]:
        placed: list[Bubble] = []
        for notice in notices:
            placed.append(_place(p, notice.text, taken, [one.box for one in placed], at_top))
        return placed

    texts = tuple(notice.text for notice in notices)
    placed = p.kept((texts, p.canvas, at_top, taken), place_all)
    for notice, bubble in zip(notices, placed, strict=True):
        box, color = bubble.box, theme.WARNING if notice.bad else theme.ACCENT
        p.rect(box, theme.mixed(theme.PANEL, color, 0.14), theme.RADIUS)
        p.rect(box, color, theme.RADIUS, 1)
        sign, rest = box.cut_left(theme.BUTTON)
        p.icon("warning" if notice.bad else "tick", sign.cx, sign.cy, color, theme.ICON)
        bubble.write(p, rest, theme.TEXT)
    return [bubble.box for bubble in placed]
