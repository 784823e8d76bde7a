"""Proving that a level with a fixed queue can be won, or that it cannot."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import nlargest
from itertools import count
from typing import NamedTuple

from game.engine.gravity import GRAVITIES
from game.engine.grid import Point, indices
from game.engine.level import Level
from game.engine.placement import Spot
from game.engine.play import Play
from game.engine.playback import Recording
from game.search.bot import lean
from game.search.bounds import Bounds, bounds_for
from game.search.judging import Judge
from game.search.performing import Move, perform
from game.search.reach import landings

_MEMORY_BYTES = 300 << 20
_POSITIONS_A_TURN = 256
_TURNS_BEFORE_GUESSING = 60
_TURNS_FOR_EACH_GUESS = 3

_Line = tuple["_Line", bool, Play, Spot] | None
"""The moves so far, last one outermost: earlier moves, hold, the play before the lock, where."""
_Search = Iterator[_Line]
"""Gives each winning line, and None now and then so that it can be interrupted."""


class Verdict(NamedTuple):
    result: str
    """solved, impossible or unknown."""
    moves: list[Move] = []  # noqa: RUF012 - never changed
    recording: Recording | None = None
    """Inputs that have won the real game."""
    note: str = ""


def why_unprovable(level: Level) -> str:
    if level.mode != "solo":
        return f"the prover takes solo levels, and this is a {level.mode} level"
    if level.queue is None:
        return "the prover needs a fixed queue; playtest an endless level instead"
    return ""


def _successors(play: Play, line: _Line, bounds: Bounds) -> Iterator[tuple[Play, _Line]]:
    allowed, filled, stride = bounds.allowed(play), play.board.filled, play.board.grid.stride
    swapped = play.copy()
    for hold, before in ((False, play), (True, swapped)):
        if (hold and not swapped.hold()) or not (piece := before.piece):
            continue
        if hold and piece is play.piece and play.held and before.spot == play.spot:
            continue
        for state, corners in enumerate(landings(piece, filled, play.rules, before.spot)):
            mask = piece.form.masks[state]
            for at in indices(corners):
                if allowed is None or allowed(filled | mask << at):
                    after = before.copy()
                    after.state, after.x, after.y = spot = Spot(state, at % stride, at // stride)
                    after.hard_drop()
                    yield after, (line, hold, before, spot)


def _identity(level: Level) -> Callable[[Play], Hashable]:
    """What must be equal for two positions to have the same future."""
    gravity, kind = GRAVITIES[level.rules.gravity], level.goal.kind
    by_color = gravity.uses_colors or level.rules.matches_colors

    def identity(play: Play) -> Hashable:
        board = play.board
        return (
            board.filled,
            board.anchored,
            play.dealt,
            play.piece,
            play.held,
            gravity.uses_pieces and tuple(sorted(board.pieces)),
            by_color and (board.inert, *sorted(board.colors.items())),
            play.score if kind == "score" else play.rows,
        )

    return identity


def _exhaustive(start: Play, all_bounds: Iterable[Bounds]) -> _Search:
    identity = _identity(start.level)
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
    judge, identity, no_bounds = Judge(start.level), _identity(start.level), Bounds()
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
        cells: list[Point] = form.grid.points(form.cells(*spot))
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


def prove(level: Level, keep_going: Callable[[], bool]) -> Verdict:
    """Searches until `keep_going` says no."""
    colors_matter = level.rules.matches_colors or GRAVITIES[level.rules.gravity].uses_colors
    if level.depends_on_chance and colors_matter:
        return Verdict("unknown", note="its colours are random; fix them, or fix the seed")
    too_fast = False
    for moves in winning_lines(Play(level)):
        if moves:
            if recording := perform(level, moves):
                return Verdict("solved", moves, recording)
            too_fast = True
        if not keep_going():
            break
    else:
        # An endless level with a time limit is also finished by waiting.
        if not too_fast and not (level.time_limit and level.goal.kind == "endless"):
            return Verdict("impossible")
        too_fast = True
    note = (
        "no win that was found survives the level's speed and clock" if too_fast else "time ran out"
    )
    return Verdict("unknown", note=note)
