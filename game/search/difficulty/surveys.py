"""The short count on which a rating rests, which is the same on every machine."""

from collections.abc import Generator, Iterator
from typing import Any

from game.engine.rules.level import Level
from game.search.prover.batch_round import BatchRound
from game.search.prover.solution_count import LISTED, Findings, SolutionCounter
from game.search.shared_work import SHARES

_STEPS_OF_A_SURVEY = 300


def survey(level: Level) -> SolutionCounter:
    """The count on which a rating rests, where there is none at hand. Run it `within_a_survey`."""
    counter = SolutionCounter(level, watchable=False, most=LISTED)
    counter.may_guess = False
    return counter


def within_a_survey(counter: SolutionCounter) -> Generator[None, None, SolutionCounter]:
    return counter.within(_STEPS_OF_A_SURVEY)


class SurveyingCounter(SolutionCounter):
    """A whole count in one process. It begins just as a survey does, and notes where that ends."""

    may_guess = False
    surveyed: Findings | None = None
    """Its wins are those that a survey lists."""

    def __init__(self, level: Level) -> None:
        super().__init__(level, watchable=False)
        self._steps_alike = _STEPS_OF_A_SURVEY
        """How many more a survey would share with it."""

    @property
    def may_be_shared(self) -> bool:
        return False

    def steps_of(self, task: int) -> Iterator[None]:
        for _ in super().steps_of(task):
            self._steps_alike -= 1
            if not self._steps_alike:
                self.surveyed = self.findings
            yield None

    def take(self, finding: Any) -> None:
        super().take(finding)
        if self._steps_alike > 0 and self.best and self.found > LISTED:
            left = (share for task, share in enumerate(self.plan) if task not in self.finished)
            is_wanted = [self.rounds[share.round].fewest < self.best.length for share in left]
            if not all(is_wanted):  # A survey ends here, or skips to another task.
                self._steps_alike, self.surveyed = 0, None if any(is_wanted) else self.findings


def full_count(level: Level) -> SolutionCounter:
    """For all cores. One that is too small to be shared serves as the survey too, but not
    under reactions, where it would lose the batch's shortcuts."""
    counter = SurveyingCounter(level)
    last = counter.rounds[-1] if not level.rules.reactions and counter.rounds else None
    if isinstance(last, BatchRound) and last.most_shares == 1:
        return counter
    return SolutionCounter(level, SHARES, watchable=False)
