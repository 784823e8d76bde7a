"""Trying many queues on one board."""

from collections import Counter
from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.engine.play.play import Play
from game.engine.rules.gate import WITH_REACTIONS
from game.engine.rules.level import Level, Queued
from game.engine.rules.relevance import colors_matter
from game.engine.rules.rules import Rules
from game.engine.slots import slotted
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.bounds.selection import bounds_for
from game.search.accelerators.bounds.tiling import Tiling
from game.search.accelerators.sieves.bounds import FEWEST_PIECES, fewest_pieces
from game.search.movegen.drop_points import drops_matter
from game.search.prover import LineSearch, is_timed
from game.search.prover.batch_round import SharedBatch
from game.search.prover.refusals import why_up_to_the_clock
from game.search.prover.successors import MoveGenerator
from game.search.prover.transposition import transposition_key_for
from game.search.shared_work import LITTLE_MEMORY, SharedWork

_FOR_SHARING = WITH_REACTIONS.where(Rules, tray=[0], sprinkle=[()]).where(Level, time_limit=[None])
_QUEUES_A_TASK = 20
_BYTES_A_POSITION = 4000
Queue = tuple[int, ...]
"""The numbers of its shapes."""


@slotted
class _Position:
    play: Play
    ready: dict[int, Play]
    """The game with each shape in play."""
    after: dict[int, list["_Position"] | None]
    """For each shape, the positions that it leads to, or None if it can win."""
    wins: dict[Queue, bool]


class _SharedSearch:
    """All queues walk one tree of positions, which is that of a tray with every shape in it."""

    def __init__(self, start: Play, bounds: Bounds, has_hold: bool, most: int) -> None:
        self._start, self._bounds, self._has_hold, self._most = start, bounds, has_hold, most
        self._position_key = transposition_key_for(start.whole, with_hand=False)
        self._movegen = MoveGenerator(start.whole)
        self._number = {shape: number for number, shape in enumerate(start.level.shapes)}
        self._kinds = len({entry.shape for entry in start.level.queue or ()})
        self._positions: dict[Hashable, _Position] = {}
        self.is_cramped = False
        """Whether a piece has had no room to enter, which a tray forgives and a queue does not."""

    def _position(self, play: Play) -> _Position:
        if not (position := self._positions.get(key := self._position_key(play))):
            position = self._positions[key] = _Position(play, {}, {}, {})
        return position

    def _after(
        self, position: _Position, shape: int
    ) -> Generator[None, None, list[_Position] | None]:
        bounds, play, ready = self._bounds, position.play, position.ready
        if not ready:
            hands = (one for _, one in self._movegen.hands(play))
            ready |= {self._number[one.piece.form.shape]: one for one in hands if one.piece}
            self.is_cramped |= len(ready) < self._kinds
        if shape not in ready:
            return []
        found = []
        for after, _ in self._movegen.placed(ready[shape], None, 0, bounds.allowed(play)):
            yield from self._movegen.meter.pauses()
            if after.end and after.end.won:
                return None
            if not (after.end or bounds.hopeless(after)):
                found.append(self._position(after))
        return found

    def _wins(self, position: _Position, queue: Queue) -> Generator[None, None, bool]:
        # With hold, either of the first two is played, and the other then stands first.
        for at, shape in enumerate(queue[: 1 + self._has_hold]):
            if shape not in position.after:
                position.after[shape] = yield from self._after(position, shape)
            if (onward := position.after[shape]) is None:
                return True
            rest = queue[:at] + queue[at + 1 :]
            for after in onward if rest else ():
                if (wins := after.wins.get(rest)) is None:
                    wins = after.wins[rest] = yield from self._wins(after, rest)
                if wins:
                    return True
            if len(self._positions) > self._most:
                self._positions.clear()
                position.after.clear()
        return False

    def wins(self, queue: Queue) -> Generator[None, None, bool]:
        return self._wins(self._position(self._start), queue)


class QueueTrial(SharedWork):
    """The level has no stages, and the queues are of one length."""

    helper_memory = LITTLE_MEMORY

    def __init__(self, level: Level, queues: Sequence[Queue]) -> None:
        super().__init__()
        self._level, self.queues = level, queues
        self.results: dict[int, str] = {}
        """By the queue's number."""

    def __reduce__(self) -> tuple[Any, ...]:
        return QueueTrial, (self._level, self.queues)

    @property
    def tasks(self) -> int:
        return -(-len(self.queues) // _QUEUES_A_TASK)

    @property
    def progress(self) -> float:
        return len(self.results) / len(self.queues)

    @cached_property
    def _shared(self) -> list[_SharedSearch] | None:
        """One for each bound. None where the queues must be searched one by one."""
        level, rules, length = self._level, self._level.rules, len(self.queues[0])
        shapes = [
            level.shapes[number] for number in sorted({n for one in self.queues for n in one})
        ]
        is_dealt_alike = all(shape.fixed_colors for shape in shapes) or not colors_matter(level)
        is_timeless = not (drops_matter(level) or why_up_to_the_clock(level))
        if not (_FOR_SHARING.admits(level) and is_dealt_alike and is_timeless):
            return None
        tray = (
            tuple(Queued(shape, rules.colors[:1] * shape.colors.count(None)) for shape in shapes)
            * length
        )
        limit = min(length, level.piece_limit or length)
        rules = replace(rules, tray=len(tray))
        start = Play(replace(level, rules=rules, queue=tray, piece_limit=limit)).lean_copy()
        if start.end:
            return None
        usable, first = (
            [],
            replace(level, queue=tuple(Queued(level.shapes[n]) for n in self.queues[0])),
        )
        is_batched = SharedBatch(Play(first).lean_copy()).suits(None)
        for bounds in bounds_for(start):
            if is_batched and not isinstance(bounds, ExactRows | Tiling):
                return None  # Little is pruned, so the batch is quicker than all that is shared.
            fewest = fewest_pieces(start, bounds.total) if isinstance(bounds, ExactRows) else limit
            if FEWEST_PIECES < fewest <= limit:  # A search of its own has sieves and guesses.
                return None
            usable += [bounds] * (fewest <= limit and not bounds.hopeless(start))
        most = self.memory // _BYTES_A_POSITION // max(1, len(usable))
        return [_SharedSearch(start, bounds, level.rules.hold, most) for bounds in usable]

    def _result(self, queue: Queue) -> Generator[None, None, str]:
        level = self._level
        if self._shared is not None:
            for search in self._shared:
                if (yield from search.wins(queue)):
                    if not (search.is_cramped or is_timed(level)):
                        return "solved"
                    break
            else:
                return "impossible"
        alone = LineSearch(
            replace(level, queue=tuple(Queued(level.shapes[n]) for n in queue)), watchable=False
        )
        alone.memory = self.memory
        yield from alone.steps()
        return alone.result

    def do(self, task: int) -> Iterator[tuple[int, str] | None]:
        for number in range(len(self.queues))[task * _QUEUES_A_TASK :][:_QUEUES_A_TASK]:
            yield number, (yield from self._result(self.queues[number]))
        yield None

    def take(self, finding: Any) -> None:
        number, result = finding
        self.results[number] = result

    def count_of(self, result: str) -> int:
        return Counter(self.results.values())[result]
