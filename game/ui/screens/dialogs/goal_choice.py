"""Choosing a kind of goal."""

from collections.abc import Callable
from functools import partial
from math import ceil

from game.engine.rules.goals import GOALS, GoalKind
from game.render import theme
from game.text.goals import GOAL
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card, dialog

_COLUMNS = 3


class GoalChoice(Dialog):
    def __init__(
        self,
        host: Host,
        chosen: str,
        suits: Callable[[GoalKind], bool],
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(host)
        self._kinds = [kind for kind, traits in GOALS.items() if suits(traits)]
        self._chosen, self._choose = chosen, choose
        self.focus = f"goal:{chosen if chosen in self._kinds else self._kinds[0]}"

    def build(self, ui: Ui) -> None:
        rows = ceil(len(GOALS) / _COLUMNS)
        body = dialog(ui, "What wins?", theme.DIALOG_XL, 90 + rows * (theme.ITEM + theme.M))
        for kind, box in zip(GOALS, body.grid(_COLUMNS, rows, theme.S), strict=False):
            do = partial(self.answer, partial(self._choose, kind))
            # Those that do not suit keep their places, so that the others are where they were.
            if suits := kind in self._kinds:
                card(ui, box, f"goal:{kind}", do, kind == self._chosen)
            label, about = box.inset(theme.M, theme.ROOMY).rows(2)
            ui.p.text(GOAL[kind].label, label, theme.TEXT if suits else theme.LINE, bold=True)
            ui.p.text(GOAL[kind].about, about, theme.MUTED if suits else theme.LINE, theme.SMALL)
