"""Who to play against."""

from collections.abc import Callable
from functools import partial

from game.library.bindings import ACTION_NAMES
from game.render import theme
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog

OPPONENTS = {
    "easy": "Easy bot",
    "medium": "Medium bot",
    "hard": "Hard bot",
    "person": "Two players",
}


class ChooseOpponent(Dialog):
    def __init__(self, host: Host, start: Callable[[str], object]) -> None:
        super().__init__(host)
        self._start = start
        self._last = host.library.settings.value.opponent
        self.focus = self._last

    def _choose(self, who: str) -> None:
        self.host.library.settings.update(lambda settings: settings.changed(opponent=who))
        self.answer(partial(self._start, who))

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(dialog(ui, "Versus", theme.DIALOG_L, 400), theme.L)
        for (who, label), box in zip(
            OPPONENTS.items(), column.top(theme.ITEM).columns(4, theme.S), strict=True
        ):
            button(ui, box, who, label, partial(self._choose, who), primary=who == self._last)
        actions = ("left", "right", "down", "drop", "cw", "ccw", "hold")
        heading, *rows = (row.columns(3) for row in column.rest.rows(len(actions) + 1))
        for text, box in zip(("On one keyboard", "Player 1", "Player 2"), heading, strict=True):
            caption(p, box, text)
        for action, (first, *seats) in zip(actions, rows, strict=True):
            p.text(ACTION_NAMES[action], first, theme.MUTED, theme.SMALL)
            for seat, box in zip(("first", "second"), seats, strict=True):
                p.text(self.host.devices.keys_for(seat, action), box, size=theme.SMALL)
