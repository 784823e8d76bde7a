"""How hard a proven level is, and what its solution is about."""

from collections.abc import Iterator
from typing import Any

from game.engine.rules.level import Level
from game.search.difficulty import Rating, rating_of
from game.search.ideas import Idea, ideas_in
from game.search.movegen.line_inputs import Placement
from game.search.prover.solution_count import Findings
from game.search.shared_work import SharedWork


class Appraisal(SharedWork):
    idea: Idea | None = None
    rating: Rating | None = None

    def __init__(self, level: Level, stored: list[Placement], found: Findings) -> None:
        super().__init__()
        self._level, self._stored, self._found = level, stored, found

    @property
    def tasks(self) -> int:
        return 1

    def do(self, task: int) -> Iterator[Idea | Rating | None]:
        yield from ideas_in(self._level, self._stored or self._found.verdict.moves)[:1]
        yield (yield from rating_of(self._level, self._stored, self._found))

    def take(self, finding: Any) -> None:
        if isinstance(finding, Idea):
            self.idea = finding
        else:
            self.rating = finding
