"""The pieces of a queue that a level can be won without."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from game.engine.board.specials import PLAIN
from game.engine.pieces.placement import Piece
from game.engine.play.deal import Deal
from game.engine.rules.level import Level, Queued
from game.search.movegen.line_inputs import Placement
from game.search.prover import LineSearch
from game.search.shared_work import LITTLE_MEMORY, SharedWork

_LONGEST_TRIED = 24


def queued(piece: Piece, is_sprinkled: bool = False) -> Queued:
    """Where a level `is_sprinkled`, even a plain piece must say that it is."""
    shape = piece.form.shape
    pairs = zip(shape.colors, piece.colors, strict=True)
    plain = (PLAIN,) * len(piece.colors)
    names = tuple(one.name if one else PLAIN for one in piece.specials) or plain
    specials = names if is_sprinkled or names != (shape.specials or plain) else ()
    return Queued(shape, tuple(dealt for own, dealt in pairs if own is None), specials)


def fixed_queue(level: Level) -> tuple[Queued, ...]:
    """With the colours and specials that its seed deals, so that moving one changes no other."""
    pieces = map(Deal(level, 0).piece, range(len(level.queue or ())))
    return tuple(queued(piece, bool(level.rules.sprinkle)) for piece in pieces if piece)


def _kind(shape: str, one: Piece | Placement) -> Hashable:
    return shape, frozenset(Counter(zip_longest(one.colors, one.specials)).items())


class SparePieces(SharedWork):
    """`win` is a shortest. Each piece that it plays is taken out by itself."""

    helper_memory = LITTLE_MEMORY

    def __init__(self, level: Level, win: Sequence[Placement], may_guess: bool = True) -> None:
        super().__init__()
        self._level, self._may_guess = level, may_guess
        self._queue = () if level.stages else fixed_queue(level)
        wanted, deal = Counter(_kind(move.shape, move) for move in win), Deal(level, 0)
        self._played: list[int] = []
        for place, piece in enumerate(map(deal.piece, range(len(self._queue)))):
            if piece and wanted[key := _kind(piece.form.shape.name, piece)]:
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
        finding.may_guess, finding.memory = self._may_guess, self.memory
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
