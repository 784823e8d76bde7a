"""Versus: what clears send, and how garbage arrives.

Garbage is counted in rows under `rows` and `lines`, and in cells under the colour rules.
"""

from dataclasses import replace
from typing import NamedTuple

from game.engine.board import Board, Move
from game.engine.chain import Clear, Fall, Step, resolve
from game.engine.level import Rules
from game.engine.palette import INERT_COLOR
from game.engine.rng import Rng

_ROWS_FOR_CLEARS = (0, 0, 1, 2)
"""From four clears on, a row for each."""
_SIXTHS_FOR_PHASE = (1, 4, 9, 16, 26)
"""Sixths of a row of cells. Each later phase sends 12 more than the one before."""
_MOST_ROWS_AT_ONCE = 6


def attack(clear: Clear, rules: Rules) -> int:
    """What one phase sends."""
    if not rules.matches_colors:
        for_clears = _ROWS_FOR_CLEARS[clear.clears] if clear.clears < 4 else clear.clears
        return for_clears + 2 * (clear.phase - 1)
    listed = min(clear.phase, len(_SIXTHS_FOR_PHASE))
    sixths = _SIXTHS_FOR_PHASE[listed - 1] + 12 * (clear.phase - listed)
    matched = (clear.cells & ~clear.board.inert).bit_count()
    return -(-sixths * clear.board.grid.width // 6) + (matched - rules.match) // 2


class Delivery(NamedTuple):
    board: Board
    steps: list[Step]
    amount: int


def deliver(board: Board, waiting: int, rules: Rules, rng: Rng) -> Delivery:
    """As much of the waiting garbage as arrives after one lock."""
    grid = board.grid
    rows = min(_MOST_ROWS_AT_ONCE, grid.height // 2)
    if rules.matches_colors:
        count = min(waiting, rows * grid.width)
        return _scatter(board, count, rng) if rules.entry == "place" else _rain(board, count, rng)
    return _rise(board, min(waiting, rows), rules, rng)


def _shuffled(count: int, rng: Rng) -> list[int]:
    rest = list(range(count))
    return [rest.pop(rng.below(len(rest))) for _ in range(count)]


def _with_inert(board: Board, cells: int) -> Board:
    colors = {**board.colors, INERT_COLOR: board.colors.get(INERT_COLOR, 0) | cells}
    return board._replace(filled=board.filled | cells, colors=colors, inert=board.inert | cells)


def _rain(board: Board, count: int, rng: Rng) -> Delivery:
    grid = board.grid
    start = max(grid.height, grid.top(board.filled))
    layers, extra = divmod(count, grid.width)
    moves = []
    for rank, x in enumerate(_shuffled(grid.width, rng)):
        if height := layers + (rank < extra):
            drop = start - grid.top(board.filled & grid.left_edge << x)
            moves.append(Move(grid.box(x, start, 1, height), drop))
    above = _with_inert(board, sum(move.cells for move in moves))
    moves = [move for move in moves if move.down]
    return Delivery(above.after(moves), [Fall(above, moves)] if moves else [], count)


def _scatter(board: Board, count: int, rng: Rng) -> Delivery:
    """Seen from overhead, dropped cells land anywhere."""
    grid = board.grid
    empty = grid.points(grid.well & ~board.filled)
    cells = grid.mask(empty[index] for index in _shuffled(len(empty), rng)[:count])
    return Delivery(_with_inert(board, cells), [], count)


def _rise(board: Board, count: int, rules: Rules, rng: Rng) -> Delivery:
    """The gap goes where nothing will fall into it and clear a row unearned."""
    grid = board.grid
    falling = replace(rules, fall="after-lock")
    earned = sum(resolve(board, falling).clears)
    gaps = _shuffled(grid.width, rng)
    for rows in range(count, 0, -1):
        lifted = board.lifted(rows)
        for gap in gaps:
            added = [(grid.floor ^ 1 << gap) << y * grid.stride for y in range(rows)]
            risen = _with_inert(lifted, sum(added))._replace(pieces=(*lifted.pieces, *added))
            chain = resolve(risen, falling)
            if sum(chain.clears) <= earned:
                if rules.fall == "after-lock":
                    return Delivery(chain.board, chain.steps, rows)
                return Delivery(risen, [], rows)
    return Delivery(board, [], 0)
