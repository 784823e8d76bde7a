"""The pages under a playtest's verdict: its players, its stages and its shapes."""

from collections.abc import Callable
from functools import partial

from editor.screens.goal.playtest_charts import draw_figures, draw_harm, draw_lengths
from game.jobs.playtest.run import PlaytestRun
from game.language import capitalized, tr, trc
from game.render import theme
from game.render.outlines import shape_picture
from game.search.playtest.fairness import Fairness, TrialResults
from game.search.playtest.findings import Judgement
from game.search.playtest.trials import Trial
from game.text import playtest_findings, playtests
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption

COLORS = {
    **dict.fromkeys(Judgement, theme.ERROR),
    Judgement.PLAYS_ITSELF: theme.WARNING,
    Judgement.TOO_HARD: theme.WARNING,
    Judgement.FOR_EXPERTS: theme.TEXT,
    Judgement.UNDECIDED: theme.TEXT,
    Judgement.PLAYABLE: theme.ACCENT,
}
_SIDE = 400


class PlaytestPages:
    def __init__(
        self,
        run: PlaytestRun,
        last: TrialResults | None,
        watch: Callable[[Trial, int | None], object],
    ) -> None:
        """`watch` takes a game, and the stage if that was played by itself."""
        self._run, self._last, self._watch = run, last, watch
        self.shape, self.stage = -1, 0
        self._shapes = {
            shape.name: (shape, part.rules.specials)
            for part in run.level.parts
            for shape in part.shapes
        }

    @property
    def _tetrominoes(self) -> TrialResults | None:
        """Unless they are the level's own shapes."""
        return None if self._run.yardstick is self._run.own else self._run.yardstick

    def _watch_button(self, ui: Ui, box: Box, id: str, game: Trial, stage: int | None) -> None:
        do, square = partial(self._watch, game, stage), box.centred(theme.ROW, theme.ROW)
        button(ui, square, id, tr("Watch this game"), do, "play", tip=tr("Watch this game"))

    def players(self, ui: Ui, box: Box) -> None:
        p, run = ui.p, self._run
        if run.seeds:
            chart, box = box.cut_right(box.w / 2, theme.L)
            draw_lengths(p, chart, run.own, self._tetrominoes, len(run.seeds))
        column = Stack(box, theme.S)
        caption(p, column.top(theme.CAPTION), tr("The best game of each simulated player"))
        games = run.whole.best_games if run.whole else ()
        if not games:
            p.panel(column.rest)
            p.text(tr("They are still playing."), column.rest, theme.FAINT, theme.LABEL, CENTRE)
        for game, row in zip(games, column.rest.rows(len(games) or 1, theme.S), strict=False):
            p.panel(row)
            line = Stack(row.inset(theme.ROOMY, 0), theme.S)
            self._watch_button(ui, line.right(theme.ROW), f"watch-{game.tester}", game, None)
            name = capitalized(playtest_findings.TESTERS[game.tester])
            p.text(name, line.left(theme.BUTTON_M), size=theme.LABEL, bold=True)
            p.note(capitalized(playtest_findings.outcome(game)), line.rest, theme.MUTED)

    def stages(self, ui: Ui, box: Box) -> None:
        p, run = ui.p, self._run
        side, box = box.cut_right(box.w / 2, theme.L)

        def draw(number: int, slot: Box) -> None:
            judgement = run.stages[number].judgement
            verdict, name = slot.inset(theme.ROOMY, 0).cut_right(theme.BUTTON_L)
            p.text(playtest_findings.stage_name(run.level, number), name, size=theme.LABEL)
            title = playtest_findings.JUDGEMENTS[judgement]
            p.text(title, verdict, COLORS[judgement], theme.SMALL, RIGHT, bold=True)

        select = partial(setattr, self, "stage")
        ItemList("stages", len(run.stages), self.stage, select, draw, theme.BAR).build(ui, box)
        found, column = run.stages[self.stage], Stack(side, theme.S)
        heading = Stack(column.top(theme.ROW), theme.S)
        if found.proof:
            self._watch_button(
                ui, heading.right(theme.ROW), "watch-stage", found.proof, found.alone
            )
        caption(p, heading.rest, tr("Stage {number}, played by itself", number=self.stage + 1))
        p.paragraph(playtest_findings.reason(run.level, found), column.rest, size=theme.LABEL)

    def shapes(self, ui: Ui, box: Box) -> None:
        run = self._run
        side, main = box.cut_right(_SIDE, theme.L)
        others = {
            tr("Tetrominoes"): self._tetrominoes,
            tr("Last run"): self._last,
            trc("weights", "Suggested"): run.suggestion.results if run.suggestion else None,
        }
        columns = {tr("This set"): run.own} | {name: one for name, one in others.items() if one}
        draw_figures(ui.p, main, columns)
        self._harms(ui, side)

    def comparison(self) -> str:
        """Empty where it does not apply."""
        fairness = self._run.fairness
        if fairness is Fairness.UNCOMPARED or self._run.shapes_decide or not self._tetrominoes:
            return ""
        return tr("Shapes: {verdict}", verdict=playtests.COMPARISONS[fairness])

    def _harms(self, ui: Ui, box: Box) -> None:
        p, own, suggestion = ui.p, self._run.own, self._run.suggestion
        harms = p.kept((self, len(own.trials)), lambda: [*own.harms().items()])
        heading, box = box.cut_top(theme.CAPTION, theme.S)
        caption(p, heading, playtests.harm_heading(own))
        caption(p, heading.inset(theme.ROOMY, 0), tr("Weight"), RIGHT)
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

        select, tip = partial(setattr, self, "shape"), tr("The shapes that hurt most come first")
        ItemList("harm", len(harms), self.shape, select, draw, theme.TALL, tip=tip).build(ui, box)
