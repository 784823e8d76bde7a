"""Walking the tree of placements in search of wins."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache
from heapq import nlargest
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from game.engine.grid import few_indices
from game.engine.level import Level
from game.engine.placement import Piece, Spot
from game.engine.play import Play
from game.engine.records import slotted
from game.engine.relevance import totals_that_matter
from game.search.bounds import Allowed, Bounds, Tiling, bounds_for
from game.search.identity import identity_for
from game.search.judging import Judge
from game.search.performing import Placement
from game.search.reach import arrivals, landings

_MEMORY_BYTES = 300 << 20
_POSITIONS_A_TURN = 256
_TURNS_BEFORE_GUESSING = 60
_TURNS_FOR_EACH_GUESS = 3


@slotted
class _Line:
    """The last placement of a line of play."""

    earlier: "_Line | None"
    hold: int
    piece: Piece
    state: int
    corner: int
    spin: bool | None


class _Guess(NamedTuple):
    worth: float
    play: Play
    line: _Line | None


_Search = Iterator[_Line | None]
"""Gives each winning line, and None now and then so that it can be interrupted."""
_Successors = Iterator[tuple[Play, _Line]]
_remembered_landings = lru_cache(maxsize=1024)(landings)
"""With hold, the same piece meets the same board many times."""
_remembered_arrivals = lru_cache(maxsize=1024)(arrivals)

DropPoints = Callable[[Play, int, int, bool | None], int]
"""For taking the piece to a state and a corner, by a spin or not."""


_Filter = tuple[Allowed | None, int]
"""What the bounds allow, and any place that must be covered."""


class _Mover:
    """Gives the positions that follow one."""

    def __init__(self, level: Level, drop_points: DropPoints | None) -> None:
        self._minds_spins = "spins" in totals_that_matter(level)
        self._drop_points = drop_points

    def successors(self, play: Play, line: _Line | None, bounds: Bounds) -> _Successors:
        allowed = bounds.allowed(play), bounds.next_place(play)
        yield from self._placed(play, line, allowed, 0)
        if play.rules.tray:
            yield from self._picked(play, line, allowed)
            return
        swapped = play.copy()
        if swapped.hold():
            is_back = swapped.spot == play.spot and not (play.has_turned or self._drop_points)
            if not (play.hand.held and swapped.piece is play.piece and is_back):
                yield from self._placed(swapped, line, allowed, 1)

    def _picked(self, play: Play, line: _Line | None, allowed: _Filter) -> _Successors:
        """The last pick brings the first piece back, which helps once that has been moved."""
        is_moved = play.piece and play.spot != play.piece.form.start(play.solid, play.hovers)
        tried = set() if is_moved and not play.hovers else {play.piece}
        for presses in range(1, len(play.offers()) + 2):
            play = play.copy()
            if play.hold() and play.piece not in tried:
                tried.add(play.piece)
                yield from self._placed(play, line, allowed, presses)

    def _placed(self, play: Play, line: _Line | None, allowed: _Filter, hold: int) -> _Successors:
        if not (piece := play.piece):
            return
        filled, drop_points, (test, place) = play.board.filled, self._drop_points, allowed
        ways: Iterable[tuple[bool | None, list[int]]]
        if self._minds_spins:
            found = _remembered_arrivals(piece, play.solid, play.rules, play.spot, play.has_turned)
            ways = (True, found[1]), (False, found[0])
        else:
            ways = ((None, _remembered_landings(piece, play.solid, play.rules, play.spot)),)
        for spin, by_state in ways:
            for state, corners in enumerate(by_state):
                if not corners:
                    continue
                mask = piece.form.masks[state]
                if place:
                    corners &= piece.form.blocked_corners(place, state)
                for at in few_indices(corners):
                    if test is None or test(filled | mask << at):
                        points = drop_points(play, state, at, spin) if drop_points else 0
                        after = play.after_placing(state, at, spin is True, points)
                        yield after, _Line(line, hold, piece, state, at, spin)


def _exhaustive(start: Play, all_bounds: Iterable[Bounds], mover: _Mover) -> _Search:
    identity = identity_for(start.whole)
    board = start.board
    masks = 3 + len(board.pieces) + len(start.level.queue or ()) + 2 * len(board.colors)
    most = _MEMORY_BYTES // (250 + min(masks, 400) * (48 + board.grid.well.bit_length() // 7))
    positions = count(1)
    for bounds in all_bounds:
        seen: set[Hashable] = set()
        stack = [] if bounds.hopeless(start) else [mover.successors(start, None, bounds)]
        while stack:
            for play, line in stack[-1]:
                if not next(positions) % _POSITIONS_A_TURN:
                    yield None
                if play.end:
                    if play.end.won:
                        yield line
                elif (key := identity(play)) not in seen:
                    if len(seen) > most:  # Forgetting costs time, but never an answer.
                        seen.clear()
                    seen.add(key)
                    if not bounds.hopeless(play):
                        stack.append(mover.successors(play, line, bounds))
                        break
            else:
                stack.pop()
        yield None


def _guessing(start: Play, mover: _Mover) -> _Search:
    """Ever wider beams of the positions that the bot likes. They win long, easy levels that
    a complete search would never finish, and prove nothing when they fail."""
    judge_of = cache(lambda stage: Judge(start.whole.parts[stage]))
    identity, no_bounds = identity_for(start.whole), Bounds()
    positions = count(1)

    def worth(play: Play) -> float:
        judge = judge_of(play.stage_number)
        value, weights = judge.value(play.board), judge.weights
        if judge.favours_chains:
            value += weights.beam_promised_phase * judge.promise(play.board)
        value += weights.beam_clear * judge.counts_clears * play.tally.rows
        if judge.counted:
            value += judge.progress(play.tally, play.board)
        return value + weights.stage * play.stage_number

    for attempt in count():
        width = 3 ** min(attempt, 7)
        beam = [_Guess(0, start, None)]
        while beam:
            found: dict[Hashable, _Guess] = {}
            for guess in beam:
                for play, line in mover.successors(guess.play, guess.line, no_bounds):
                    if not next(positions) % (_POSITIONS_A_TURN // 4):
                        yield None
                    if not play.end:
                        found[identity(play)] = _Guess(worth(play), play, line)
                        if len(found) > 8 * width + 200:
                            found = dict(nlargest(width, found.items(), lambda one: one[1].worth))
                    elif play.end.won:
                        yield line
            beam = nlargest(width, found.values(), attrgetter("worth"))


def _both(complete: _Search, guesses: _Search) -> _Search:
    for turn, line in enumerate(complete):
        yield line
        if turn > _TURNS_BEFORE_GUESSING and not turn % _TURNS_FOR_EACH_GUESS:
            yield next(guesses)


def _placements(line: _Line | None) -> list[Placement]:
    placements = []
    while line:
        form = line.piece.form
        y, x = divmod(line.corner, form.grid.stride)
        spot = Spot(line.state, x, y)
        cells = form.grid.points(form.cells(*spot))
        placements.append(Placement(form.shape.name, line.hold, spot, cells, line.spin))
        line = line.earlier
    return placements[::-1]


def winning_lines(
    start: Play, drop_points: DropPoints | None = None
) -> Iterator[list[Placement] | None]:
    """Wins from a position, with None between them while it works. It ends only when the
    search is complete, and gives at least one win if there is any."""
    if start.end:
        return
    start = start.lean_copy()
    mover = _Mover(start.whole, drop_points)
    complete = _exhaustive(start, bounds_for(start), mover)
    # The bot has no feel for a tiling.
    for line in complete if Tiling.suits(start) else _both(complete, _guessing(start, mover)):
        yield _placements(line) if line else None
