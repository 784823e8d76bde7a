"""The kinds of gravity, and the shortest-path solver that the body gravities share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.board import bodies
from game.engine.board.board import Board, Slide
from game.engine.board.bodies import Bonds
from game.engine.slots import from_fields

Movement = Callable[[Board], list[Slide]]


def drops(board: Board, bonds: Bonds) -> list[Slide]:
    """How far each cell falls, as shortest paths from the floor, walls and anchored cells.

    A path climbs a column, paying 1 for each empty cell it enters, and crosses bonds for
    nothing. A cell's distance is then the largest drop that keeps bodies rigid and apart,
    also where they rest only on each other. This is Dijkstra's search with a bucket for
    each distance; a bucket is one integer, so all its cells advance at once.
    """
    stride = board.grid.stride
    right, up, whole = bonds
    empty = ~board.filled
    waiting = board.filled
    slides = []
    entered = board.grid.floor | board.anchored | board.walls << stride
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
            slides.append(from_fields(Slide, (reached, distance, 0)))
        entered = ((entered | reached << stride) & empty) << stride
        distance += 1
    return slides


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
    gap, walls = 0, board.walls
    for index in range(count):
        cells = board.filled & first << index * step
        if not cells:
            gap += 1
        elif cells & board.anchored:
            gap = 0
        elif gap:
            if walls:
                gap = next((n for n in range(gap) if cells >> (n + 1) * step & walls), gap)
            if gap:
                moving[gap] = moving.get(gap, 0) | cells
    return [(cells, gap) for gap, cells in moving.items()]


def close_rows(board: Board) -> list[Slide]:
    grid, filled = board.grid, board.filled
    top = -(-filled.bit_length() // grid.stride)
    if ((filled + grid.cells) & grid.guard).bit_count() == top:  # No row below it is empty.
        return []
    return [Slide(cells, gap) for cells, gap in _close_gaps(board, grid.floor, grid.stride, top)]


def close_columns(board: Board) -> list[Slide]:
    grid = board.grid
    used = grid.columns_used(board.filled)
    if used.bit_count() == used.bit_length():
        return []
    return [
        Slide(cells, 0, gap) for cells, gap in _close_gaps(board, grid.left_edge, 1, grid.width)
    ]


class Gravity(NamedTuple):
    """The fields after `bonds` are promises that let the engine and the prover save work. The
    defaults promise nothing, so they are always right; a test tries each promise that is made."""

    movements: tuple[Movement, ...]
    """Those of one fall, in order."""
    bonds: Callable[[Board], Bonds]
    """Which cells share an outline."""
    ignores_pieces: bool = False
    """How cells fall does not depend on the pieces that they belong to."""
    ignores_colors: bool = False
    """Nor on their colours, or on which are inert."""
    keeps_columns: bool = False
    """No cell changes its column."""
    keeps_rows: bool = False
    """Cells that share a row go on doing so, and no others join them."""
    packs_columns: bool = False
    """A fall leaves no hole under a cell, unless that is anchored or on a wall."""
    flattens_pieces: bool = False
    """Cells above each other fall apart, so a shape's hole caves in."""
    spares_connected: bool = False
    """A connected piece that is dropped on a settled board without walls stays, and so does
    all else."""
    spares_any: bool = False
    """So does any piece, and among walls too."""

    def spares(self, is_connected: bool, has_walls: bool = False) -> bool:
        return self.spares_any or (is_connected and self.spares_connected and not has_walls)


def _fall_as_bodies(form: Callable[[Board], Bonds], board: Board) -> list[Slide]:
    if not board.filled >> board.grid.stride & ~board.filled:  # No cell has a gap under it.
        return []
    return drops(board, form(board))


def body_gravity(form: Callable[[Board], Bonds], **promises: bool) -> Gravity:
    """Bodies fall straight down."""
    return Gravity((partial(_fall_as_bodies, form),), form, keeps_columns=True, **promises)


def _line_gravity(*movements: Movement, **promises: bool) -> Gravity:
    """Whole rows or columns close up."""
    blind = Gravity(movements, bodies.by_piece, **promises)
    return blind._replace(ignores_pieces=True, ignores_colors=True, keeps_rows=True)


GRAVITIES = {
    "none": _line_gravity(keeps_columns=True, spares_any=True),
    "row": _line_gravity(close_rows, keeps_columns=True, spares_connected=True),
    "row-column": _line_gravity(close_rows, close_columns),
    "block": body_gravity(
        bodies.by_cell,
        ignores_pieces=True,
        ignores_colors=True,
        packs_columns=True,
        flattens_pieces=True,
    ),
    "slab": body_gravity(bodies.by_slab, ignores_colors=True, flattens_pieces=True),
    "piece": body_gravity(bodies.by_piece, ignores_colors=True, spares_any=True),
    "sticky": body_gravity(bodies.by_color, ignores_pieces=True),
    "mass": body_gravity(
        bodies.by_touch, ignores_pieces=True, ignores_colors=True, spares_connected=True
    ),
}
