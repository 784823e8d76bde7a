"""How a game ended."""

from typing import NamedTuple, Protocol

from game.formats.model.replay import ReplayDoc
from game.library.scores import Record
from game.render import theme
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.over_game import OverGame, StoppedGame
from game.ui.screens.play.replay import ReplayScreen
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog
from game.ui.views.score_table import draw_table

_TICKS_TO_SETTLE = 480
"""For what is still falling behind the dialog."""


class Summary(NamedTuple):
    headline: str
    reason: str
    figures: list[tuple[str, str]]
    """The one that counts comes first."""


class EndedGame(StoppedGame, Protocol):
    key: str
    record: Record | None
    replay: ReplayDoc | None
    ticks_since_end: int

    def animate(self, seconds: float) -> None: ...

    def summary(self) -> Summary: ...

    def choices_after(self) -> list[Answer]: ...

    def shortcuts_after(self) -> dict[str, Shortcut]: ...


class Result(OverGame):
    game: EndedGame

    def __init__(self, game: EndedGame) -> None:
        super().__init__(game)

    def back(self) -> None:
        self.game.close()

    @property
    def _is_settling(self) -> bool:
        return self.game.ticks_since_end < _TICKS_TO_SETTLE

    def update(self, seconds: float) -> None:
        if self._is_settling:
            self.game.animate(seconds)

    def build(self, ui: Ui) -> None:
        p, screen = ui.p, self.game
        headline, reason, (main, *facts) = screen.summary()
        choices = screen.choices_after()
        ui.shortcuts |= screen.shortcuts_after()
        if self._is_settling and ui.on_top:
            ui.animate()
        self.focus = self.focus or choices[0].id
        table = None if screen.tested else self.host.library.scores.value.tables.get(screen.key)
        row, body = dialog(
            ui, headline, theme.DIALOG_XL if table else theme.DIALOG_M, 480
        ).cut_bottom(theme.BUTTON, theme.M)
        left, right = body.cut_left(330 if table else body.w, theme.L)
        column = Stack(left, theme.S)
        best = bool(table and screen.record and table.is_new_best(screen.record))
        p.text(
            "A new best!" if best else reason,
            column.top(theme.TEXT_LINE),
            theme.ACCENT if best else theme.MUTED,
        )
        caption(p, column.top(theme.TITLE_LINE), main[0])
        p.figure(main[1], column.top(theme.TALL), theme.ACCENT, theme.GIANT)
        for (label, value), box in zip(
            facts, column.rest.inset(0, theme.M).grid(2, 2, theme.M), strict=False
        ):
            top, rest = box.cut_top(theme.CAPTION)
            caption(p, top, label)
            p.figure(value, rest._replace(h=theme.ROW), theme.TEXT, theme.FIGURE)
        if table:
            draw_table(p, table, right, screen.record)
        self.buttons(ui, row, *choices)
        if replay := screen.replay:
            place = row._replace(w=theme.BUTTON_M if table else theme.BUTTON)
            button(
                ui,
                place,
                "replay",
                "Replay",
                lambda: self.host.push(ReplayScreen(self.host, replay)),
                "film",
                shortcut="W",
                tip="Watch or share the replay",
            )
