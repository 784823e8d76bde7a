"""Walking the tree of placements in search of wins."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import count

from game.engine.grid import indices
from game.engine.placement import Spot
from game.engine.play import Play
from game.search.bounds import Bounds, bounds_for
from game.search.essentials import identity_for, lean
from game.search.judging import Judge
from game.search.performing import Move
from game.search.reach import landings

_MEMORY_BYTES = 300 << 20
_POSITIONS_A_TURN = 256
_TURNS_BEFORE_GUESSING = 60
_TURNS_FOR_EACH_GUESS = 3

_Line = tuple["_Line", bool, Play, Spot] | None
"""The moves so far, last one outermost: earlier moves, hold, the play before the lock, where."""
_Search = Iterator[_Line]
"""Gives each winning line, and None now and then so that it can be interrupted."""


_remembered_landings = lru_cache(maxsize=1024)(landings)
"""With hold, the same piece meets the same board many times."""


def _successors(play: Play, line: _Line, bounds: Bounds) -> Iterator[tuple[Play, _Line]]:
    yield from _placed(play, line, bounds, hold=False)
    swapped = play.copy()
    if swapped.hold():
        same = play.held and swapped.piece is play.piece and swapped.spot == play.spot
        if not same:
            yield from _placed(swapped, line, bounds, hold=True)


def _placed(play: Play, line: _Line, bounds: Bounds, hold: bool) -> Iterator[tuple[Play, _Line]]:
    if not (piece := play.piece):
        return
    allowed, filled, stride = bounds.allowed(play), play.board.filled, play.board.grid.stride
    for state, corners in enumerate(_remembered_landings(piece, filled, play.rules, play.spot)):
        mask = piece.form.masks[state]
        for at in indices(corners):
            if allowed is None or allowed(filled | mask << at):
                after = play.copy()
                after.state, after.x, after.y = spot = Spot(state, at % stride, at // stride)
                after.hard_drop()
                yield after, (line, hold, play, spot)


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
    kind = start.level.goal.kind
    positions = count(1)

    def worth(entry: tuple[Play, _Line]) -> float:
        play = entry[0]
        promise = 150 * judge.promise(play.board) if kind in ("chain", "score") else 0
        return judge.value(play.board) + promise + 40 * (kind == "rows") * play.rows

    for attempt in count():
        width = 3 ** min(attempt, 7)
        beam: list[tuple[Play, _Line]] = [(start, None)]
        while beam:
            found: dict[Hashable, tuple[float, tuple[Play, _Line]]] = {}
            for entry in (after for before in beam for after in _successors(*before, no_bounds)):
                play, line = entry
                if not next(positions) % (_POSITIONS_A_TURN // 4):
                    yield None
                if not play.end:
                    found[identity(play)] = worth(entry), entry
                    if len(found) > 8 * width + 200:
                        found = dict(nlargest(width, found.items(), key=lambda item: item[1][0]))
                elif play.end.won:
                    yield line
            beam = [entry for _, entry in nlargest(width, found.values(), key=lambda pair: pair[0])]


def _both(complete: _Search, guesses: _Search) -> _Search:
    for turn, line in enumerate(complete):
        yield line
        if turn > _TURNS_BEFORE_GUESSING and not turn % _TURNS_FOR_EACH_GUESS:
            yield next(guesses)


def _moves(line: _Line) -> list[Move]:
    moves = []
    while line:
        line, hold, before, spot = line
        assert before.piece
        form = before.piece.form
        cells = form.grid.points(form.cells(*spot))
        moves.append(Move(form.shape.name, hold, spot, cells))
    return moves[::-1]


def winning_lines(start: Play, prune: bool = True) -> Iterator[list[Move] | None]:
    """Wins from a position, with None between them while it works. It ends only when the
    search is complete, and gives at least one win if there is any."""
    start = start.copy()
    start.board = lean(start.board, start.rules)
    if start.end:
        return
    complete = _exhaustive(start, bounds_for(start) if prune else [Bounds()])
    for line in _both(complete, _guessing(start)) if prune else complete:
        yield _moves(line) if line else None
