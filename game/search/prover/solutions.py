"""What makes two wins one solution: the same shapes in the same colours and specials, on the
same cells."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from operator import eq

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.engine.timing.events import EventKind
from game.search.movegen.line_inputs import Placement, placement_of
from game.search.prover.successors import Line, MoveGenerator
from game.search.prover.transposition import transposition_key_for


def _key_of_one(move: Placement) -> int:
    specials = (one and one.name for one in move.specials)
    facts = repr((move.shape, move.cells, move.colors, *specials)).encode()
    return int.from_bytes(blake2b(facts, digest_size=16).digest())


def key_of(moves: Sequence[Placement]) -> int:
    """A sum of 128-bit hashes, so the order makes no difference."""
    return sum(map(_key_of_one, moves))


@lru_cache(maxsize=1 << 15)
def key_of_lock(piece: Piece, state: int, corner: int) -> int:
    return _key_of_one(placement_of(piece, state, corner))


def key_of_line(line: Line | None) -> int:
    key = 0
    while line:
        key += key_of_lock(line.piece, line.state, line.corner)
        line = line.earlier
    return key


def differing(moves: Sequence[Placement], others: Sequence[Placement]) -> list[bool]:
    """For each of `moves`, whether `others` lack it."""
    rest, found = Counter(map(_key_of_one, others)), []
    for key in map(_key_of_one, moves):
        rest[key] -= 1
        found.append(rest[key] < 0)
    return found


def moves_in(level: Level, recording: Recording) -> list[Placement]:
    playback, moves = Playback(level, recording), []
    while not playback.finished:
        for event in playback.hurry()[0]:
            if event.what is EventKind.LOCK and (lock := event.lock):
                mask = lock.piece.form.masks[lock.state]
                corner = lock.cells.bit_length() - mask.bit_length()
                moves.append(placement_of(lock.piece, lock.state, corner))
    return moves


def plays_through(level: Level, moves: Sequence[Placement]) -> list[Play]:
    """The game before each move and after the last; only the first, if they cannot be made."""
    start = play_of(level)
    return [start, *(play for play, _ in following(start, moves, must_win=False))]


def following(
    start: Play, moves: Sequence[Placement], any_order: bool = False, must_win: bool = True
) -> list[tuple[Play, Line]]:
    """The game after each of these locks, or nothing if they cannot all be made."""
    movegen, position_key = MoveGenerator(start.whole), transposition_key_for(start.whole)
    facts = [(move.shape, start.board.grid.mask(move.cells), _key_of_one(move)) for move in moves]

    def ways(
        play: Play, line: Line | None, rest: tuple[int, ...]
    ) -> Iterator[tuple[Play, Line, tuple[int, ...]]]:
        for hold, ready in movegen.hands(play):
            for at, number in enumerate(rest if any_order else rest[:1]):
                shape, cells, key = facts[number]
                if ready.piece and ready.piece.form.shape.name == shape:
                    is_there = partial(eq, ready.board.filled | cells)
                    for after, step in movegen.placed(ready, line, hold, is_there, cells):
                        if key_of_lock(step.piece, step.state, step.corner) == key:
                            yield after, step, rest[:at] + rest[at + 1 :]

    path: list[tuple[Play, Line]] = []
    stack, seen = [ways(start, None, tuple(range(len(moves))))], set[Hashable]()
    while stack:
        for play, line, rest in stack[-1]:
            if not rest and (not must_win or (play.end and play.end.won)):
                return [*path, (play, line)]
            if rest and not play.end and (key := (position_key(play), rest)) not in seen:
                seen.add(key)
                path.append((play, line))
                stack.append(ways(play, line, rest))
                break
        else:
            stack.pop()
            del path[-1:]
    return []
