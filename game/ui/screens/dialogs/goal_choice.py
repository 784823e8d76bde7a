"""Choosing a kind of goal."""

from collections.abc import Callable, Container
from functools import partial
from math import ceil

from game.engine.rules.goals import GOALS, GoalKind
from game.language import tr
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
        hidden: Container[str] = (),
        title: str = tr("What wins?"),
    ) -> None:
        super().__init__(host)
        self._shown = [kind for kind in GOALS if kind == chosen or kind not in hidden]
        self._kinds, self._title = [kind for kind in self._shown if suits(GOALS[kind])], title
        self._chosen, self._choose = chosen, choose
        self.focus = f"goal:{chosen if chosen in self._kinds else self._kinds[0]}"

    def build(self, ui: Ui) -> None:
        rows = ceil(len(self._shown) / _COLUMNS)
        body = dialog(ui, self._title, theme.DIALOG_XL, 90 + rows * (theme.ITEM + theme.M))
        for kind, box in zip(self._shown, body.grid(_COLUMNS, rows, theme.S), strict=False):
            do = partial(self.answer, partial(self._choose, kind))
            # Those that do not suit keep their places, so that the others are where they were.
            if suits := kind in self._kinds:
                card(ui, box, f"goal:{kind}", do, kind == self._chosen)
            label, about = box.inset(theme.M, theme.ROOMY).rows(2)
            ui.p.text(GOAL[kind].label, label, theme.TEXT if suits else theme.LINE, bold=True)
            ui.p.text(GOAL[kind].about, about, theme.MUTED if suits else theme.LINE, theme.SMALL)
