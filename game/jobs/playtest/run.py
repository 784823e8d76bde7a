"""A whole playtest: a round that judges the level, and then a round that tries changes to it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from game.engine.rules.level import Level
from game.formats import limits
from game.formats.building import to_level
from game.formats.model import bundled
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import to_shapes
from game.formats.play.record_keys import play_key
from game.jobs.job import Job
from game.jobs.playtest.remedies import Remedy, remedy_for
from game.jobs.playtest.subjects import examined, stages_of
from game.jobs.playtests import Games
from game.search.playtest import fairness
from game.search.playtest.fairness import Fairness, ShapeWeights, Suggestion, TrialResults
from game.search.playtest.findings import Cause, Finding, deciding, weighed
from game.search.playtest.testers import NEWCOMER, PRACTISED
from game.search.playtest.trial_runner import Steps, counted_steps
from game.search.playtest.trials import Trial, trial_steps

GAMES, PIECES = 24, 300
_FIRST_ROUND = 0.5
"""Its share of the progress."""
_SEARCH_WEIGHT = 12
"""As so many games does a search count in the progress."""
_USUAL_SEARCH = 3000
"""Pieces."""
_Task = Callable[[], Iterator[Any]]


def _steps(size: int, search: Callable[..., Steps[Any]], *given: object) -> Iterator[Any]:
    """Nobody knows how long a search will take, so its count nears `size` ever more slowly."""
    for step in counted_steps(search(*given)):
        yield size * step // (step + _USUAL_SEARCH) if isinstance(step, int) else step


def _hides_the_shapes(found: Finding) -> bool:
    """Games say little of the shapes if speed or a limit ends them, or nothing does."""
    return found.judgement.wants_change and found.cause is not Cause.STACK


class PlaytestRun:
    """Until it is `done`, the window calls `poll`. A command plays each `round` itself, and then
    calls `end_round`. The first round gives `finding` and `fairness`, and the second `remedy` and
    `suggestion`."""

    def __init__(
        self,
        doc: LevelDoc,
        seeds: range = range(GAMES),
        pieces: int = PIECES,
        earlier: "PlaytestRun | None" = None,
        level: Level | None = None,
    ) -> None:
        """The shapes are compared in a game for each of the `seeds`, of which there may be none.
        The tetrominoes' games of an `earlier` run are not played again. `level` is `doc`, built."""
        self.doc, self.level, self.pieces = doc, level or to_level(doc), pieces
        self.seeds = seeds if doc.mode_traits.has_grid else seeds[:0]
        self.whole: Finding | None = None
        self.stages: list[Finding] = []
        self.finding: Finding | None = None
        """The one of those that decides."""
        self.remedy: Remedy | None = None
        self.own = TrialResults.of(self.level, ())
        """It grows as games end."""
        self.yardstick: TrialResults | None = None
        self.fairness = Fairness.UNCOMPARED
        self.suggestion: Suggestion | None = None
        self.done, self.failure = False, ""
        self._job: Job[Games[Any]] | None = None
        self._weights: list[ShapeWeights] = []
        self._yardstick_key: object = None
        levels = [self.level]
        if self.seeds and fairness.is_dealt_by_chance(self.level):
            plain = fairness.with_yardstick(self.level, to_shapes(bundled.shape_set("tetrominoes")))
            self._yardstick_key = play_key(plain), seeds, pieces
            if earlier and earlier._yardstick_key == self._yardstick_key:
                self.yardstick = earlier.yardstick
            levels += [] if self.yardstick or play_key(plain) == play_key(self.level) else [plain]
        parts = [None, *stages_of(doc)]
        tasks: list[_Task] = [
            partial(
                _steps,
                _SEARCH_WEIGHT * pieces,
                examined,
                doc,
                part,
                (NEWCOMER, PRACTISED) * (part is None),
                seeds.start,
                pieces,
            )
            for part in parts
        ]
        self._begin(tasks, levels)

    def _begin(self, tasks: list[_Task], levels: list[Level]) -> None:
        """A round of those tasks, and then of each level on each seed."""
        games: list[_Task] = [
            partial(trial_steps, one, seed, self.pieces) for one in levels for seed in self.seeds
        ]
        self._first_game = len(tasks)
        self.round: Games[Any] = Games(
            [*tasks, *games],
            [_SEARCH_WEIGHT * self.pieces] * len(tasks) + [self.pieces] * len(games),
        )

    def _results(self, number: int) -> TrialResults:
        start = self._first_game + number * len(self.seeds)
        games: list[Trial | None] = self.round.results[start : start + len(self.seeds)]
        return TrialResults.of(self.level, [*filter(None, games)])

    @property
    def progress(self) -> float:
        share = self.round.progress
        return _FIRST_ROUND + (1 - _FIRST_ROUND) * share if self.finding else _FIRST_ROUND * share

    @property
    def is_harsh_by_design(self) -> bool:
        return self.fairness.is_unfair and fairness.is_harsh_by_design(self.level, self.own)

    @property
    def _wants_other_shapes(self) -> bool:
        return self.fairness.is_unfair and not self.is_harsh_by_design

    @property
    def shapes_decide(self) -> bool:
        """Whether the comparison with tetrominoes is the gravest thing to say."""
        found = self.finding
        return bool(found and self._wants_other_shapes and not found.judgement.wants_change)

    def poll(self) -> None:
        if self.done:
            return
        job = self._job = self._job or Job(self.round)
        if job.poll() and not self.finding:
            self.own = self._results(0)
            if self._makes_comparing_idle():
                job.cancel()
                self.seeds, self.yardstick, self._yardstick_key = self.seeds[:0], None, None
        if job.failure:
            self.done, self.failure = True, job.failure
        elif not job.is_running:
            self._job = None
            self.end_round()

    def _makes_comparing_idle(self) -> bool:
        """Whether all is examined, and the window need not wait for the shapes' games."""
        whole, *stages = findings = self.round.results[: self._first_game]
        if not (whole and all(findings)):
            return False
        return _hides_the_shapes(deciding(whole, weighed(whole, [*filter(None, stages)])))

    def end_round(self) -> None:
        if not self.finding:
            self._judge()
        if len(self.round.finished) == self.round.tasks:  # There may be nothing to try.
            self._suggest()

    def _judge(self) -> None:
        whole, *stages = filter(None, self.round.results[: self._first_game])
        self.whole, self.stages = whole, weighed(whole, stages)
        self.finding = found = deciding(whole, self.stages)
        level, self.own = self.level, self._results(0)
        if self._yardstick_key and not self.yardstick:
            other = self._results(1)
            self.yardstick = other if other.trials else self.own
        would_any_fail = self.own.is_hopeless and self.yardstick and self.yardstick.is_hopeless
        if not (_hides_the_shapes(found) or would_any_fail):
            self.fairness = fairness.fairness_of(self.own, self.yardstick)
        if self._wants_other_shapes and fairness.can_be_reweighted(level):
            is_near = self.fairness is Fairness.HARSHER
            self._weights = fairness.weights_to_try(level, self.own, limits.WEIGHT, is_near)
        search = partial(
            _steps,
            _SEARCH_WEIGHT * self.pieces,
            remedy_for,
            self.doc,
            found,
            self.stages,
            self.seeds.start,
            self.pieces,
        )
        tries = found.judgement.wants_change
        levels = [fairness.with_weights(level, weights) for weights in self._weights]
        self._begin([search] * tries, levels)

    def _suggest(self) -> None:
        tried = [Suggestion(one, self._results(n)) for n, one in enumerate(self._weights)]
        if self.yardstick:
            self.suggestion = fairness.best_suggestion(tried, self.own, self.yardstick)
        self.remedy = self.round.results[0] if self._first_game else None
        self.done = True

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
