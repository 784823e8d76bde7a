"""What a pass of reactions did to the cells, told from its boards alone, so any reaction shows."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Grid
from game.engine.rules.reactions.reaction import TURN
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Clear, Firing, Reacted

_REACH = 3
"""A cell that goes further is shown to vanish in one place and appear in the other."""
_OFFSETS = sorted(
    product(range(-_REACH, _REACH + 1), repeat=2), key=lambda to: (to[0] ** 2 + to[1] ** 2, to[1])
)[1:]
_MOST_FIRINGS = 16
_MOST_WAVES = 6


class Shift(NamedTuple):
    cells: int
    right: int
    up: int


class Alterations(NamedTuple):
    """`moves`, `merges` and `removed` are cells of the board before."""

    moves: list[Shift]
    merges: list[Shift]
    """Each goes into a cell that changes or appears."""
    removed: int
    made: int
    changed: int
    arrived: int
    """Where the moves end."""


def _shifted(grid: Grid, cells: int, right: int, up: int) -> int:
    if abs(right) >= grid.width:
        return 0
    cells &= grid.box(max(0, -right), 0, grid.width - abs(right), grid.height)
    shift = up * grid.stride + right
    return cells << shift if shift > 0 else cells >> -shift


def _alike(before: Board, after: Board, gone: int, made: int) -> Iterator[tuple[int, int]]:
    """The cells that went and that came, for each look that both have."""
    kinds = [(cells, after.specials.get(kind, 0)) for kind, cells in before.specials.items()]
    kinds.append((~sum(before.specials.values()), ~sum(after.specials.values())))
    for color, cells in before.colors.items():
        if (went := gone & cells) and (came := made & after.colors.get(color, 0)):
            yield from ((went & old, came & new) for old, new in kinds if went & old and came & new)


def _moves(grid: Grid, went: int, came: int) -> Iterator[Shift]:
    """The way that explains the most cells comes first, and of equal ones the shortest."""
    while went and came:
        ways = (Shift(went & _shifted(grid, came, -x, -y), x, y) for x, y in _OFFSETS)
        best = max(ways, key=lambda move: move.cells.bit_count())
        if not best.cells:
            return
        yield best
        went, came = went ^ best.cells, came ^ _shifted(grid, *best)


def _merges(grid: Grid, went: int, into: int) -> Iterator[Shift]:
    for right, up in _OFFSETS if went and into else ():
        if cells := went & _shifted(grid, into, -right, -up):
            yield Shift(cells, right, up)
            went ^= cells


def alterations_of(step: Reacted) -> Alterations:
    before, after, grid = step.board, step.after, step.board.grid
    gone, made = step.altered & ~after.filled, step.altered & ~before.filled
    changed, arrived = step.altered & ~(gone | made), 0
    moves: list[Shift] = []
    merges: list[Shift] = []
    for firing in [one for one in step.firings if one.changed & gone][:_MOST_FIRINGS]:
        own = firing.changed
        for went, came in _alike(before, after, gone & own, made & own):
            for move in _moves(grid, went, came):
                moves.append(move)
                gone, arrived = gone ^ move.cells, arrived | _shifted(grid, *move)
        made &= ~arrived
        for move in _merges(grid, gone & own, (changed | made) & own):
            merges.append(move)
            gone ^= move.cells
    return Alterations(moves, merges, gone, made, changed, arrived)


def source_of(firing: Firing, board: Board) -> int:
    """The cells that set it off: the specials that it tested, or else all the cells."""
    tested = firing.found & board.filled
    return tested & sum(board.specials.values()) or tested


def marked_by(firing: Firing, step: Reacted) -> int:
    return firing.changed & ~step.altered


def cracked_by(step: Reacted) -> int:
    """The cells that stay, but lose a special or get another, where the pass takes none away."""
    before, after = step.board, step.after
    if step.altered & ~after.filled:
        return 0
    kept = sum(cells & after.specials.get(one, 0) for one, cells in before.specials.items())
    aged = step.altered & sum(before.specials.values()) & ~kept
    # What happens with every piece, such as counting down, is no event.
    return 0 if step.when == TURN and not step.points else aged


def hurt_by(step: Reacted, rules: Rules) -> int:
    """The body that withstands a clear while a reaction that speaks alters a part of it."""
    board, grid = step.board, step.board.grid
    if not (hit := spoken_of(step, rules) & step.altered & step.spared):
        return 0
    beside = grid.around(hit) & step.spared & ~step.altered
    body = sum(cells for cells in board.colors.values() if cells & beside)
    return grid.flood(hit, hit | body | sum(board.specials.values()) * bool(body))


def spoken_of(step: Reacted, rules: Rules) -> int:
    """The places that were changed by the reactions that have words."""
    cells = 0
    for firing in step.firings:
        cells |= firing.changed if rules.reactions[firing.reaction].say else 0
    return cells


def gathered(clear: Clear, cause: Reacted | None) -> list[Shift]:
    """Its cells that merge: one of their kind, which touches them, stays and becomes another."""
    if not (cause and cause.after is clear.board and cause.altered):
        return []
    grid, moves = clear.board.grid, list[Shift]()
    for kind, cells in cause.board.specials.items():
        into = cells & cause.altered & clear.board.filled & ~clear.board.specials.get(kind, 0)
        if into and (going := cells & clear.cells):
            moves += _merges(grid, grid.flood(into, into | going) & going, into)
    return moves


def _spread(grid: Grid, source: int, cells: int) -> Iterator[int]:
    """Those cells by their distance from the source, which itself comes first."""
    reached = source or cells
    for _ in range(grid.width + grid.height):
        yield cells & reached
        if not (cells := cells & ~reached):
            return
        reached |= grid.around(reached)
    yield cells


def waves_of(clear: Clear, cause: Reacted | None) -> list[int]:
    """Its cells in the order in which a blast reaches them. `cause` is the pass before it."""
    grid, left = clear.board.grid, clear.cells
    if not (clear.struck and cause and cause.after is clear.board):
        return [left]
    firings = [one for one in cause.firings if marked_by(one, cause) & left]
    for firing in firings:
        left &= ~marked_by(firing, cause)
    rings = [left]
    for firing in firings:
        source = source_of(firing, cause.board)
        start = next((n for n, ring in enumerate(rings) if ring & source), 0)
        cells = marked_by(firing, cause) & clear.cells & ~left
        left |= cells
        for number, ring in enumerate(_spread(grid, source, cells), start):
            rings += [0] * (number == len(rings))
            rings[number] |= ring
    rings = [ring for ring in rings if ring]
    waves = [0] * min(len(rings), _MOST_WAVES)
    for number, ring in enumerate(rings):
        waves[number * len(waves) // len(rings)] |= ring
    return waves
