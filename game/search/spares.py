"""The pieces of a queue that a level can be won without."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.engine.deal import Deal
from game.engine.level import Level, Queued
from game.engine.placement import Piece
from game.search.prover import LineFinding
from game.search.work import SharedWork

_LONGEST_TRIED = 24
"""In a longer queue, only the pieces that a known win never comes to are named."""


def queued(piece: Piece) -> Queued:
    shape = piece.form.shape
    pairs = zip(shape.colors, piece.colors, strict=True)
    return Queued(shape, tuple(dealt for own, dealt in pairs if own is None))


def fixed_queue(level: Level) -> tuple[Queued, ...]:
    """With the colours that its seed deals, so that moving a piece changes no other."""
    deal = Deal(level, 0)
    return tuple(queued(piece) for piece in map(deal.piece, range(len(level.queue or ()))) if piece)


class Spares(SharedWork):
    """Each is taken out by itself. `shortest` is the length of a known win."""

    def __init__(self, level: Level, shortest: int, may_guess: bool = True) -> None:
        super().__init__()
        self._level, self._may_guess, rules = level, may_guess, level.rules
        self._queue = queue = () if level.stages or level.is_open_ended else fixed_queue(level)
        seen = -(-shortest // rules.tray) * rules.tray if rules.tray else shortest + rules.hold
        self.spare = set(range(seen, len(queue)))
        self._tried = min(seen, len(queue)) * (len(queue) <= _LONGEST_TRIED)
        self._decided: set[int] = set()

    @property
    def tasks(self) -> int:
        return self._tried if len(self._queue) > 1 else 0

    def do(self, task: int) -> Iterator[tuple[int, str] | None]:
        without = replace(self._level, queue=self._queue[:task] + self._queue[task + 1 :])
        finding = LineFinding(without, watchable=False)
        finding.memory, finding.may_guess = self.memory, self._may_guess
        yield from finding.steps()
        yield task, finding.result

    def take(self, finding: Any) -> None:
        place, result = finding
        if result == "solved":
            self.spare.add(place)
        elif result == "impossible":
            self._decided.add(place)

    @property
    def are_all_needed(self) -> bool:
        return len(self._queue) == 1 or 0 < len(self._queue) == len(self._decided)
