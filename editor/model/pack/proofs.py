"""Proving every level of a pack."""

from collections.abc import Iterator, Sequence
from time import thread_time
from typing import Any, NamedTuple

from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Solution
from game.formats.play.solutions import to_solution, why_unproven
from game.search.prover.solution_count import Findings, SolutionCounter
from game.search.shared_work import SharedWork

_SECONDS_FOR_EACH = 15
"""Processor time, so that other busy processes do not shorten it."""
_MOST_COUNTED = 1000


class LevelProof(NamedTuple):
    number: int
    findings: Findings
    solution: Solution | None


def wants_proof(level: LevelDoc) -> bool:
    """A fixed queue promises that it can be won."""
    has_queue = level.queue or (level.stages and all(stage.queue for stage in level.stages))
    return bool(has_queue) and level.mode_traits.is_provable and not level.repeat


class PackProof(SharedWork):
    def __init__(self, levels: Sequence[LevelDoc]) -> None:
        super().__init__()
        self.levels = levels
        self.proofs: dict[int, LevelProof] = {}
        """By the level's number."""

    @property
    def tasks(self) -> int:
        return len(self.levels)

    def do(self, task: int) -> Iterator[LevelProof | None]:
        level, deadline = to_level(self.levels[task]), thread_time() + _SECONDS_FOR_EACH
        survey = SolutionCounter(level, most=_MOST_COUNTED, listed=1)
        for _ in survey.steps():
            yield None
            if thread_time() > deadline:
                break
        found = survey.findings
        solution = found.verdict.recording and to_solution(found.verdict.recording)
        is_proof = solution and not why_unproven(level, solution)
        yield LevelProof(task, found, solution if solution and is_proof else None)

    def take(self, finding: Any) -> None:
        self.proofs.setdefault(finding.number, finding)
