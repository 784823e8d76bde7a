"""What Find a queue and Make it unique share: a search that offers changed levels."""

from collections.abc import Generator, Hashable, Iterator
from typing import Any, NamedTuple

from game.engine.rules.level import Level, Queued
from game.formats.model.level import LevelDoc, QueueEntry, queue_entry
from game.search.difficulty import Rating, rating_of
from game.search.movegen.line_inputs import Placement
from game.search.prover.solution_count import Findings, SolutionCounter
from game.search.shared_work import LITTLE_MEMORY, SharedWork

MOST_SHOWN = 12


class Offer(NamedTuple):
    label: str
    level: LevelDoc
    findings: Findings
    moves: list[Placement]
    """The win to show."""
    rank: tuple[int, ...]
    """The lowest is best."""
    kind: Hashable
    """Of offers of one kind, only the best is shown."""
    rating: Rating | None = None


class OfferSearch(SharedWork):
    memory = LITTLE_MEMORY

    def __init__(self) -> None:
        super().__init__()
        self._best: dict[Hashable, Offer] = {}

    def take(self, finding: Any) -> None:
        if finding.kind not in self._best or finding.rank < self._best[finding.kind].rank:
            self._best[finding.kind] = finding

    @property
    def offers(self) -> list[Offer]:
        return sorted(self._best.values(), key=lambda offer: offer.rank)[:MOST_SHOWN]

    def count_solutions(
        self, level: Level, most: int, steps: int
    ) -> Generator[None, None, Findings]:
        counter = yield from SolutionCounter(level, most=most, listed=most + 1).within(steps)
        return counter.findings

    def rated(self, offer: Offer, level: Level) -> Iterator[Offer | None]:
        """Only a whole count is quick to rate."""
        if offer.findings.complete:
            offer = offer._replace(rating=(yield from rating_of(level, found=offer.findings)))
        yield offer


def entry_for(queued: Queued) -> str | QueueEntry:
    return queue_entry(queued.shape.name, queued.colors, queued.specials)
