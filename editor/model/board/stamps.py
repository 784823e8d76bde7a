"""What the stamp tool places: a shape of the set, or cells that were copied to the clipboard."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from editor.model.board.sketch import Chunk, Sketch, extent, shifted
from game.engine.board.grid import Grid, Point
from game.engine.board.specials import PLAIN
from game.engine.pieces.shapes import Shape
from game.formats import limits
from game.formats.checks.sizes import size_problems
from game.formats.codecs import json_text
from game.formats.model.board import BoardDoc
from game.formats.model.board_letters import Look
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc, WellDoc
from game.formats.model.validation import validate
from game.formats.problems import BadInputError
from game.language import tr

_HEADING = "BlockFall cells"  # not shown
_LARGEST_WELL = WellDoc.model_construct(width=limits.WELL_WIDTH, height=limits.WELL_HEIGHT)


def is_copy_of_cells(text: str) -> bool:
    return text.startswith(_HEADING)


class Stamp(NamedTuple):
    parts: Sequence[tuple[Sequence[Point], Chunk]]
    """Each chunk's own cells are not used, since they belong to one width of well."""

    @property
    def size(self) -> Point:
        xs, ys = zip(*(point for points, _ in self.parts for point in points), strict=True)
        return max(xs) + 1, max(ys) + 1

    @classmethod
    def of_shape(cls, shape: Shape, brush: Look) -> "Stamp":
        """One piece, with its own specials. The brush gives the colour of its `?` cells, and all
        other qualities."""
        specials = ["" if name == PLAIN else name for name in shape.specials]
        looks = (
            brush._replace(color=color or brush.color, special=special or "")
            for color, special in zip_longest(shape.colors, specials)
        )
        cells = zip(shape.cells, looks, strict=True)
        return cls([([cell], Chunk(0, look, part_of=1)) for cell, look in cells])

    @classmethod
    def copy_of(cls, sketch: Sketch, area: int) -> "Stamp":
        grid = sketch.grid
        left, bottom, _, _ = extent(grid, area & sketch.filled)
        chunks = sketch.chunks(area)
        return cls([(grid.points(shifted(grid, c.cells, -left, -bottom)), c) for c in chunks])

    @classmethod
    def from_text(cls, text: str) -> "Stamp":
        """Raises `BadInputError`: anything may have happened to it on the clipboard."""
        board = validate(BoardDoc, json_text.parse(text.removeprefix(_HEADING)))
        if problems := list(size_problems(board.rows, _LARGEST_WELL, "board")):
            raise BadInputError(problems)
        sketch = Sketch(LevelDoc(well=_LARGEST_WELL, board=board))
        if not sketch.filled:
            raise BadInputError(tr("it has no cells"))
        return cls.copy_of(sketch, sketch.filled)

    def to_text(self) -> str:
        """As a board in a file, so that it can be pasted into another level or window."""
        width, height = self.size
        blank = Sketch(LevelDoc(well=_LARGEST_WELL.changed(width=width, height=height)))
        board = blank.put(self.at(blank.grid, (0, 0))).board
        return f"{_HEADING}\n{json_text.pretty(to_data(board))}"  # not shown

    def turned(self) -> "Stamp":
        last = self.size[0] - 1
        return Stamp([([(y, last - x) for x, y in points], chunk) for points, chunk in self.parts])

    def fits(self, grid: Grid) -> bool:
        width, height = self.size
        return width <= grid.width and height <= grid.height

    def at(self, grid: Grid, centre: Point) -> list[Chunk]:
        """Pushed inside the well. Nothing, if it is too large for it."""
        if not self.fits(grid):
            return []
        width, height = self.size
        left = max(0, min(grid.width - width, centre[0] - (width - 1) // 2))
        bottom = max(0, min(grid.height - height, centre[1] - (height - 1) // 2))
        return [
            chunk._replace(cells=shifted(grid, grid.mask(points), left, bottom))
            for points, chunk in self.parts
        ]
