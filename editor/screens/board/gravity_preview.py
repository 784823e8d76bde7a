"""What a board does: fall by fall and phase by phase, and under all gravities."""

from collections import Counter
from functools import partial
from math import ceil, floor
from typing import Any

from editor.model.board.preview import (
    Ending,
    Preview,
    ending_of,
    ending_under,
    preview_of,
    working_rules,
)
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.reactions.reaction import LOCK, TURN
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Clear, Fall, Reacted, Step
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of
from game.jobs.task import Failure, in_turns, in_worker
from game.language import capitalized, joined, listed, sentences, tr, trn, whole
from game.render import theme
from game.render.outlines import matchable
from game.storage.files import explain
from game.text import numbers
from game.text.rules import GRAVITY, gravity_name
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Pending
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
    problem_line,
    segments,
    slider,
    work_bar,
)
from game.ui.views.cells import (
    Frame,
    draw_board_picture,
    draw_entry_mark,
    draw_hidden_rows,
    draw_well,
)
from game.ui.views.chain_view import draw_moment, step_seconds

_VIEWS = {"steps": tr("Step by step"), "all": tr("All gravities")}
_SHORTEST_STEP = 0.25
"""Seconds. A pass that only marks cells takes no time in a game."""
_RESTLESS = tr("The reactions never come to rest. A game cuts them off too.")


def _step_text(step: Step, rules: Rules) -> str:
    if isinstance(step, Clear):
        return trn(
            "Chain step {step}: {count} clear",
            "Chain step {step}: {count} clears",
            step.clears,
            step=step.phase,
        )
    if isinstance(step, Reacted):
        times: Counter[str] = Counter()
        for firing in step.firings:
            times[rules.reactions[firing.reaction].name or tr("A reaction")] += firing.times
        names = listed(
            joined(" ×", (name, whole(n))) if n > 1 else name for name, n in times.items()
        )
        if step.when == LOCK:
            return tr("As the piece lands: {reactions}", reactions=names)
        return tr("After the chain: {reactions}", reactions=names) if step.when == TURN else names
    return tr("Fall of up to {distance}", distance=step.distance) if isinstance(step, Fall) else ""


class GravityPreview(Dialog):
    focus = "moment"
    preview: Preview | None = None
    _work: tuple[str, Pending[Any]] | None = None
    _is_slow = False

    def __init__(self, host: Host, level: LevelDoc) -> None:
        super().__init__(host)
        self.board, self.rules = board_of(level), working_rules(level.rules)
        self._left_out = len(level.rules.reactions) - len(self.rules.reactions)
        self.endings: dict[str, Ending] = {}
        self._linked = matchable(self.board.grid, self.rules)
        self._show(self.rules.gravity)

    def _show(self, gravity: str) -> None:
        self.removed()
        self.gravity, self.view, self.preview = gravity, "steps", None
        self.moment, self.playing = 0.0, False
        self.keep_up()

    def _set_view(self, view: str) -> None:
        self.view = view
        self.keep_up()

    def _next_gravity(self) -> str | None:
        if not self.preview:
            return self.gravity
        missing = (kind for kind in GRAVITIES if kind not in self.endings)
        return next(missing, None) if self.view == "all" else None

    def _take(self, gravity: str, preview: Preview) -> None:
        self.endings[gravity] = ending_of(preview)
        self.preview = preview if gravity == self.gravity else self.preview

    def keep_up(self) -> None:
        """Reactions can take seconds, so they are worked out between frames."""
        if self._work and self._work[1].poll():
            self._work[1].deliver()
            self._work = None
        while not self._work and (gravity := self._next_gravity()):
            self._begin(gravity)

    def _begin(self, gravity: str) -> None:
        given, ui = (self.board, self.rules, gravity), self.host.ui
        if not self.rules.reactions:
            self._take(gravity, preview_of(*given))
        elif self._is_slow and self.preview:  # A worker is quicker, and has little to send back.
            task = in_worker(partial(ending_under, *given))
            keep = partial(self.endings.__setitem__, gravity)
            self._work = gravity, Pending(ui, task, keep, self._fail)
        elif (turns := in_turns(partial(preview_of, *given))).is_done:
            self._take(gravity, turns.result())
        else:
            self._is_slow = True
            self._work = gravity, Pending(ui, turns, partial(self._take, gravity), self._fail)

    def _fail(self, error: Failure) -> None:
        self.view = "steps"
        self.host.warn(tr("The preview failed: {cause}.", cause=explain(error)))

    def removed(self) -> None:
        if self._work:
            self._work[1].task.cancel()
        self._work = None

    @property
    def _steps(self) -> list[Step]:
        return self.preview.chain.steps if self.preview else []

    def _go_to(self, moment: float) -> None:
        self.moment, self.playing = max(0, min(len(self._steps), moment)), False

    def _seek(self, share: float) -> None:
        self._go_to(round(share * len(self._steps), 3))

    def _play(self) -> None:
        self.playing = not self.playing
        if self.moment >= len(self._steps):
            self.moment = 0

    def update(self, seconds: float) -> None:
        steps = self._steps
        self.playing &= self.moment < len(steps)
        if self.playing:
            length = step_seconds(steps[int(self.moment)]) or _SHORTEST_STEP
            self.moment = min(len(steps), self.moment + seconds / length)

    def build(self, ui: Ui) -> None:
        if self.playing:
            ui.animate()
        top, body = dialog(ui, tr("Gravity preview"), theme.DIALOG_FULL, 680).cut_top(
            theme.CONTROL, theme.M
        )
        segments(ui, top._replace(w=400), "view", _VIEWS, self.view, self._set_view)
        if self._left_out:
            text = trn(
                "Left out because of errors: {count} reaction",
                "Left out because of errors: {count} reactions",
                self._left_out,
            )
            problem_line(ui.p, top.cut_left(400, theme.L)[1], text, is_error=False)
        if self.view == "all":
            self._build_all(ui, body)
            return
        ui.p.text(capitalized(gravity_name(self.gravity)), top, theme.ACCENT, align=RIGHT)
        if self.preview:
            self._build_steps(ui, body, self.preview)
        else:
            _build_waiting(ui, body.centred(theme.FIELD_XL, theme.ITEM))

    def _build_all(self, ui: Ui, body: Box) -> None:
        p, grid = ui.p, self.board.grid
        boards = self.board, *(ending.board for ending in self.endings.values())
        rows = min(grid.height, max(grid.top(board.solid) for board in boards) + 1)
        boxes = body.grid(4, ceil(len(GRAVITIES) / 4), theme.S)
        for kind, box in zip(GRAVITIES, boxes, strict=False):
            (name, sentence, _), is_own = GRAVITY[kind], kind == self.rules.gravity
            card(ui, box, f"gravity:{kind}", partial(self._show, kind), is_own, sentence)
            column = Stack(box.inset(theme.S), theme.XS)
            p.text(name, column.top(theme.TEXT_LINE), align=CENTRE, bold=True)
            if ending := self.endings.get(kind):
                color = theme.ACCENT if ending.scores else theme.MUTED
                p.text(ending.summary, column.bottom(theme.CAPTION), color, theme.SMALL, CENTRE)
                draw_board_picture(p, ending.board, kind, column.rest, rows, self._linked)
            elif self._work and self._work[0] == kind:
                _build_waiting(ui, column.rest.centred(theme.FIELD_L, theme.ITEM))

    def _build_steps(self, ui: Ui, body: Box, preview: Preview) -> None:
        p, chain, scores = ui.p, preview.chain, preview.scores
        steps, rows = chain.steps, min(self.board.grid.height, preview.rows + 1)
        side, main = body.cut_right(330, theme.L)
        controls, area = main.cut_bottom(theme.BAR, theme.M)
        frame = Frame.fitting(
            p, area.inset(theme.WALL), self.board.grid.width, rows, theme.CELL_XXL
        )
        draw_well(p, frame, self.board.grid.width, rows)
        draw_hidden_rows(p, frame, self.board.grid, self.rules.hidden_rows, rows)
        if rows == self.board.grid.height:
            draw_entry_mark(p, frame, self.board.grid, self.rules.entry_at)
        draw_moment(p, chain, self.gravity, frame, self.moment, self._linked)
        if not steps:
            why = (
                tr("This board is at rest, and nothing in it clears or reacts.")
                if self.rules.reactions
                else tr("This board is at rest, and nothing in it clears.")
                if self.rules.falls_after_lock
                else tr("Things fall only after a clear here, and this board has none.")
            )
            empty_state(
                p,
                side,
                sentences(
                    why, tr("Stamp a piece where a player might put it, to see what follows.")
                ),
            )
            return
        row = Stack(controls, theme.S)
        back = partial(self._go_to, ceil(self.moment) - 1)
        on = partial(self._go_to, floor(self.moment) + 1)
        icon = "pause" if self.playing else "play"
        for command in (
            Command("step-back", tr("Step back"), back, "left", ","),
            Command(
                "play-or-pause",
                tr("Play or pause"),
                self._play,
                icon,
                shortcut="Space",
                primary=True,
            ),
            Command("step-on", tr("Step on"), on, "right", "."),
        ):
            command_button(ui, row.left(theme.BUTTON), command)
        slider(ui, row.rest, "moment", self.moment / len(steps), self._seek, 1 / len(steps))
        column = Stack(side, theme.XS)
        caption(p, column.top(theme.CAPTION), tr("Score so far"))
        p.figure(
            numbers.number(scores[ceil(self.moment)]),
            column.top(theme.TALL),
            theme.ACCENT,
            theme.BANNER,
        )
        if chain.is_restless:
            problem_line(p, column.top(theme.lines(2)), _RESTLESS, is_error=False)

        def draw(index: int, box: Box) -> None:
            step, line = steps[index], box.inset(theme.ROOMY, 0)
            if isinstance(step, Clear) or scores[index + 1] != scores[index]:
                score = numbers.number(scores[index + 1], 9)
                p.text(score, line, theme.ACCENT, theme.SMALL, RIGHT)
                line = line.cut_right(p.width_of(score, theme.SMALL), theme.S)[1]
            color = theme.GOLD if isinstance(step, Reacted) else theme.TEXT
            color = theme.MUTED if isinstance(step, Fall) else color
            p.text(_step_text(step, self.rules), line, color, theme.SMALL)

        ItemList(
            "steps",
            len(steps),
            ceil(self.moment) - 1,
            lambda n: self._go_to(n + 1),
            draw,
            theme.ROW,
        ).build(ui, column.rest)


def _build_waiting(ui: Ui, box: Box) -> None:
    text, bar = box.rows(2)
    ui.p.text(tr("Working it out…"), text, theme.MUTED, theme.SMALL, CENTRE)
    work_bar(ui, bar, None)
