"""The pieces of a queue that a level can be won without."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from game.engine.pieces.placement import Piece
from game.engine.play.deal import Deal
from game.engine.rules.level import Level, Queued
from game.search.movegen.line_inputs import Placement
from game.search.prover import LineSearch
from game.search.shared_work import SharedWork

_LONGEST_TRIED = 24


def queued(piece: Piece) -> Queued:
    shape = piece.form.shape
    pairs = zip(shape.colors, piece.colors, strict=True)
    return Queued(shape, tuple(dealt for own, dealt in pairs if own is None))


def fixed_queue(level: Level) -> tuple[Queued, ...]:
    """With the colours that its seed deals, so that moving a piece changes no other."""
    deal = Deal(level, 0)
    return tuple(queued(piece) for piece in map(deal.piece, range(len(level.queue or ()))) if piece)


class SparePieces(SharedWork):
    """`win` is a shortest. Each piece that it plays is taken out by itself."""

    def __init__(self, level: Level, win: Sequence[Placement], may_guess: bool = True) -> None:
        super().__init__()
        self._level, self._may_guess = level, may_guess
        self._queue = () if level.stages else fixed_queue(level)
        wanted, deal = Counter((move.shape, *sorted(move.colors)) for move in win), Deal(level, 0)
        self._played: list[int] = []
        for place, piece in enumerate(map(deal.piece, range(len(self._queue)))):
            if piece and wanted[key := (piece.form.shape.name, *sorted(piece.colors))]:
                wanted[key] -= 1
                self._played.append(place)
        self.unplayed = set(range(len(self._queue))) - set(self._played)
        self.removable: set[int] = set()
        self._decided: set[int] = set()

    @property
    def tasks(self) -> int:
        return len(self._played) if 1 < len(self._queue) <= _LONGEST_TRIED else 0

    def do(self, task: int) -> Iterator[tuple[int, str] | None]:
        place = self._played[task]
        without = replace(self._level, queue=self._queue[:place] + self._queue[place + 1 :])
        finding = LineSearch(without, watchable=False)
        finding.may_guess = self._may_guess
        yield from finding.steps()
        yield place, finding.result

    def take(self, finding: Any) -> None:
        place, result = finding
        if result == "solved":
            self.removable.add(place)
        elif result == "impossible":
            self._decided.add(place)

    @property
    def are_all_needed(self) -> bool:
        return len(self._queue) == 1 or 0 < len(self._queue) == len(self._decided)
