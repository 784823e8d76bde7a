"""How garbage arrives. It is counted in rows where lines clear, and in cells where colours do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.engine.board.board import Board, Slide
from game.engine.board.grid import indices
from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import by_name
from game.engine.rng import Rng
from game.engine.rules.chain import resolve
from game.engine.rules.level import GarbagePlan
from game.engine.rules.reactions.reaction_set import NO_REACTIONS
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Fall, Step

_MOST_ROWS_AT_ONCE = 6


class Delivery(NamedTuple):
    board: Board
    steps: list[Step]
    amount: int


Dressing = Callable[[Board, int], Board]
"""Gives new garbage cells the colours and the special that the level asks for."""


def deliver(board: Board, waiting: int, rules: Rules, plan: GarbagePlan, rng: Rng) -> Delivery:
    """As much of the waiting garbage as arrives after one lock."""
    grid, table, dress = board.grid, rules.attack_table, partial(dressed, plan, rules, rng)
    in_a_row = grid.width if rules.drops_garbage else 1
    most = min(_MOST_ROWS_AT_ONCE, grid.height // 2) * in_a_row
    if table and table.most_at_once:
        most = min(table.most_at_once, grid.height * in_a_row)
    if rules.drops_garbage:
        return drop_cells(board, min(waiting, most), rules, rng, dress)
    return _rise(board, min(waiting, most), rules, rng, dress)


def dressed(plan: GarbagePlan, rules: Rules, rng: Rng, board: Board, cells: int) -> Board:
    if plan.colored:
        parts: dict[str, int] = {}
        for at in indices(cells):
            color = rules.colors[rng.below(len(rules.colors))]
            parts[color] = parts.get(color, 0) | 1 << at
        board = board.painted(parts)._replace(inert=board.inert & ~cells)
    return with_share_of_special(board, cells, plan, rules, rng)


def with_share_of_special(
    board: Board, cells: int, plan: GarbagePlan, rules: Rules, rng: Rng
) -> Board:
    """The share is rounded up, so each row and each drop has at least one."""
    if not plan.special:
        return board
    places = list(indices(cells))
    count = -(-len(places) * plan.special_share // 100)
    chosen = sum(1 << places[index] for index in shuffled(len(places), rng)[:count])
    return board.with_special(chosen, by_name(rules.specials).get(plan.special))


def with_dressed_rows(board: Board, rows: int, dress: Dressing) -> Board:
    for y in range(rows):
        board = dress(board, board.filled & board.grid.floor << y * board.grid.stride)
    return board


def shuffled(count: int, rng: Rng) -> list[int]:
    rest = list(range(count))
    return [rest.pop(rng.below(len(rest))) for _ in range(count)]


def open_columns(board: Board, row: int) -> list[int]:
    """Those without a wall in that row."""
    return [x for x in range(board.grid.width) if not board.walls & board.grid.bit(x, row)]


def _with_inert(board: Board, cells: int) -> Board:
    colors = {**board.colors, INERT_COLOR: board.colors.get(INERT_COLOR, 0) | cells}
    return board._replace(filled=board.filled | cells, colors=colors, inert=board.inert | cells)


def drop_cells(board: Board, count: int, rules: Rules, rng: Rng, dress: Dressing) -> Delivery:
    delivery = (_scatter if rules.hovers else _rain)(board, count, rng, dress)
    if rules.loses_overflow:
        return delivery._replace(board=delivery.board.without(~board.grid.well))
    return delivery


def _rain(board: Board, count: int, rng: Rng, dress: Dressing) -> Delivery:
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
    cells = sum(slide.cells for slide in slides)
    above = dress(_with_inert(board, cells), cells)
    slides = [slide for slide in slides if slide.down]
    return Delivery(above.after(slides), [Fall(above, slides)] if slides else [], count)


def _scatter(board: Board, count: int, rng: Rng, dress: Dressing) -> Delivery:
    """Seen from overhead, dropped cells land anywhere."""
    grid = board.grid
    empty = grid.points(grid.well & ~board.solid)
    cells = grid.mask(empty[index] for index in shuffled(len(empty), rng)[:count])
    return Delivery(dress(_with_inert(board, cells), cells), [], count)


def with_rows(board: Board, gaps: Sequence[int]) -> Board:
    """Lifted by a row of garbage for each gap, the lowest first."""
    grid, lifted = board.grid, board.lifted(len(gaps))
    added = [
        (grid.floor ^ 1 << gap) << y * grid.stride & ~board.walls for y, gap in enumerate(gaps)
    ]
    pieces = (*lifted.pieces, *(row for row in added if row & (row - 1)))
    return _with_inert(lifted, sum(added))._replace(pieces=pieces)


def settled(board: Board, rules: Rules) -> Chain:
    """What would follow if everything were let fall now. Only a lock sets reactions off."""
    if rules.reactions or not rules.falls_after_lock:
        rules = replace(rules, fall="after-lock", reactions=NO_REACTIONS)
    return resolve(board, rules)


def _rise(board: Board, count: int, rules: Rules, rng: Rng, dress: Dressing) -> Delivery:
    """The gap goes where nothing will fall into it and clear a row unearned."""
    earned = sum(settled(board, rules).clears)
    columns = open_columns(board, 0)
    gaps = [columns[index] for index in shuffled(len(columns), rng)]
    for rows in range(count, 0, -1):
        for gap in gaps:
            risen = with_rows(board, [gap] * rows)
            chain, plain_colors = settled(risen, rules), risen.colors
            if sum(chain.clears) <= earned:
                risen = with_dressed_rows(risen, rows, dress)
                if not rules.falls_after_lock:
                    return Delivery(risen, [], rows)
                if rules.specials or rules.reactions or risen.colors != plain_colors:
                    # What these cells would clear waits for the next lock, and its reactions.
                    chain = settled(risen, replace(rules, clear="none"))
                return Delivery(chain.board, chain.steps, rows)
    return Delivery(board, [], 0)


def overhangs(board: Board) -> int:
    """The walls that rising cells would be pushed into."""
    return board.walls & ~(board.walls << board.grid.stride | board.grid.floor)
