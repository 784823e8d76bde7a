"""Edits to one shape. In a draft, a pivot of None follows the drawing."""

from collections.abc import Callable, Iterator

from editor.model.shape_canvas import SIZE, Cells, joint_bounds, on_canvas, rows_from, shifted
from editor.model.shapes.drawings import is_turned_as_a_whole, with_rows
from game.engine.board.grid import Point
from game.formats.model.shape_set import STATES, ShapeDoc, drawn_cells

LAST = SIZE - 1
Pivot = tuple[float, float]


def line(start: Point, end: Point) -> Iterator[Point]:
    """The cells of a straight line, so that a quick drag leaves no gaps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)


def painted(shape: ShapeDoc, cells: Cells) -> ShapeDoc:
    placed = on_canvas(shape)
    rows = rows_from(drawn_cells(placed.rows) | cells)
    return shape if rows == placed.rows else with_rows(placed, rows)


def nudged(shape: ShapeDoc, dx: int, dy: int) -> ShapeDoc:
    """Unchanged where a cell would leave the canvas."""
    placed = on_canvas(shape)
    left, top, width, height = joint_bounds(placed)
    fits = width and 0 <= left + dx <= SIZE - width and 0 <= top + dy <= SIZE - height
    return shifted(placed, dx, dy) if fits else shape


def _transformed(
    shape: ShapeDoc, move: Callable[[float, float], Pivot], states: str, right: int = 1
) -> ShapeDoc:
    """`states` gives the new names of 0, R, 2 and L, so that a kick table keeps its effect."""
    shape = on_canvas(shape)

    def redrawn(rows: tuple[str, ...]) -> tuple[str, ...]:
        moved = ((move(x, y), char) for (x, y), char in drawn_cells(rows).items())
        return rows_from({(int(x), int(y)): char for (x, y), char in moved})

    drawn, pivot = (shape.rows, *shape.drawings), shape.pivot
    if right > 0 and shape.drawings and is_turned_as_a_whole(shape, states.index("0")):
        # It starts from another of its states, and each stays where it was drawn.
        rows, *drawings = (drawn[states.index(name)] for name in STATES)
    else:
        rows, *drawings = map(redrawn, drawn)
        drawings, pivot = drawings[::right], pivot and move(*pivot)
    kicks = shape.kicks
    if not isinstance(kicks, str):
        rename = str.maketrans(STATES, states)
        kicks = {
            turn.translate(rename): tuple((right * x, y) for x, y in kicks[turn]) for turn in kicks
        }
    return shape.changed(rows=rows, pivot=pivot, drawings=tuple(drawings), kicks=kicks)


def rotated(shape: ShapeDoc, clockwise: bool = True) -> ShapeDoc:
    if clockwise:
        return _transformed(shape, lambda x, y: (LAST - y, x), "L0R2")
    return _transformed(shape, lambda x, y: (y, LAST - x), "R2L0")


def mirrored(shape: ShapeDoc) -> ShapeDoc:
    return _transformed(shape, lambda x, y: (LAST - x, y), "0L2R", right=-1)


def flipped(shape: ShapeDoc) -> ShapeDoc:
    return rotated(rotated(mirrored(shape)))


def with_pivot(shape: ShapeDoc, x: float, y: float) -> ShapeDoc:
    """At the cell centre or cell corner nearest to (x, y)."""
    x, y = max(0, min(LAST, x)), max(0, min(LAST, y))
    centre = float(round(x)), float(round(y))
    corner = min(int(x), LAST - 1) + 0.5, min(int(y), LAST - 1) + 0.5
    nearest = min(centre, corner, key=lambda p: (p[0] - x) ** 2 + (p[1] - y) ** 2)
    return on_canvas(shape).changed(pivot=nearest)
