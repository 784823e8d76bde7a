"""The kinds of gravity, and the shortest-path solver that the body gravities share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.engine import bodies
from game.engine.board import Board, Move
from game.engine.bodies import Bonds

Stage = Callable[[Board], list[Move]]


def drops(board: Board, bonds: Bonds) -> list[Move]:
    """How far each cell falls, as shortest paths from the floor and the anchored cells.

    A path climbs a column, paying 1 for each empty cell it enters, and crosses bonds for
    nothing. A cell's distance is then the largest drop that keeps bodies rigid and apart,
    also where they rest only on each other. This is Dijkstra's search with a bucket for
    each distance; a bucket is one integer, so all its cells advance at once.
    """
    stride = board.grid.stride
    right, up, whole = bonds
    empty = ~board.filled
    waiting = board.filled
    moves = []
    entered = board.grid.floor | board.anchored
    distance = 0
    while waiting:
        before = waiting
        front = entered & waiting
        while front:
            while front:
                waiting ^= front
                front = waiting & (
                    front << stride
                    | (front & right) << 1
                    | front >> 1 & right
                    | front >> stride & up
                )
            if whole and waiting:
                front, whole = _rest_of_reached(whole, waiting)
        reached = before ^ waiting
        if reached and distance:
            moves.append(Move(reached, distance))
        entered = ((entered | reached << stride) & empty) << stride
        distance += 1
    return moves


def _rest_of_reached(whole: Sequence[int], waiting: int) -> tuple[int, tuple[int, ...]]:
    """The waiting cells of bodies that the search has entered, and the bodies it has not."""
    rest = 0
    untouched = []
    for body in whole:
        part = body & waiting
        if part == body:
            untouched.append(body)
        else:
            rest |= part
    return rest, tuple(untouched)


def _close_gaps(board: Board, first: int, step: int, count: int) -> list[tuple[int, int]]:
    """Slide parallel lines together. Gives the cells that move and by how many lines."""
    moving: dict[int, int] = {}
    gap = 0
    for index in range(count):
        cells = board.filled & first << index * step
        if not cells:
            gap += 1
        elif cells & board.anchored:
            gap = 0
        elif gap:
            moving[gap] = moving.get(gap, 0) | cells
    return [(cells, gap) for gap, cells in moving.items()]


def close_rows(board: Board) -> list[Move]:
    grid, filled = board.grid, board.filled
    top = grid.top(filled)
    if grid.rows_used(filled) == top:
        return []
    return [Move(cells, gap) for cells, gap in _close_gaps(board, grid.floor, grid.stride, top)]


def close_columns(board: Board) -> list[Move]:
    grid = board.grid
    used = grid.columns_used(board.filled)
    if used.bit_count() == used.bit_length():
        return []
    return [Move(cells, 0, gap) for cells, gap in _close_gaps(board, grid.left_edge, 1, grid.width)]


class Gravity(NamedTuple):
    stages: tuple[Stage, ...]
    """The movements of one fall, in order."""
    bonds: Callable[[Board], Bonds]
    """Which cells share an outline."""
    uses_pieces: bool = False
    uses_colors: bool = False
    chains_by_rows: bool = True
    """Whether a fall can fill a row, and below, whether it can bring colours together."""
    chains_by_color: bool = True


def _fall_as_bodies(form: Callable[[Board], Bonds], board: Board) -> list[Move]:
    return drops(board, form(board))


def body_gravity(form: Callable[[Board], Bonds], **uses: bool) -> Gravity:
    return Gravity((partial(_fall_as_bodies, form),), form, **uses)


GRAVITIES = {
    "none": Gravity((), bodies.by_piece, chains_by_rows=False, chains_by_color=False),
    "row": Gravity((close_rows,), bodies.by_piece, chains_by_rows=False),
    "row-column": Gravity((close_rows, close_columns), bodies.by_piece, chains_by_rows=False),
    "block": body_gravity(bodies.by_cell),
    "slab": body_gravity(bodies.by_slab, uses_pieces=True),
    "piece": body_gravity(bodies.by_piece, uses_pieces=True),
    "sticky": body_gravity(bodies.by_color, uses_colors=True),
    "mass": body_gravity(bodies.by_touch),
}
