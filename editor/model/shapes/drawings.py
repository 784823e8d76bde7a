"""Edits to the drawings that a shape has for its turned states.

Each gives a shape whose drawings have just the cells of its rows. Drawings that say no more than
turning about the pivot are left out.
"""

from collections.abc import Mapping
from itertools import product

from editor.model.shape_canvas import SIZE, Cells, laid_out, on_canvas
from game.engine.board.grid import Point
from game.formats.model.shape_set import ShapeDoc, bounds, drawn_cells, to_shape


def states_of_shape(shape: ShapeDoc) -> list[Cells]:
    """Its cells after no, one, two and three turns, each in the order of its rows."""
    left, top, _, height = bounds(shape.rows)
    chars, bottom = drawn_cells(shape.rows).values(), top + height - 1
    return [
        {
            (left + pose.left + x, bottom - pose.bottom - y): char
            for (x, y), char in zip(pose.cells, chars, strict=True)
        }
        for pose in to_shape(shape.changed(turn="rotate"), {}).poses
    ]


def with_all_drawings(shape: ShapeDoc) -> ShapeDoc:
    """With each state drawn, and on the canvas."""
    shape = on_canvas(shape)
    return shape if shape.drawings else laid_out(shape, states_of_shape(shape))


def _about_pivot(shape: ShapeDoc) -> list[Cells]:
    return states_of_shape(shape.changed(drawings=()))


def _with_states(shape: ShapeDoc, states: list[Cells]) -> ShapeDoc:
    shape = laid_out(shape, states)
    is_usual = [*map(drawn_cells, shape.drawings)] == _about_pivot(shape)[1:]
    return shape.changed(drawings=()) if is_usual else shape


def _with_state(shape: ShapeDoc, state: int, cells: Cells) -> ShapeDoc:
    states = states_of_shape(shape)
    states[state] = cells
    return _with_states(shape, states)


def _moved(cells: Cells, dx: int, dy: int) -> Cells:
    return {(x + dx, y + dy): char for (x, y), char in cells.items()}


def state_shifted(shape: ShapeDoc, state: int, dx: int, dy: int) -> ShapeDoc:
    """As far as the canvas allows."""
    shape = with_all_drawings(shape)
    rows = shape.drawings[state - 1]
    left, top, width, height = bounds(rows)
    dx, dy = max(-left, min(SIZE - left - width, dx)), max(-top, min(SIZE - top - height, dy))
    return _with_state(shape, state, _moved(drawn_cells(rows), dx, dy))


def cell_moved(shape: ShapeDoc, state: int, start: Point, end: Point) -> ShapeDoc:
    """A cell that is at `end` changes places with it."""
    shape = with_all_drawings(shape)
    swap, cells = {start: end, end: start}, drawn_cells(shape.drawings[state - 1])
    return _with_state(shape, state, {swap.get(at, at): char for at, char in cells.items()})


def state_copied(shape: ShapeDoc, state: int, source: int) -> ShapeDoc:
    shape = with_all_drawings(shape)
    return _with_state(shape, state, states_of_shape(shape)[source])


def state_reset(shape: ShapeDoc, state: int) -> ShapeDoc:
    shape = with_all_drawings(shape)
    return _with_state(shape, state, _about_pivot(shape)[state])


def on_one_floor(shape: ShapeDoc) -> ShapeDoc:
    """With each state's lowest row level with that of the first."""
    shape = with_all_drawings(shape)
    states = states_of_shape(shape)
    floors = [max(y for _, y in cells) for cells in states]
    pairs = zip(states, floors, strict=True)
    return _with_states(shape, [_moved(cells, 0, floors[0] - floor) for cells, floor in pairs])


def _turned(x: int, y: int, turns: int) -> Point:
    return _turned(-y, x, turns - 1) if turns else (x, y)


def _distance(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _with_new_cells(places: Mapping[Point, Point], wanted: Cells, turns: int) -> Cells:
    """`places` says where the old cells are in this state. A new one keeps its place beside the
    nearest of them, turned; or else takes the nearest that is free."""
    kept = {at: places[at] for at in wanted if at in places}
    for new in sorted(wanted.keys() - kept.keys()):
        old = min(places, key=lambda at, new=new: _distance(at, new))  # type: ignore[misc]
        dx, dy = _turned(new[0] - old[0], new[1] - old[1], turns)
        x, y = aim = places[old][0] + dx, places[old][1] + dy
        taken, near = set(kept.values()), range(-SIZE, SIZE + 1)
        if aim in taken:
            free = {(x + right, y + down) for right, down in product(near, near)} - taken
            aim = min(free, key=lambda at, aim=aim: (_distance(at, aim), at))  # type: ignore[misc]
        kept[new] = aim
    return {kept[at]: char for at, char in wanted.items()}


def _fits(cells: Cells) -> bool:
    return all(max(axis) - min(axis) < SIZE for axis in zip(*cells, strict=True))


def with_rows(shape: ShapeDoc, rows: tuple[str, ...]) -> ShapeDoc:
    """Its drawings follow. The shape and the rows lie on the canvas, and the rows stay put."""
    new, wanted = shape.changed(rows=rows, drawings=()), drawn_cells(rows)
    if not (shape.drawings and wanted):
        return new
    old, usual = states_of_shape(shape), states_of_shape(new)
    drawn = (
        _with_new_cells(dict(zip(old[0], cells, strict=True)), wanted, turns)
        for turns, cells in enumerate(old)
    )
    states = [own if _fits(own) else plain for own, plain in zip(drawn, usual, strict=True)]
    return laid_out(new, states, may_move=False)


def is_turned_as_a_whole(shape: ShapeDoc, state: int) -> bool:
    """Whether that state is the shape turned, wherever it lies."""
    own, usual = states_of_shape(shape)[state], _about_pivot(shape)[state]
    (x0, y0), (x1, y1) = min(own), min(usual)
    return _moved(own, x1 - x0, y1 - y0) == usual
