"""Boards that are cut to fit any shape: a slot to spin into, rows to empty, an outline to fill."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from random import Random
from typing import NamedTuple

from game.engine.board.grid import Grid, indices
from game.engine.board.palette import INERT_COLOR
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE
from game.engine.pieces.placement import Form, Piece
from game.engine.pieces.shapes import Shape
from game.engine.pieces.spins import SPIN
from game.engine.play.deal import piece_of
from game.engine.rules.rules import Rules
from game.formats import limits
from game.search.movegen.placements import landings, landings_by_spin

_MOST_CARVING_TRIES = 60
_FILLINGS, _TRIES_IN_A_FILLING = 40, 400


class Slot(NamedTuple):
    cells: int
    queue: list[Shape]
    clears: int


def _piece(shape: Shape, grid: Grid, rules: Rules) -> Piece:
    return piece_of(shape, grid, (INERT_COLOR,) * len(shape.cells), rules.turning)


def _cells_at(form: Form, corners: Iterable[int]) -> Iterator[int]:
    """The piece's cells at each of the corners, which are given state by state."""
    return (form.masks[state] << at for state, ats in enumerate(corners) for at in indices(ats))


def _places(form: Form, filled: int) -> Iterator[int]:
    return _cells_at(form, (form.corners_inside(filled, n) for n in range(len(form.poses))))


def _full_rows(grid: Grid, filled: int) -> int:
    return ((filled + grid.left_edge) & grid.guard).bit_count()


def _spin_starts(form: Form, state: int, x: int) -> Iterator[int]:
    """The cells from which one turn can take the piece to that place on the floor."""
    for direction in (CLOCKWISE, ANTICLOCKWISE):
        before = form.state_after(state, -direction)
        for kick in form.kicks(before, direction)[1]:
            if form.fits(0, before, x - kick.dx, -kick.dy):
                yield form.cells(before, x - kick.dx, -kick.dy)


def spin_slots(shape: Shape, grid: Grid, rules: Rules) -> list[Slot]:
    """For each state that can be spun into, the slot that clears most. A shape that is dropped
    down a shaft beside it gets there by one turn."""
    piece = _piece(shape, grid, rules)
    form, found = piece.form, {}
    for state, pose in enumerate(form.poses[:4]):
        x = max(0, form.last_columns[state] - 1) * (2 + state % 2) // 5 + 1
        if x > form.last_columns[state] or pose.height + 2 > grid.height:
            continue
        target = form.cells(state, x, 0)

        def is_spun(filled: int, target: int = target) -> bool:
            return target in _cells_at(form, landings_by_spin(piece, filled, rules)[SPIN])

        hollows = (target | grid.at_or_over(start) for start in _spin_starts(form, state, x))
        boards = [grid.below(pose.height + 1) & ~hollow for hollow in hollows]
        boards.sort(key=lambda filled: -_full_rows(grid, filled | target))
        if filled := next(
            (one for one in boards if _full_rows(grid, one | target) and is_spun(one)), 0
        ):
            # Of the top row, only the lid and what leads up to it are needed.
            roof = filled & ~grid.below(pose.height)
            lids = (part for part in grid.regions(roof) if is_spun(filled ^ roof | part))
            filled = filled ^ roof | next(lids, roof)
            found[piece.parts(state)] = Slot(filled, [shape], _full_rows(grid, filled | target))
    return sorted(found.values(), key=lambda slot: slot.clears)


def _lifted_out(piece: Piece, filled: int, rules: Rules, random: Random, first: bool) -> int:
    """The cells of one place from which the piece can have been dropped last, or 0."""
    form, grid = piece.form, piece.form.grid
    places = list(_places(form, grid.well & ~filled))
    for cells in random.sample(places, min(len(places), _MOST_CARVING_TRIES)):
        # The last piece reaches into every row, so that none clears before it.
        if first and grid.rows_used(cells) != grid.top(filled):
            continue
        if cells in _cells_at(form, landings(piece, filled ^ cells, rules)):
            return cells
    return 0


def clearing_slot(shapes: Sequence[Shape], grid: Grid, rules: Rules, seed: int) -> Slot | None:
    """Full rows with as many of these shapes lifted out as will go."""
    random = Random(seed)
    last = _piece(shapes[0], grid, rules)
    for height in sorted(
        {pose.height for pose in last.form.poses if pose.height < grid.height}, reverse=True
    ):
        filled, queue = grid.below(height), list[Shape]()
        for shape in shapes:
            if cells := _lifted_out(_piece(shape, grid, rules), filled, rules, random, not queue):
                filled, queue = filled ^ cells, [shape, *queue]
            elif not queue:
                break
        if queue and filled:
            return Slot(filled, queue, height)
    return None


def packed_together(shapes: Sequence[Shape], grid: Grid, rules: Rules) -> tuple[int, list[Shape]]:
    """Each where it touches the others most, nearest the middle. Gives those that found room."""
    filled, placed = 0, list[Shape]()
    for shape in shapes:
        places = _places(_piece(shape, grid, rules).form, filled)

        def snugness(cells: int, filled: int = filled) -> tuple[int, int]:
            touching = grid.around(cells) & filled
            both = cells | filled
            size = grid.columns_used(both).bit_count() ** 2 + grid.rows_used(both) ** 2
            off_centre = sum(
                abs(2 * x - grid.width) + abs(2 * y - grid.height)
                for x, y in grid.points(cells & -cells)
            )
            return 8 * touching.bit_count() - size, -off_centre

        near = grid.around(filled) or -1
        if cells := max((one for one in places if one & near), key=snugness, default=0):
            filled, placed = filled | cells, [*placed, shape]
    return filled, placed


def filling(empty: int, shapes: Sequence[Shape], grid: Grid, rules: Rules) -> list[Shape] | None:
    """Pieces that cover just these places, each shape about as often as the others. None if a
    short search finds none that a tray can hold."""
    covering: dict[int, list[tuple[Shape, int]]] = {}
    """By the first place that each covers."""
    for shape in shapes:
        form = _piece(shape, grid, rules).form
        for mask, state in {mask: state for state, mask in enumerate(form.masks)}.items():
            for at in indices(form.corners_inside(grid.well & ~empty, state)):
                covering.setdefault((mask & -mask) << at, []).append((shape, mask << at))
    unit, random = gcd(*(len(shape.cells) for shape in shapes)), Random(0)
    unit = unit if all(shape.is_connected for shape in shapes) else 1

    def rest_of(empty: int, used: list[Shape], tries: Iterator[int]) -> list[Shape] | None:
        if not empty or len(used) == limits.TRAY or next(tries, None) is None:
            return None if empty else used
        if unit > 1 and any(part.bit_count() % unit for part in grid.regions(empty)):
            return None
        fitting = [one for one in covering.get(empty & -empty, ()) if one[1] & empty == one[1]]
        fitting.sort(key=lambda one: used.count(one[0]) + random.random() * 1.5)
        found = (rest_of(empty ^ cells, [*used, shape], tries) for shape, cells in fitting)
        return next(filter(None, found), None)

    # Many short searches find a way sooner than one that is stuck behind a bad start.
    searches = (rest_of(empty, [], iter(range(_TRIES_IN_A_FILLING))) for _ in range(_FILLINGS))
    return next(filter(None, searches), None)
