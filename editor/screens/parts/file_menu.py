"""The list of commands that drops from a button of the bar."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.systems.key_labels import chord_label
from game.systems.keys import spelled
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command, Control, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import remark


class FileMenu(Dialog):
    def __init__(self, host: Host, under: Box, commands: Sequence[Command]) -> None:
        super().__init__(host)
        self._under, self._commands = under, commands
        self.focus = commands[0].id

    def build(self, ui: Ui) -> None:
        p, count = ui.p, len(self._commands)
        ui.add(Control("close", p.canvas, self.close, focusable=False))
        height = count * theme.BAR + 2 * theme.S
        panel = Box(self._under.x, self._under.bottom + theme.XS, theme.SIDEBAR, height)
        if panel.right > p.canvas.right:
            panel = panel._replace(x=self._under.right - panel.w)
        if panel.bottom > p.canvas.bottom:
            panel = panel._replace(y=self._under.y - theme.XS - height)
        p.rect(panel, theme.RAISED, theme.RADIUS)
        p.rect(panel, theme.LINE, theme.RADIUS, 1)
        for command, row in zip(self._commands, panel.inset(theme.S).rows(count), strict=True):
            if ui.hovered(command.id):
                p.rect(row, theme.HOVER, theme.SMALL_RADIUS)
            sign, text = row.cut_right(theme.S)[1].cut_left(theme.BAR)
            p.icon(command.icon, sign.cx, sign.cy, theme.ACCENT, theme.ICON)
            chord = spelled(chord_label(command.shortcut))
            p.text(command.label, remark(p, text, chord), size=theme.LABEL)
            do = partial(self.answer, command.do)
            ui.add(Control(command.id, row, do))
            if command.shortcut:
                ui.shortcuts[command.shortcut] = Shortcut(command.label, do)
