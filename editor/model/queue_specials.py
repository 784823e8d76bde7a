"""The specials that a queue gives to the cells of its pieces."""

from collections.abc import Iterator, Sequence

from editor.model.shape_canvas import SIZE, Cells, on_canvas
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.engine.pieces.shapes import Shape
from game.formats.model.level import QueueEntry
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, drawn_cells


def specials_of_entry(entry: QueueEntry, shape: Shape) -> tuple[str, ...]:
    """One for each cell: the entry's, or else the shape's own."""
    own = shape.specials or (PLAIN,) * len(shape.cells)
    return (*entry.specials, *own[len(entry.specials) :])[: len(own)]


def with_specials(entry: QueueEntry, shape: Shape, wanted: Sequence[str]) -> QueueEntry:
    """It names no more cells than it must, so that the others go on following the shape."""
    own = shape.specials or (PLAIN,) * len(shape.cells)
    last = max((n for n, name in enumerate(wanted) if name != own[n]), default=-1)
    return entry.changed(specials=tuple(wanted[: last + 1]))


def _turns_and_mirrors(cells: Cells) -> Iterator[list[Point]]:
    """Where the canvas's buttons can take them."""
    points, last = list(cells), SIZE - 1
    yield points
    yield [(last - x, y) for x, y in points]
    yield [(x, last - y) for x, y in points]
    yield [(last - y, x) for x, y in points]
    yield [(y, last - x) for x, y in points]


def on_same_cells(
    specials: tuple[str, ...], old: ShapeDoc, new: ShapeDoc, shapes: ShapeSetDoc
) -> tuple[str, ...]:
    """An entry names its cells in reading order, which an edit of the shape can upset."""
    if old is new:
        return specials
    was, now = (drawn_cells(on_canvas(shape).rows) for shape in (old, new))
    places = list(was)
    if len(was) == len(now):
        places = next((one for one in _turns_and_mirrors(was) if {*one} == {*now}), list(now))
    given = dict(zip(places, specials, strict=False))
    own = (shapes.legend[char].special if char in shapes.legend else "" for char in now.values())
    names = [given.get(at) or name or PLAIN for at, name in zip(now, own, strict=True)]
    return tuple(names[: max((n + 1 for n, at in enumerate(now) if at in given), default=0)])


def shortest(entry: QueueEntry) -> str | QueueEntry:
    return entry if entry.colors or entry.specials or entry.model_extra else entry.shape
