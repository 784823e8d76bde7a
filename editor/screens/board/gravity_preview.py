"""What a board does: fall by fall and phase by phase, and under all gravities."""

from dataclasses import replace
from functools import partial
from math import ceil, floor

from game.engine.rules import scoring
from game.engine.rules.chain import resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear, Fall
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of
from game.formats.model.rules import to_rules
from game.render import theme
from game.render.outlines import matchable
from game.text import numbers
from game.text.rules import GRAVITY, gravity_name
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    caption,
    card,
    command_button,
    dialog,
    empty_state,
    segments,
    slider,
)
from game.ui.views.cells import Frame, draw_board_picture, draw_hidden_rows, draw_well
from game.ui.views.chain_view import draw_moment, step_seconds

_VIEWS = {"steps": "Step by step", "all": "All gravities"}


def _summary(chain: Chain, rules: Rules) -> str:
    if not chain.clears:
        return "Falls, no clear" if chain.steps else "Nothing moves"
    points = numbers.number(scoring.points_alone(chain, rules)[-1], 9)
    return f"{numbers.counted(len(chain.clears), 'phase')}, {points}"


class GravityPreview(Dialog):
    focus = "moment"

    def __init__(self, host: Host, level: LevelDoc) -> None:
        super().__init__(host)
        self.board, rules = board_of(level), to_rules(level.rules)
        self.chains = {
            kind: resolve(self.board, replace(rules, gravity=kind)) for kind in GRAVITIES
        }
        self.own, self.rules = rules.gravity, rules
        self._linked = matchable(self.board.grid, rules)
        self._show(self.own)

    def _show(self, gravity: str) -> None:
        self.gravity, self.view = gravity, "steps"
        self.moment, self.playing = 0.0, False

    def _go_to(self, moment: float) -> None:
        self.moment, self.playing = max(0, min(len(self.chains[self.gravity].steps), moment)), False

    def _seek(self, share: float) -> None:
        self._go_to(round(share * len(self.chains[self.gravity].steps), 3))

    def _play(self) -> None:
        self.playing = not self.playing
        if self.moment >= len(self.chains[self.gravity].steps):
            self.moment = 0

    def update(self, seconds: float) -> None:
        steps = self.chains[self.gravity].steps
        self.playing &= self.moment < len(steps)
        if self.playing:
            self.moment = min(
                len(steps), self.moment + seconds / step_seconds(steps[int(self.moment)])
            )

    def build(self, ui: Ui) -> None:
        if self.playing:
            ui.animate()
        top, body = dialog(ui, "Gravity preview", theme.DIALOG_FULL, 680).cut_top(
            theme.CONTROL, theme.M
        )
        show = partial(setattr, self, "view")
        segments(ui, top._replace(w=400), "view", _VIEWS, self.view, show)
        rows = min(self.board.grid.height, self.board.grid.top(self.board.solid) + 1)
        if self.view == "all":
            self._build_all(ui, body, rows)
        else:
            ui.p.text(gravity_name(self.gravity).capitalize(), top, theme.ACCENT, align=RIGHT)
            self._build_steps(ui, body, rows)

    def _build_all(self, ui: Ui, body: Box, rows: int) -> None:
        p = ui.p
        for (kind, chain), box in zip(
            self.chains.items(), body.grid(4, ceil(len(self.chains) / 4), theme.S), strict=False
        ):
            name, sentence = GRAVITY[kind]
            card(ui, box, f"gravity:{kind}", partial(self._show, kind), kind == self.own, sentence)
            column = Stack(box.inset(theme.S), theme.XS)
            p.text(name, column.top(theme.TEXT_LINE), align=CENTRE, bold=True)
            color = theme.ACCENT if chain.clears else theme.MUTED
            p.text(
                _summary(chain, self.rules),
                column.bottom(theme.CAPTION),
                color,
                theme.SMALL,
                CENTRE,
            )
            draw_board_picture(p, chain.board, kind, column.rest, rows, self._linked)

    def _build_steps(self, ui: Ui, body: Box, rows: int) -> None:
        p, chain = ui.p, self.chains[self.gravity]
        steps = chain.steps
        side, main = body.cut_right(330, theme.L)
        controls, area = main.cut_bottom(theme.BAR, theme.M)
        frame = Frame.fitting(
            p, area.inset(theme.WALL), self.board.grid.width, rows, theme.CELL_XXL
        )
        draw_well(p, frame, self.board.grid.width, rows)
        draw_hidden_rows(p, frame, self.board.grid, self.rules.hidden_rows, rows)
        draw_moment(p, chain, self.gravity, frame, self.moment, self._linked)
        if not steps:
            why = (
                "This board is at rest, and nothing in it clears."
                if self.rules.falls_after_lock
                else "Things fall only after a clear here, and this board has none."
            )
            empty_state(
                p, side, f"{why} Stamp a piece where a player might put it, to see what follows."
            )
            return
        row = Stack(controls, theme.S)
        back = partial(self._go_to, ceil(self.moment) - 1)
        on = partial(self._go_to, floor(self.moment) + 1)
        icon = "pause" if self.playing else "play"
        for command in (
            Command("step-back", "Step back", back, "left", ","),
            Command("play-or-pause", "Play or pause", self._play, icon, "Space", primary=True),
            Command("step-on", "Step on", on, "right", "."),
        ):
            command_button(ui, row.left(theme.BUTTON), command)
        slider(ui, row.rest, "moment", self.moment / len(steps), self._seek, 1 / len(steps))
        points = scoring.points_alone(chain, self.rules)
        shown = (
            points[step.phase - 1] for step in steps[: ceil(self.moment)] if isinstance(step, Clear)
        )
        column = Stack(side, theme.XS)
        caption(p, column.top(theme.CAPTION), "Score so far")
        p.figure(
            numbers.number(max(shown, default=0)),
            column.top(theme.TALL),
            theme.ACCENT,
            theme.BANNER,
        )

        def draw(index: int, box: Box) -> None:
            step, line = steps[index], box.inset(theme.ROOMY, 0)
            if isinstance(step, Clear):
                p.text(
                    f"Phase {step.phase}: {numbers.counted(step.clears, 'clear')}",
                    line,
                    size=theme.SMALL,
                )
                p.text(
                    numbers.number(points[step.phase - 1], 9),
                    line,
                    theme.ACCENT,
                    theme.SMALL,
                    RIGHT,
                )
            elif isinstance(step, Fall):
                p.text(f"Fall of up to {step.distance}", line, theme.MUTED, theme.SMALL)

        ItemList(
            "steps",
            len(steps),
            ceil(self.moment) - 1,
            lambda n: self._go_to(n + 1),
            draw,
            theme.ROW,
        ).build(ui, column.rest)
