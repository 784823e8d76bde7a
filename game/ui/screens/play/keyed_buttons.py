"""Buttons that show their keys."""

from collections.abc import Sequence

from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.keycaps import draw_keycaps
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button

_FOR_A_KEY = theme.SNUG + theme.TEXT_LINE


def _boxes(p: Painter, row: Box, commands: Sequence[Command]) -> list[Box]:
    """Of one width, unless a long label would then reach its key."""
    boxes = row.columns(len(commands), theme.S)
    needs = [p.width_of(one.label, theme.SMALL) + 2 * _FOR_A_KEY for one in commands]
    spare = sum(box.w for box in boxes) - sum(needs)
    if max(needs) <= boxes[0].w or spare < 0:
        return boxes
    stack = Stack(row, theme.S)
    return [stack.left(need + spare / len(needs)) for need in needs]


def keyed_row(ui: Ui, row: Box, commands: Sequence[Command], restart_key: str) -> None:
    """Restart's key is a binding, and so no shortcut. A small button's key replaces its icon, and
    is left out where the label leaves it no room."""
    p = ui.p
    for command, box in zip(commands, _boxes(p, row, commands), strict=True):
        key = restart_key if command.id == "restart" else command.shortcut
        is_small = box.w < theme.BUTTON_L
        command_button(ui, box, command._replace(icon="") if key and is_small else command)
        place = box.inset(theme.SNUG, 0).cut_right(theme.TEXT_LINE if is_small else box.w / 4)[0]
        is_tight = p.width_of(command.label, theme.SMALL) + 2 * _FOR_A_KEY > box.w + theme.XS
        if key and command.do and not (is_small and (key[2:] or is_tight)):
            draw_keycaps(p, place.centred(place.w, theme.CAPTION), [key], RIGHT)
