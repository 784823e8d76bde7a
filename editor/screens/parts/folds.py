"""Which tabs show all their tools. The others show the few that most designs need."""

from collections.abc import Iterable
from functools import partial

from editor.model.edit_session import Tab
from game.language import tr
from game.render import theme
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

_FOLDED_AWAY = {
    Tab.SHAPES: tr("Mirroring, several colours in a shape, how it turns and how often it comes"),
    Tab.BOARD: tr("Lines, selecting, zooming, and cells that never fall"),
    Tab.RULES: tr("Timing, garbage, scoring, stages and every other rule"),
    Tab.GOAL: tr("Which cells count, limits, medals, playtests and making puzzles"),
}


class Folds:
    open_at_first = False
    """For a tab whose fold has never been touched."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._revealed: set[Tab] = set()

    def is_open(self, tab: Tab) -> bool:
        """A tab without a fold of its own goes with the others."""
        if tab not in _FOLDED_AWAY:
            return any(map(self.is_open, _FOLDED_AWAY))
        return tab in self._revealed or self._host.settings.more_tools.get(tab, self.open_at_first)

    def reveal(self, tab: Tab) -> None:
        """Until this editor is closed, since the designer did not ask for it."""
        self._revealed.add(tab)

    def _set(self, tab: Tab, is_open: bool) -> None:
        self._revealed.discard(tab)
        self._host.library.settings.change(
            lambda old: old.changed(more_tools=old.more_tools | {tab.value: is_open})
        )

    def build_beside(self, ui: Ui, footer: Box, tab: Tab) -> Box:
        """Gives what is left of the footer."""
        if tab not in _FOLDED_AWAY:
            return footer
        place, footer = footer.cut_right(theme.FIELD_M, theme.S)
        is_open = self.is_open(tab)
        label, tip = (tr("Fewer tools"), "") if is_open else (tr("More tools"), _FOLDED_AWAY[tab])
        switch = partial(self._set, tab, not is_open)
        button(ui, place, "more-tools", label, switch, "sliders", shortcut="F4", tip=tip)
        return footer


def keys_only(ui: Ui, commands: Iterable[Command]) -> None:
    """The keys of commands work while their buttons are folded away."""
    for command in commands:
        if command.shortcut:
            ui.shortcuts[command.shortcut] = Shortcut(command.label, command.do)
