"""How a game ended."""

from game.render import theme
from game.ui.box import Stack
from game.ui.screens.pause import OverGame
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.scores import draw_table
from game.ui.ui import Ui
from game.ui.widgets import button, caption, dialog

_TICKS_TO_SETTLE = 480
"""For what is still falling behind the dialog."""


class Result(OverGame):
    def back(self) -> None:
        self.play.close()

    @property
    def _is_settling(self) -> bool:
        return self.play.ticks_since_end < _TICKS_TO_SETTLE

    def update(self, seconds: float) -> None:
        if self._is_settling:
            self.play.animate(seconds)

    def build(self, ui: Ui) -> None:
        p, screen = ui.p, self.play
        headline, reason, (main, *facts) = screen.summary()
        choices = screen.choices_after()
        ui.shortcuts |= screen.shortcuts_after()
        if self._is_settling and ui.on_top:
            ui.animate()
        self.focus = self.focus or next(iter(choices))
        table = None if screen.tested else self.app.library.scores.value.tables.get(screen.key)
        row, body = dialog(ui, headline, 900 if table else 560, 480).cut_bottom(44, theme.M)
        left, right = body.cut_left(330 if table else body.w, theme.L)
        column = Stack(left, theme.S)
        best = bool(table and len(table.records) > 1 and table.records[0] == screen.record)
        p.text(
            "A new best!" if best else reason, column.top(24), theme.ACCENT if best else theme.MUTED
        )
        caption(p, column.top(26), main[0])
        p.figure(main[1], column.top(50), theme.ACCENT, 52)
        for (label, value), box in zip(
            facts, column.rest.inset(0, 20).grid(2, 2, 16), strict=False
        ):
            top, rest = box.cut_top(22)
            caption(p, top, label)
            p.figure(value, rest._replace(h=34), theme.TEXT, 26)
        if table:
            draw_table(p, table, right, screen.record)
        self.buttons(ui, row, choices)
        if replay := screen.replay:
            place = row._replace(w=150 if table else 44)
            button(
                ui,
                place,
                "Replay",
                lambda: self.app.push(ReplayScreen(self.app, replay)),
                "film",
                shortcut="W",
                tip="Watch or share the replay",
            )
