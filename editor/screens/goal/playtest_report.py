"""Whether a set is fair, which shapes hurt most, and what to do about it."""

from collections.abc import Callable
from functools import partial

from editor.model.shapes.set_edits import reweighted
from editor.screens.goal.playtest_charts import draw_figures, draw_harm, draw_lengths
from editor.screens.parts.part import Part
from game.jobs.fairness import FairnessRun
from game.render import theme
from game.render.outlines import shape_picture
from game.search.playtest.fairness import Fairness, ShapeWeights, TrialResults
from game.search.playtest.trials import Loss, without_fall_speed
from game.text import playtests
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.play.playback_screen import PlaybackScreen
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_button, dialog, work_bar

_COLORS = {
    Fairness.GENTLER: theme.ACCENT,
    Fairness.ALIKE: theme.ACCENT,
    Fairness.HARSHER: theme.WARNING,
    Fairness.FAR_HARSHER: theme.ERROR,
    Fairness.UNPLAYABLE: theme.ERROR,
    Fairness.UNCOMPARED: theme.TEXT,
}
_METHOD = "The bot errs as a person does: it misjudges, misdrops, and does not think ahead."


class PlaytestReport(Dialog):
    focus = "done"
    selected = -1

    def __init__(
        self,
        host: Host,
        run: FairnessRun,
        last: TrialResults | None,
        apply: Callable[[ShapeWeights], object],
    ) -> None:
        super().__init__(host)
        self.run, self._last, self._apply = run, last, apply
        level = run.level
        self._shapes = {
            shape.name: (shape, part.rules.specials)
            for part in level.parts
            for shape in part.shapes
        }

    def keep_up(self) -> None:
        if self.run.done:
            return
        self.run.poll()
        if self.run.failure:
            self.close()
            self.host.warn(f"The playtest failed: {self.run.failure}.")
        elif self.run.done:
            self.host.ui.animate()

    def removed(self) -> None:
        self.run.cancel()

    def _watch(self, loss: Loss) -> None:
        level = without_fall_speed(self.run.level)
        self.host.push(
            PlaybackScreen(self.host, "A lost game", level, loss.recording, start=loss.last_stretch)
        )

    def build(self, ui: Ui) -> None:
        p, run = ui.p, self.run
        page = Stack(dialog(ui, "Playtest", theme.DIALOG_FULL, 672), theme.M)
        self._draw_verdict(p, page.top(80))
        row = page.bottom(theme.BUTTON)
        side, main = page.rest.cut_right(400, theme.L)
        columns = {"This set": run.own}
        others = {
            "Tetrominoes": run.yardstick,
            "Last run": self._last,
            "Suggested": run.suggestion.results if run.suggestion else None,
        }
        columns |= {name: results for name, results in others.items() if results}
        below = draw_figures(p, main, columns)
        draw_lengths(p, below, run.own, run.yardstick, len(run.seeds))
        self._build_shapes(ui, side)
        self._build_buttons(ui, Stack(row, theme.S))

    def _draw_verdict(self, p: Painter, box: Box) -> None:
        run = self.run
        title, color, text = "Playing…", theme.MUTED, _METHOD
        if run.verdict:
            title, color = playtests.VERDICTS[run.verdict], _COLORS[run.verdict]
            text = playtests.reason(run.level, run.verdict, run.own, run.yardstick)
        p.rect(box, theme.PANEL, theme.RADIUS)
        heading, line = box.inset(theme.M, theme.ROOMY).cut_top(theme.COMPACT)
        p.text(title, heading, color, theme.FIGURE, bold=True)
        p.text(text, line, theme.MUTED, theme.SMALL)

    def _build_shapes(self, ui: Ui, box: Box) -> None:
        p, own, suggestion = ui.p, self.run.own, self.run.suggestion
        harms = p.kept((self, len(own.trials)), lambda: [*own.harms().items()])
        heading, box = box.cut_top(theme.CAPTION, theme.S)
        caption(p, heading, playtests.harm_heading(own))
        caption(p, heading.inset(theme.ROOMY, 0), "Weight", RIGHT)
        ends = (harms[0][1].each, harms[-1][1].each) if harms else (0, 0)

        def draw(index: int, slot: Box) -> None:
            name, harm = harms[index]
            weight = suggestion.weights[name] if suggestion else None
            text = playtests.harm(own, harm.each)
            shape, specials = self._shapes[name]
            draw_harm(
                p,
                slot,
                shape,
                shape_picture(shape, specials=specials),
                harm.each,
                text,
                ends,
                weight,
            )

        select, tip = partial(setattr, self, "selected"), "The shapes that hurt most come first"
        ItemList("harm", len(harms), self.selected, select, draw, theme.TALL, tip=tip).build(
            ui, box
        )

    def _build_buttons(self, ui: Ui, row: Stack) -> None:
        run = self.run
        label = "Done" if run.done else "Cancel"
        done, apply = row.right(theme.BUTTON_S), row.right(theme.FIELD_L)
        watch = row.right(theme.FIELD_L)
        loss, suggestion = run.own.typical_loss, run.suggestion
        tip = "The last pieces of a typical loss" if loss else "No game was lost"
        do = partial(self._watch, loss) if loss else None
        button(ui, watch, "watch-a-loss", "Watch a loss", do, "play", shortcut="W", tip=tip)
        do = partial(self.answer, partial(self._apply, suggestion.weights)) if suggestion else None
        tip = "Give the shapes the suggested weights, as one step to undo"
        command = Command("apply-weights", "Apply weights", do, "tick", "A", tip, primary=bool(do))
        command_button(ui, apply, command)
        button(ui, done, "done", label, self.close, primary=run.done and not suggestion)
        if run.done:
            advice = playtests.advice(run.level, run.own, run.yardstick, suggestion)
            ui.p.note(advice, row.rest, theme.TEXT)
        else:
            doing = "Trying weights" if run.verdict else "Playing"
            ui.p.text(doing, row.left(theme.BUTTON_S), theme.MUTED, theme.SMALL)
            work_bar(ui, row.rest.cut_right(theme.M)[1], run.progress)


class PlaytestLauncher(Part):
    _run: FairnessRun | None = None
    _last: TrialResults | None = None
    """Of the latest run that got as far as its verdict."""

    def start(self) -> None:
        if not self.bench.checked("playtested"):
            return
        if self._run and self._run.verdict:
            self._last = self._run.own
        self._run = FairnessRun(self.session.engine_level(), earlier=self._run)
        self.host.push(PlaytestReport(self.host, self._run, self._last, self._apply))

    def _apply(self, weights: ShapeWeights) -> None:
        self.session.do_to_whole("Suggested weights", reweighted(self.session.whole, weights))
        self.host.tell("The shapes have the suggested weights. Ctrl+Z takes them back.")
