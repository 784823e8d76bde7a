"""How garbage arrives. It is counted in rows where lines clear, and in cells where colours do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board, Slide
from game.engine.board.palette import INERT_COLOR
from game.engine.rng import Rng
from game.engine.rules.chain import Chain, Fall, Step, resolve
from game.engine.rules.rules import Rules

_MOST_ROWS_AT_ONCE = 6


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
        return drop_cells(board, count, rules, rng)
    return _rise(board, min(waiting, rows), rules, rng)


def shuffled(count: int, rng: Rng) -> list[int]:
    rest = list(range(count))
    return [rest.pop(rng.below(len(rest))) for _ in range(count)]


def open_columns(board: Board, row: int) -> list[int]:
    """Those without a wall in that row."""
    return [x for x in range(board.grid.width) if not board.walls & board.grid.bit(x, row)]


def _with_inert(board: Board, cells: int) -> Board:
    colors = {**board.colors, INERT_COLOR: board.colors.get(INERT_COLOR, 0) | cells}
    return board._replace(filled=board.filled | cells, colors=colors, inert=board.inert | cells)


def drop_cells(board: Board, count: int, rules: Rules, rng: Rng) -> Delivery:
    delivery = _scatter(board, count, rng) if rules.hovers else _rain(board, count, rng)
    if rules.loses_overflow:
        return delivery._replace(board=delivery.board.without(~board.grid.well))
    return delivery


def _rain(board: Board, count: int, rng: Rng) -> Delivery:
    grid = board.grid
    start = max(grid.height, grid.top(board.filled))
    columns = open_columns(board, grid.height - 1) or range(grid.width)
    layers, extra = divmod(count, len(columns))
    slides = []
    for rank, index in enumerate(shuffled(len(columns), rng)):
        x = columns[index]
        if height := layers + (rank < extra):
            drop = start - grid.top(board.solid & grid.left_edge << x)
            slides.append(Slide(grid.box(x, start, 1, height), drop))
    above = _with_inert(board, sum(slide.cells for slide in slides))
    slides = [slide for slide in slides if slide.down]
    return Delivery(above.after(slides), [Fall(above, slides)] if slides else [], count)


def _scatter(board: Board, count: int, rng: Rng) -> Delivery:
    """Seen from overhead, dropped cells land anywhere."""
    grid = board.grid
    empty = grid.points(grid.well & ~board.solid)
    cells = grid.mask(empty[index] for index in shuffled(len(empty), rng)[:count])
    return Delivery(_with_inert(board, cells), [], count)


def with_rows(board: Board, gaps: Sequence[int]) -> Board:
    """Lifted by a row of garbage for each gap, the lowest first."""
    grid, lifted = board.grid, board.lifted(len(gaps))
    added = [
        (grid.floor ^ 1 << gap) << y * grid.stride & ~board.walls for y, gap in enumerate(gaps)
    ]
    pieces = (*lifted.pieces, *(row for row in added if row & (row - 1)))
    return _with_inert(lifted, sum(added))._replace(pieces=pieces)


def settled(board: Board, rules: Rules) -> Chain:
    """What would follow if everything were let fall now."""
    return resolve(board, rules if rules.falls_after_lock else replace(rules, fall="after-lock"))


def _rise(board: Board, count: int, rules: Rules, rng: Rng) -> Delivery:
    """The gap goes where nothing will fall into it and clear a row unearned."""
    earned = sum(settled(board, rules).clears)
    columns = open_columns(board, 0)
    gaps = [columns[index] for index in shuffled(len(columns), rng)]
    for rows in range(count, 0, -1):
        for gap in gaps:
            risen = with_rows(board, [gap] * rows)
            chain = settled(risen, rules)
            if sum(chain.clears) <= earned:
                if rules.falls_after_lock:
                    return Delivery(chain.board, chain.steps, rows)
                return Delivery(risen, [], rows)
    return Delivery(board, [], 0)


def overhangs(board: Board) -> int:
    """The walls that rising cells would be pushed into."""
    return board.walls & ~(board.walls << board.grid.stride | board.grid.floor)
