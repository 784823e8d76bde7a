"""Playtesting the document that is being edited."""

from editor.model.shapes.weights import reweighted
from editor.screens.goal.playtest_report import PlaytestReport
from editor.screens.parts.part import Part
from game.jobs.fairness import FairnessRun
from game.search.playtest.fairness import ShapeWeights, Showing


class Playtesting(Part):
    _run: FairnessRun | None = None
    _last: Showing | None = None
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
