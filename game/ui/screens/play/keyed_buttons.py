"""Buttons that show their keys."""

from collections.abc import Sequence

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command
from game.ui.toolkit.keycaps import draw_keycaps
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button


def keyed_row(ui: Ui, row: Box, commands: Sequence[Command], restart_key: str) -> None:
    """Restart's key is a binding, and so no shortcut. A small button's key replaces its icon."""
    for command, box in zip(commands, row.columns(len(commands), theme.S), strict=True):
        key = restart_key if command.id == "restart" else command.shortcut
        is_small = box.w < theme.BUTTON_L
        command_button(ui, box, command._replace(icon="") if key and is_small else command)
        place = box.inset(theme.SNUG, 0).cut_right(theme.TEXT_LINE if is_small else box.w / 4)[0]
        if key and command.do and not (is_small and key[2:]):
            draw_keycaps(ui.p, place.centred(place.w, theme.CAPTION), [key], RIGHT)
