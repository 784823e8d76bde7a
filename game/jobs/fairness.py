"""The fairness test: a round of games beside tetrominoes, and then a round with new weights."""

from game.engine.rules.level import Level
from game.formats import limits
from game.formats.model import bundled
from game.formats.model.shape_set import to_shapes
from game.formats.play.record_keys import play_key
from game.jobs.job import Job
from game.jobs.playtests import Playtests
from game.search.playtest import fairness
from game.search.playtest.fairness import Fairness, ShapeWeights, Suggestion, TrialResults
from game.search.playtest.trials import Trial, trial_steps

GAMES, PIECES = 24, 300
_FIRST_ROUND = 0.7
"""Its share of the progress."""


class FairnessRun:
    """Until it is `done`, the window calls `poll`. A command plays each `round` itself, and then
    calls `end_round`. The first round gives `verdict`, `own` and `yardstick`."""

    def __init__(
        self,
        level: Level,
        seeds: range = range(GAMES),
        pieces: int = PIECES,
        earlier: "FairnessRun | None" = None,
    ) -> None:
        """The tetrominoes' games of an `earlier` run are not played again."""
        self.level, self.seeds, self.pieces = level, seeds, pieces
        self.own = TrialResults.of(level, ())
        """It grows as games end."""
        self.yardstick: TrialResults | None = None
        self.verdict: Fairness | None = None
        self.suggestion: Suggestion | None = None
        self.done, self.failure = False, ""
        self._job: Job[Playtests[Trial]] | None = None
        self._weights: list[ShapeWeights] = []
        levels = [level]
        self._yardstick_key: object = None
        if fairness.is_dealt_by_chance(level):
            plain = fairness.with_yardstick(level, to_shapes(bundled.shape_set("tetrominoes")))
            self._yardstick_key = play_key(plain), seeds, pieces
            if earlier and earlier._yardstick_key == self._yardstick_key:
                self.yardstick = earlier.yardstick
            levels += [] if self.yardstick else [plain]
        self.round = Playtests(trial_steps, levels, seeds, pieces)

    @property
    def progress(self) -> float:
        share = self.round.progress
        return _FIRST_ROUND + (1 - _FIRST_ROUND) * share if self.verdict else _FIRST_ROUND * share

    def poll(self) -> None:
        if self.done:
            return
        job = self._job = self._job or Job(self.round)
        if job.poll() and not self.verdict:
            self.own = self._results(0)
        if job.failure:
            self.done, self.failure = True, job.failure
        elif not job.is_running:
            self._job = None
            self.end_round()

    def end_round(self) -> None:
        if not self.verdict:
            self._judge()
        if len(self.round.finished) == self.round.tasks:  # There may be no weights to try.
            self._suggest()

    def _results(self, number: int) -> TrialResults:
        return TrialResults.of(self.level, self.round.outcomes(number))

    def _judge(self) -> None:
        level, self.own = self.level, self._results(0)
        if self._yardstick_key and not self.yardstick:
            self.yardstick = self._results(1)
        self.verdict = fairness.fairness_of(self.own, self.yardstick)
        if self.verdict.is_unfair and fairness.can_be_reweighted(level):
            self._weights = fairness.weights_to_try(
                level, self.own, limits.WEIGHT, is_near=self.verdict is Fairness.HARSHER
            )
        levels = [fairness.with_weights(level, weights) for weights in self._weights]
        self.round = Playtests(trial_steps, levels, self.seeds, self.pieces)

    def _suggest(self) -> None:
        tried = [Suggestion(one, self._results(n)) for n, one in enumerate(self._weights)]
        if self.yardstick:
            self.suggestion = fairness.best_suggestion(tried, self.own, self.yardstick)
        self.done = True

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
