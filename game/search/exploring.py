"""Walking the tree of placements in search of wins."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from game.engine.grid import indices
from game.engine.placement import Piece, Spot
from game.engine.play import Play
from game.engine.records import slotted
from game.search.bounds import Bounds, bounds_for
from game.search.identity import identity_for
from game.search.judging import Judge
from game.search.performing import Placement
from game.search.reach import landings

_MEMORY_BYTES = 300 << 20
_POSITIONS_A_TURN = 256
_TURNS_BEFORE_GUESSING = 60
_TURNS_FOR_EACH_GUESS = 3


@slotted
class _Line:
    """The last placement of a line of play."""

    earlier: "_Line | None"
    hold: bool
    piece: Piece
    state: int
    corner: int


class _Guess(NamedTuple):
    worth: float
    play: Play
    line: _Line | None


_Search = Iterator[_Line | None]
"""Gives each winning line, and None now and then so that it can be interrupted."""
_Successors = Iterator[tuple[Play, _Line]]
_remembered_landings = lru_cache(maxsize=1024)(landings)
"""With hold, the same piece meets the same board many times."""


def _successors(play: Play, line: _Line | None, bounds: Bounds) -> _Successors:
    yield from _placed(play, line, bounds, hold=False)
    swapped = play.copy()
    if swapped.hold():
        same = play.hand.held and swapped.piece is play.piece and swapped.spot == play.spot
        if not same:
            yield from _placed(swapped, line, bounds, hold=True)


def _placed(play: Play, line: _Line | None, bounds: Bounds, hold: bool) -> _Successors:
    if not (piece := play.piece):
        return
    allowed, filled = bounds.allowed(play), play.board.filled
    for state, corners in enumerate(_remembered_landings(piece, filled, play.rules, play.spot)):
        mask = piece.form.masks[state]
        for at in indices(corners):
            if allowed is None or allowed(filled | mask << at):
                yield play.after_placing(state, at), _Line(line, hold, piece, state, at)


def _exhaustive(start: Play, all_bounds: Iterable[Bounds]) -> _Search:
    identity = identity_for(start.level)
    board = start.board
    masks = 3 + len(board.pieces) + len(start.level.queue or ()) + 2 * len(board.colors)
    most = _MEMORY_BYTES // (250 + min(masks, 400) * (48 + board.grid.well.bit_length() // 7))
    positions = count(1)
    for bounds in all_bounds:
        seen: set[Hashable] = set()
        stack = [] if bounds.hopeless(start) else [_successors(start, None, bounds)]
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
                        stack.append(_successors(play, line, bounds))
                        break
            else:
                stack.pop()
        yield None


def _guessing(start: Play) -> _Search:
    """Ever wider beams of the positions that the bot likes. They win long, easy levels that
    a complete search would never finish, and prove nothing when they fail."""
    judge, identity, no_bounds = Judge(start.level), identity_for(start.level), Bounds()
    goal, weights = start.level.goal.traits, judge.weights
    positions = count(1)

    def worth(play: Play) -> float:
        value = judge.value(play.board)
        if goal.favours_chains:
            value += weights.beam_promised_phase * judge.promise(play.board)
        return value + weights.beam_clear * goal.counts_clears * play.tally.rows

    for attempt in count():
        width = 3 ** min(attempt, 7)
        beam = [_Guess(0, start, None)]
        while beam:
            found: dict[Hashable, _Guess] = {}
            for guess in beam:
                for play, line in _successors(guess.play, guess.line, no_bounds):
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
        placements.append(Placement(form.shape.name, line.hold, spot, cells))
        line = line.earlier
    return placements[::-1]


def winning_lines(start: Play) -> Iterator[list[Placement] | None]:
    """Wins from a position, with None between them while it works. It ends only when the
    search is complete, and gives at least one win if there is any."""
    if start.end:
        return
    start = start.lean_copy()
    for line in _both(_exhaustive(start, bounds_for(start)), _guessing(start)):
        yield _placements(line) if line else None
