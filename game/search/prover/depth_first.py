"""Walking the whole tree of placements in search of wins."""

from collections.abc import Hashable
from itertools import chain, islice, tee

from game.engine.play.play import Play
from game.engine.slots import slotted
from game.search.accelerators.bounds.base import Bounds
from game.search.prover.solutions import key_of_line, key_of_lock
from game.search.prover.successors import Line, MoveGenerator, Search, Successors
from game.search.prover.transposition import transposition_key_for
from game.search.work_meter import STEP

_A_POSITION, _A_WAY = 4, 10
"""The work of judging one, and of following one that is known."""
_LEVELS_OF_PROGRESS = 4


@slotted
class _Live:
    """A position that can be won."""

    ways: list[tuple[Line, "_Live | None"]]
    """Each move that wins or leads to another such position."""


@slotted
class _Visit:
    successors: Successors
    bounds: Bounds
    position_key: Hashable
    line: Line | None
    live: _Live
    moves: int = 0
    """How many have been tried; below, roughly how many there are."""
    of: float = 1


class DepthFirstSearch:
    """Finds each solution that passes the bounds at least once. It is depth first, and searches
    no position twice: what it found from one is joined to each new way there."""

    def __init__(self, start: Play, bounds: Bounds, movegen: MoveGenerator, memory: int) -> None:
        self._start, self._bounds, self._movegen = start, bounds, movegen
        self._memory = memory
        self._position_key = transposition_key_for(start.whole)
        board = start.board
        masks = 3 + len(board.pieces) + len(start.level.queue or ()) + 2 * len(board.colors)
        masks += 3 * len(start.rules.specials)
        self._most = memory // (350 + min(masks, 400) * (48 + board.grid.well.bit_length() // 7))
        self._known: dict[Hashable, _Live | None] = {}
        self._walked: set[tuple[_Live, int]] = set()
        """With the key of the locks that led there."""
        self._first_moves: Successors | None = None
        self._meter = movegen.meter
        self._stack: list[_Visit] = []
        self._shares = 1

    @property
    def progress(self) -> float:
        """Of the share in hand."""
        progress, span = 0.0, 1.0
        for visit in self._stack[:_LEVELS_OF_PROGRESS]:
            of = max(1, visit.moves, visit.of / (self._shares if visit.line is None else 1))
            span /= of
            progress += span * max(0, visit.moves - 1)
        return progress

    def wins(self, share: int = 0, shares: int = 1) -> Search:
        """Those that begin with one share of the first moves."""
        if self._first_moves is None:
            if self._bounds.hopeless(self._start):
                return
            self._bounds = yield from self._bounds.narrowed(self._start, self._memory)
            moves, ahead = tee(self._movegen.successors(self._start, None, self._bounds))
            # A share passes over the others' moves without a pause, and these can be slow.
            for _ in ahead if self._start.rules.reactions else ():
                yield from self._meter.pauses()
            self._first_moves = moves
        self._first_moves, own = tee(self._first_moves)
        self._shares = shares
        mine = islice(own, share, None, shares)
        if first := next(mine, None):
            yield from self._from(chain([first], mine))

    def _from(self, first_moves: Successors) -> Search:
        position_key, known, meter = self._position_key, self._known, self._meter
        last, hands = self._bounds.last, 1 + self._start.hand.most_spares
        self._stack = stack = [_Visit(first_moves, self._bounds, None, None, _Live([]))]
        while stack:
            visit = stack[-1]
            bounds, ways = visit.bounds, visit.live.ways
            for play, line in visit.successors:
                visit.moves, visit.of = visit.moves + 1, line.places * hands
                meter.work += _A_POSITION
                if meter.work >= STEP:
                    yield from meter.pauses()
                    if len(known) + len(self._walked) > self._most:
                        self._forget()
                if play.end:
                    if play.end.won:
                        ways.append((line, None))
                        yield line
                elif play.tally.pieces == last or bounds.hopeless(play):
                    continue
                elif (key := position_key(play)) not in known:
                    inner = bounds
                    if bounds.narrows:
                        inner = yield from bounds.narrowed(play, self._memory)
                    successors = self._movegen.successors(play, line, inner)
                    stack.append(_Visit(successors, inner, key, line, _Live([])))
                    break
                elif live := known[key]:
                    ways.append((line, live))
                    yield from self._again(line, live)
            else:
                stack.pop()
                if visit.line:
                    known[visit.position_key] = visit.live if ways else None
                    if ways:
                        stack[-1].live.ways.append((visit.line, visit.live))
                        self._walked.add((visit.live, key_of_line(visit.line)))

    def _forget(self) -> None:
        """It costs time, but never an answer."""
        self._known.clear()
        self._walked.clear()

    def _again(self, line: Line, live: _Live) -> Search:
        """The wins from a position that was searched before."""
        waiting = [(line, live, key_of_line(line))]
        while waiting:
            line, live, key = waiting.pop()
            if (live, key) in self._walked:
                continue
            self._walked.add((live, key))
            self._meter.work += _A_WAY * len(live.ways)
            if self._meter.work >= STEP:
                yield from self._meter.pauses()
                if len(self._walked) > self._most:
                    self._forget()
            for step, onward in live.ways:
                if onward:
                    more = key_of_lock(step.piece, step.state, step.corner)
                    waiting.append((step.after(line), onward, key + more))
                else:
                    yield step.after(line)
