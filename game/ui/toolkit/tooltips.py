"""A control's tooltip, as near to it as there is free room."""

from collections.abc import Iterable
from math import pi

from game.render import theme
from game.systems.keys import spelled
from game.ui.toolkit.box import Box
from game.ui.toolkit.bubbles import Bubble, bubbles
from game.ui.toolkit.controls import Control
from game.ui.toolkit.free_space import nearest_free, obstacles
from game.ui.toolkit.painter import Painter

_WIDTHS = (380, 760, 220, 140)
_MARGINS = 2 * theme.S + theme.XXS, theme.ROOMY
_NUB = theme.S


def _draw_nub(p: Painter, box: Box, near: Box) -> None:
    """It points at the control, if that is close by."""
    inside = box.inset(theme.ROOMY)
    x, y = max(inside.x, min(near.cx, inside.right)), max(inside.y, min(near.cy, inside.bottom))
    if near.x <= x <= near.right and _NUB / 2 < max(box.y - near.bottom, near.y - box.bottom) < 20:
        p.chip(x, box.y if box.y > near.y else box.bottom, _NUB, pi / 4, theme.TEXT)
    elif near.y <= y <= near.bottom and _NUB / 2 < max(box.x - near.right, near.x - box.right) < 20:
        p.chip(box.x if box.x > near.x else box.right, y, _NUB, pi / 4, theme.TEXT)


def draw_tooltip(p: Painter, tip: str, near: Box, controls: Iterable[Control]) -> list[Box]:
    """`near` is what it is about. Gives its place. With no room anywhere, it is left out."""
    taken = (*obstacles(p, controls), near.inset(-theme.XS))

    def place() -> list[Bubble]:
        forms = bubbles(p, spelled(tip), theme.SMALL, _WIDTHS, _MARGINS)
        forms = [form._replace(box=near.centred(*form.box[2:])) for form in forms]
        room = p.canvas.inset(theme.XS, 1)
        found = nearest_free(forms, near, room, taken, p.text_boxes(), theme.XS)
        return [found] if found else []

    placed = p.kept((tip, p.canvas, taken), place)
    for bubble in placed:
        _draw_nub(p, bubble.box, near)
        p.rect(bubble.box, theme.TEXT, theme.SMALL_RADIUS)
        bubble.write(p, bubble.box.inset(theme.S, 0), theme.GROUND)
    return [bubble.box for bubble in placed]
