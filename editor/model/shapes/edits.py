"""Edits to one shape. In a draft, a pivot of None follows the drawing."""

from collections.abc import Callable, Iterable, Iterator

from editor.model.shape_canvas import SIZE, on_canvas, rows_from, shifted
from game.engine.board.grid import Point
from game.formats.model.shape_set import STATES, ShapeDoc, bounds, drawn_cells

LAST = SIZE - 1
Pivot = tuple[float, float]


def line(start: Point, end: Point) -> Iterator[Point]:
    """The cells of a straight line, so that a quick drag leaves no gaps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)


def painted(shape: ShapeDoc, points: Iterable[Point], char: str) -> ShapeDoc:
    placed = on_canvas(shape)
    rows = rows_from(drawn_cells(placed.rows) | dict.fromkeys(points, char))
    return shape if rows == placed.rows else placed.changed(rows=rows)


def nudged(shape: ShapeDoc, dx: int, dy: int) -> ShapeDoc:
    """Unchanged where a cell would leave the canvas."""
    placed = on_canvas(shape)
    left, top, width, height = bounds(placed.rows)
    fits = width and 0 <= left + dx <= SIZE - width and 0 <= top + dy <= SIZE - height
    return shifted(placed, dx, dy) if fits else shape


def _transformed(
    shape: ShapeDoc, move: Callable[[float, float], Pivot], states: str, right: int = 1
) -> ShapeDoc:
    """`states` gives the new names of 0, R, 2 and L, so that a kick table keeps its effect."""
    shape = on_canvas(shape)
    moved = ((move(x, y), char) for (x, y), char in drawn_cells(shape.rows).items())
    rows = rows_from({(int(x), int(y)): char for (x, y), char in moved})
    kicks = shape.kicks
    if not isinstance(kicks, str):
        rename = str.maketrans(STATES, states)
        kicks = {
            turn.translate(rename): tuple((right * x, y) for x, y in kicks[turn]) for turn in kicks
        }
    return shape.changed(rows=rows, pivot=shape.pivot and move(*shape.pivot), kicks=kicks)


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
