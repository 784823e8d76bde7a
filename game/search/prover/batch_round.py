"""A round in which the engine makes the first move, and the batch all others."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cached_property, partial
from operator import eq
from typing import TYPE_CHECKING

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.sieves import numpy_loads
from game.search.accelerators.sieves.batch.admission import MOST_LOCKS, can_be_batched
from game.search.movegen.queue_orders import QueueOrders, lines_of_play, locks_left
from game.search.prover.round import Findings, Lines, Round
from game.search.prover.solutions import key_of_line, key_of_lock
from game.search.prover.successors import Line, MoveGenerator

if TYPE_CHECKING:
    from game.search.accelerators.sieves.batch.player import BatchMove, BatchPlayer
    from game.search.accelerators.sieves.batch.walk import Wins

FEWEST_LINES = 2000
"""The engine is through with fewer before NumPy has loaded."""
_SLOWER_BY_REACTIONS = 5
_LINES_A_SHARE, _MOST_QUICK_LINES = 16_000_000, 200_000_000
_MOST_MEMORY = 32 << 20
"""For its layers. More would hardly be quicker."""
_HEAD_START, _STEPS_OF_A_TURN = 20, 2
_Step = tuple[Play, Line]


def _for_steps(findings: Findings, steps: int) -> Generator[Line | Lines | None, None, bool]:
    """Gives whether they have come to their end."""
    for found in findings:
        yield found
        if not found and not (steps := steps - 1):
            return False
    return True


class SharedBatch:
    """What the rounds of one search share."""

    def __init__(self, start: Play) -> None:
        self._start = start
        self._players: dict[tuple[bool, bool], BatchPlayer] = {}

    @cached_property
    def _can_play(self) -> bool:
        start = self._start
        lines = lines_of_play(start, locks_left(start))
        lines *= _SLOWER_BY_REACTIONS if start.rules.reactions else 1
        return lines >= FEWEST_LINES and can_be_batched(start)

    def suits(self, last: int | None) -> bool:
        return self._can_play and 1 < locks_left(self._start, last) <= MOST_LOCKS

    def player(self, counts_rows: bool, takes_shortcuts: bool) -> "BatchPlayer":
        from game.search.accelerators.sieves.batch.player import BatchPlayer

        if (key := (counts_rows, takes_shortcuts)) not in self._players:
            self._players[key] = BatchPlayer(self._start, *key)
        return self._players[key]


class BatchRound(Round):
    def __init__(
        self, start: Play, bounds: Bounds, movegen: MoveGenerator, fewest: int, batch: SharedBatch
    ) -> None:
        super().__init__(start, bounds, movegen, fewest)
        self._batch, self._orders = batch, QueueOrders(bounds.last)
        self.is_quick = self.lines <= _MOST_QUICK_LINES
        self.most_shares = 1 + self.lines // _LINES_A_SHARE
        self._is_undecided = False
        self._first_moves: list[_Step] | None = None

    def wins(self, share: int, shares: int, memory: int) -> Findings:
        by_engine = super().wins(share, shares, memory)
        if self.needs_one_win and not share and (yield from _for_steps(by_engine, _HEAD_START)):
            return
        if not self._is_undecided and numpy_loads():
            from game.search.accelerators.sieves.batch.lanes import UndecidedError

            # Where few moves are allowed, going straight down often wins long before a batch does.
            races = self.needs_one_win and isinstance(self._bounds, ExactRows)
            batched = self._batched(share, shares, min(memory, _MOST_MEMORY))
            try:
                while not (yield from _for_steps(batched, _STEPS_OF_A_TURN)):
                    if races and (yield from _for_steps(by_engine, 1)):
                        break
            except UndecidedError:
                self._is_undecided = True
            else:
                return
        yield from by_engine

    def _batched(self, share: int, shares: int, memory: int) -> Findings:
        from game.search.accelerators.sieves.batch.walk import Walk

        bounds, movegen = self._bounds, self._movegen
        if self._first_moves is None:
            moves = []
            for step in movegen.successors(self.start, None, bounds):
                moves.append(step)
                yield from movegen.meter.pauses()
            self._first_moves = moves
        mine = self._first_moves[share::shares]
        yield from (line for play, line in mine if play.end and play.end.won)
        if not (roots := [one for one in mine if not (one[0].end or bounds.hopeless(one[0]))]):
            return
        rows = bounds.total if isinstance(bounds, ExactRows) else None
        plays, keys = [play for play, _ in roots], [key_of_line(line) for _, line in roots]
        player = self._batch.player(rows is not None, self.takes_shortcuts)
        walk = Walk(player, plays, keys, key_of_lock, self._orders, rows, memory)
        replay = _Replay(movegen, roots)
        for wins in walk.wins():
            self.progress = walk.progress
            yield wins and Lines(wins.keys, wins.length, partial(replay.line_of, wins))


class _Replay:
    """Plays the batch's wins in the engine, which knows the presses of hold that they take."""

    def __init__(self, movegen: MoveGenerator, roots: Sequence[_Step]) -> None:
        self._movegen, self._roots = movegen, roots
        self._known: dict[tuple[object, ...], list[_Step]] = {}

    def line_of(self, wins: "Wins", number: int) -> Line:
        root, moves = wins.line_of(number)
        steps = [self._roots[root]]
        if len(self._known) > 1000:
            self._known.clear()
        for made, move in enumerate(moves, 1):
            if (key := (root, *moves[:made])) not in self._known:
                self._known[key] = [after for step in steps for after in self._after(step, move)]
            steps = self._known[key]
        won = [line for play, line in steps if play.end and play.end.won]
        assert won, "the batch and the engine disagree"
        return won[0]

    def _after(self, step: _Step, move: "BatchMove") -> Iterator[_Step]:
        (play, line), (piece, state, corner, is_spin) = step, move
        cells = piece.form.masks[state] << corner
        is_there: Callable[[int], bool] = partial(eq, play.board.filled | cells)
        for hold, ready in self._movegen.hands(play):
            if ready.piece is piece:
                for after, own in self._movegen.placed(ready, line, hold, is_there, cells):
                    if piece.is_alike(own.state, state) and bool(own.spin) == is_spin:
                        yield after, own
