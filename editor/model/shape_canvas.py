"""A shape that is being drawn lies on a canvas as large as the largest shape."""

from collections.abc import Iterable, Mapping, Sequence

from game.engine.board.grid import Point
from game.formats import limits
from game.formats.model.shape_set import (
    ShapeDoc,
    bounds,
    centre_pivot,
    drawn_cells,
    has_whole_drawings,
)

SIZE = limits.SHAPE_SIZE
Cells = dict[Point, str]
"""The character at each column and row."""


def rows_from(cells: Mapping[Point, str], width: int = SIZE, height: int = SIZE) -> tuple[str, ...]:
    return tuple("".join(cells.get((x, y), ".") for x in range(width)) for y in range(height))


def shifted(shape: ShapeDoc, dx: int, dy: int, width: int = SIZE, height: int = SIZE) -> ShapeDoc:
    def moved(rows: tuple[str, ...]) -> tuple[str, ...]:
        cells = {(x + dx, y + dy): char for (x, y), char in drawn_cells(rows).items()}
        return rows_from(cells, width, height)

    pivot = shape.pivot and (shape.pivot[0] + dx, shape.pivot[1] + dy)
    drawings = tuple(map(moved, shape.drawings))
    return shape.changed(rows=moved(shape.rows), pivot=pivot, drawings=drawings)


def joint_bounds(shape: ShapeDoc) -> tuple[int, int, int, int]:
    """As `bounds`, around its rows and all its drawings."""
    if not shape.drawings:
        return bounds(shape.rows)
    xs, ys = zip(
        *(at for rows in (shape.rows, *shape.drawings) for at in drawn_cells(rows)), strict=True
    )
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _pushed_in(points: Iterable[Point]) -> Point:
    """The least shift that brings them onto the canvas, or as many of them as will go."""
    dx, dy = (max(-min(axis), min(0, SIZE - 1 - max(axis))) for axis in zip(*points, strict=True))
    return dx, dy


def laid_out(shape: ShapeDoc, states: Sequence[Cells], may_move: bool = True) -> ShapeDoc:
    """With these four states on the canvas. All move together to make room; a state that then
    still lies outside is pushed in by itself."""
    dx, dy = _pushed_in(at for cells in states for at in cells) if may_move else (0, 0)
    right, down = _pushed_in((x + dx, y + dy) for x, y in states[0])
    dx, dy = dx + right, dy + down

    def drawn(cells: Cells) -> tuple[str, ...]:
        right, down = _pushed_in((x + dx, y + dy) for x, y in cells)
        return rows_from({(x + dx + right, y + dy + down): char for (x, y), char in cells.items()})

    rows, *drawings = map(drawn, states)
    pivot = shape.pivot and (shape.pivot[0] + dx, shape.pivot[1] + dy)
    return shape.changed(rows=rows, drawings=tuple(drawings), pivot=pivot)


def _is_on_canvas(shape: ShapeDoc) -> bool:
    drawn = shape.rows, *shape.drawings
    return all(len(rows) == SIZE and all(len(row) == SIZE for row in rows) for rows in drawn)


def with_sound_drawings(shape: ShapeDoc) -> ShapeDoc:
    """A file may give a shape that does not rotate any drawings at all."""
    return shape if has_whole_drawings(shape) or not shape.drawings else shape.changed(drawings=())


def on_canvas(shape: ShapeDoc) -> ShapeDoc:
    """Centred on the canvas, unless it is there already."""
    shape = with_sound_drawings(shape)
    if _is_on_canvas(shape):
        return shape
    if shape.pivot == centre_pivot(shape.rows):
        shape = shape.changed(pivot=None)
    left, top, width, height = joint_bounds(shape)
    if max(width, height) > SIZE and shape.drawings:
        return laid_out(shape, [*map(drawn_cells, (shape.rows, *shape.drawings))])
    return shifted(shape, (SIZE - width) // 2 - left, (SIZE - height) // 2 - top)


def is_pushed_together(old: ShapeDoc, after: Sequence[ShapeDoc]) -> bool:
    """Whether an edit had to bring its drawings closer. `after` begins with the edited shape."""
    if not (old.drawings and after and after[0].name == old.name and after[0].drawings):
        return False
    was, now = (max(joint_bounds(with_sound_drawings(one))[2:]) for one in (old, after[0]))
    return was > SIZE >= now


def off_canvas(shape: ShapeDoc) -> ShapeDoc:
    """Without the canvas's blank margins or drawings that it does not use, and with its pivot
    within reach."""
    if shape.drawings and shape.turn != "rotate":
        shape = shape.changed(drawings=())
    if not _is_on_canvas(shape):
        return shape
    left, top, width, height = joint_bounds(shape)
    shape = shifted(shape, -left, -top, width, height)
    if shape.pivot:
        reach = limits.PIVOT_REACH - shape.pivot[0] % 1
        x, y = (
            max(-reach, min(p, n - 1 + reach))
            for p, n in zip(shape.pivot, (width, height), strict=True)
        )
        shape = shape.changed(pivot=(x, y))
    return shape
