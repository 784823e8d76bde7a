"""Shapes to start from."""

from collections.abc import Callable, Iterable
from functools import cache
from random import Random

from editor.model.drafts import unused_color
from editor.model.shape_canvas import SIZE, rows_from
from game.engine.board.grid import Point
from game.engine.pieces.shapes import Pose
from game.formats.model.shape_set import ShapeDoc
from game.formats.rows.outlines import beside
from game.language import shown

Cells = tuple[Point, ...]
MOST_CELLS = 7


def _upright(cells: Iterable[Point]) -> Cells:
    """The same cells for all four turns of a shape: lying flat, heavy side down."""
    turns = []
    turned = list(cells)
    for _ in range(4):
        turned = [(y, -x) for x, y in turned]
        pose = Pose.around(turned)
        turns.append((pose.height, -sum(y for _, y in pose.cells), tuple(sorted(pose.cells))))
    return min(turns)[2]


def _neighbours(cells: Iterable[Point]) -> list[Point]:
    own = set(cells)
    return sorted({near for cell in own for near in beside(cell)} - own)


@cache
def polyominoes(size: int) -> tuple[Cells, ...]:
    """All one-sided polyominoes: turns count as the same shape, mirror images do not."""
    if size == 1:
        return (((0, 0),),)
    grown = {_upright((*c, cell)) for c in polyominoes(size - 1) for cell in _neighbours(c)}
    return tuple(sorted(grown, key=lambda cells: (max(y for _, y in cells), cells)))


def random_shapes(count: int, size: int, islands: bool, seed: int) -> list[Cells]:
    """All different, so there may be fewer than `count`."""
    random = Random(seed)
    found: dict[Cells, None] = {}
    for _ in range(count * 3 + 30):
        cells = [(0, 0)]
        while len(cells) < size:
            choices = _neighbours(cells)
            if islands and len(cells) == size - 1:
                choices = [p for p in _neighbours(cells + choices) if p not in cells]
            cells.append(random.choice(choices))
        shape = _upright(cells)
        if max(map(max, shape)) < SIZE:
            found[shape] = None
        if len(found) == count:
            break
    return list(found)


def to_docs(shapes: Iterable[Cells], name_of: Callable[[int], str]) -> list[ShapeDoc]:
    docs = []
    colors: set[str | None] = set()
    for number, cells in enumerate(shapes, 1):
        width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
        rows = rows_from(dict.fromkeys(cells, "#"), width, height)
        docs.append(ShapeDoc(name=shown(name_of(number)), rows=rows, color=unused_color(colors)))
        colors.add(docs[-1].color)
    return docs
