"""How garbage arrives. It is counted in rows where lines clear, and in cells where colours do."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.board import Board, Slide
from game.engine.chain import Fall, Step, resolve
from game.engine.palette import INERT_COLOR
from game.engine.rng import Rng
from game.engine.rules import Rules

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
        return _scatter(board, count, rng) if rules.hovers else _rain(board, count, rng)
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
    slides = []
    for rank, x in enumerate(_shuffled(grid.width, rng)):
        if height := layers + (rank < extra):
            drop = start - grid.top(board.filled & grid.left_edge << x)
            slides.append(Slide(grid.box(x, start, 1, height), drop))
    above = _with_inert(board, sum(slide.cells for slide in slides))
    slides = [slide for slide in slides if slide.down]
    return Delivery(above.after(slides), [Fall(above, slides)] if slides else [], count)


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
                if rules.falls_after_lock:
                    return Delivery(chain.board, chain.steps, rows)
                return Delivery(risen, [], rows)
    return Delivery(board, [], 0)
