"""The buttons at the right end of an editor's bar, as wide as their language needs."""

from typing import Any, NamedTuple

from editor.model.history import History
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button

_LEAST_NAMED = 88


def room_for(p: Painter, label: str) -> float:
    """With an icon beside it."""
    return p.width_of(label, bold=True) + theme.TALL


def undo_commands(history: History[Any, Any], undo: Do, redo: Do) -> tuple[Command, Command]:
    back = Command("undo", tr("Undo"), None, "undo", "Ctrl+Z")
    on = Command("redo", tr("Redo"), None, "redo", "Ctrl+Y")
    if edit := history.undo_label:
        # Translators: {edit} is the name of a tool, a command or a field.
        back = back._replace(do=undo, tip=tr("Undo: {edit}", edit=edit))
    if edit := history.redo_label:
        on = on._replace(do=redo, tip=tr("Redo: {edit}", edit=edit))
    return back, on


class BarActions(NamedTuple):
    undo: Command
    redo: Command
    save: Command
    share: Command
    host: Command | None
    play: Command

    def _widths(self, p: Painter, room: float, is_roomy: bool) -> dict[str, float]:
        """While they do not fit, one after another shows only its icon."""
        widths = {one.id: max(_LEAST_NAMED, room_for(p, one.label)) for one in self if one}
        if not is_roomy:
            widths[self.undo.id] = widths[self.redo.id] = theme.BAR
        for command in filter(None, (self.save, self.host, self.share)):
            if sum(widths.values()) + (len(widths) + 2) * theme.XS > room:
                widths[command.id] = theme.BUTTON
        return widths

    def build(self, ui: Ui, box: Box, needed: float, is_roomy: bool, is_unsaved: bool) -> Box:
        """Gives the room on their left, where `needed` is wanted."""
        widths, bar = self._widths(ui.p, box.w - needed, is_roomy), Stack(box, theme.XS)
        slots = {}
        for command in filter(None, reversed(self)):
            slots[command.id] = bar.right(widths[command.id])
            if command is self.save:
                bar.right(theme.XS)
        for command in filter(None, self):
            command_button(ui, slots[command.id], command)
        ui.shortcuts["Ctrl+Shift+Z"] = ui.shortcuts["Ctrl+Y"]
        if is_unsaved:
            save = slots[self.save.id]
            dot = Box(save.right - theme.ROOMY, save.y + theme.SNUG, theme.SNUG, theme.SNUG)
            ui.p.rect(dot, theme.WARNING, theme.ROUND)
        return bar.rest
