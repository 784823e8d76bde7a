"""A shape that is being drawn lies on a canvas as large as the largest shape."""

from collections.abc import Mapping

from game.engine.board.grid import Point
from game.formats import limits
from game.formats.model.shape_set import ShapeDoc, bounds, centre_pivot, drawn_cells

SIZE = limits.SHAPE_SIZE


def rows_from(cells: Mapping[Point, str], width: int = SIZE, height: int = SIZE) -> tuple[str, ...]:
    return tuple("".join(cells.get((x, y), ".") for x in range(width)) for y in range(height))


def shifted(shape: ShapeDoc, dx: int, dy: int, width: int = SIZE, height: int = SIZE) -> ShapeDoc:
    cells = {(x + dx, y + dy): char for (x, y), char in drawn_cells(shape.rows).items()}
    pivot = shape.pivot and (shape.pivot[0] + dx, shape.pivot[1] + dy)
    return shape.changed(rows=rows_from(cells, width, height), pivot=pivot)


def _is_on_canvas(shape: ShapeDoc) -> bool:
    return len(shape.rows) == SIZE and all(len(row) == SIZE for row in shape.rows)


def on_canvas(shape: ShapeDoc) -> ShapeDoc:
    """Centred on the canvas, unless it is there already."""
    if shape.pivot == centre_pivot(shape.rows) and not _is_on_canvas(shape):
        shape = shape.changed(pivot=None)
    if _is_on_canvas(shape):
        return shape
    left, top, width, height = bounds(shape.rows)
    return shifted(shape, (SIZE - width) // 2 - left, (SIZE - height) // 2 - top)


def off_canvas(shape: ShapeDoc) -> ShapeDoc:
    """Without the canvas's blank margins, and with its pivot within reach."""
    if not _is_on_canvas(shape):
        return shape
    left, top, width, height = bounds(shape.rows)
    shape = shifted(shape, -left, -top, width, height)
    if shape.pivot:
        reach = limits.PIVOT_REACH - shape.pivot[0] % 1
        x, y = (
            max(-reach, min(p, n - 1 + reach))
            for p, n in zip(shape.pivot, (width, height), strict=True)
        )
        shape = shape.changed(pivot=(x, y))
    return shape
