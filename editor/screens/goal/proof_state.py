"""All that Prove finds out about one state of a level, as it comes in."""

from typing import Any

from editor.model.puzzle.appraisal import Appraisal
from game.engine.rules.level import Level
from game.jobs.job import Job
from game.search.movegen.line_inputs import Placement
from game.search.prover.nearest_miss import Miss, NearestMiss
from game.search.prover.solution_count import Findings, SolutionCounter
from game.search.prover.spare_pieces import SparePieces
from game.search.shared_work import SHARES

_MOST_COUNTED = 2000


class ProofState:
    """It counts. Then it rates a win and looks for spare pieces, or looks for the nearest miss."""

    was_stopped = False

    def __init__(self, level: Level, seconds: float, own_win: list[Placement]) -> None:
        self.level, self._seconds, self._own_win = level, seconds, own_win
        self._survey = Job(SolutionCounter(level, SHARES, most=_MOST_COUNTED), seconds)
        self._spares: Job[SparePieces] | None = None
        self._nearest: Job[NearestMiss] | None = None
        self._appraisal: Job[Appraisal] | None = None
        self.findings: Findings = self._survey.work.findings

    @property
    def _jobs(self) -> list[Job[Any]]:
        return [job for job in (self._survey, self._spares, self._nearest, self._appraisal) if job]

    @property
    def is_running(self) -> bool:
        return any(job.is_running for job in self._jobs)

    @property
    def is_counting(self) -> bool:
        return self._survey.is_running

    @property
    def progress(self) -> float:
        return next((job.progress for job in self._jobs if job.is_running), 1)

    @property
    def failure(self) -> str:
        return self._survey.failure

    @property
    def spares(self) -> SparePieces | None:
        return self._spares.work if self._spares else None

    @property
    def appraisal(self) -> Appraisal | None:
        return self._appraisal.work if self._appraisal else None

    @property
    def miss(self) -> Miss | None:
        return self._nearest.work.miss if self._nearest else None

    def poll(self) -> bool:
        """Gives whether there is news."""
        survey = self._survey
        if has_news := survey.poll():
            self.findings = found = survey.work.findings
            is_over = not (survey.is_running or survey.failure)
            if found.shortest and not self._spares and (is_over or found.is_shortest):
                spares = SparePieces(self.level, found.verdict.moves)
                self._spares = Job(spares, self._seconds, processes=None if is_over else 1)
            elif is_over and found.verdict.result == "impossible":
                self._nearest = Job(NearestMiss(self.level), self._seconds)
            if is_over and found.shortest:
                appraisal = Appraisal(self.level, self._own_win, found)
                self._appraisal = Job(appraisal, self._seconds, processes=1)
        return any([job.poll() for job in self._jobs[1:]]) or has_news  # noqa: C419 - all must run

    def stop(self) -> None:
        """What has been found is kept."""
        self.was_stopped |= self.is_counting
        for job in self._jobs:
            job.cancel()
