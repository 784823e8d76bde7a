"""A drawing as it was seen, before anything is made of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game.engine.grid import Point
from game.formats import limits
from game.formats.foreign.wells import WALL
from game.formats.model.shape_set import drawn_cells

PLAIN = "#"
"""A cell of no colour."""
Cells = Mapping[Point, str]
"""The character at each (column, row), with row 0 at the top."""


class Figure(NamedTuple):
    rows: Sequence[str]
    """With `.` for empty."""
    name: str = ""
    shows_width: bool = True
    """Its empty places are drawn too, so that its right edge is known."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows))

    @property
    def cells(self) -> dict[Point, str]:
        return {at: char for at, char in drawn_cells(tuple(self.rows)).items() if char != WALL}


class Alphabet(NamedTuple):
    """One way to understand a drawing's characters."""

    label: str
    letters: Mapping[int, str]
    """Translates them to those of a board."""
    colors: Mapping[str, str]
    """Of the translated ones."""
    pops: bool = False
    """Whether colours match, as in Puyo."""


class Drawing(NamedTuple):
    figures: Sequence[Figure]
    """Parted by blank lines."""
    alphabets: Mapping[str, Alphabet]
    """The likeliest first."""
    boards: Sequence[Figure]
    """Where blank lines may be empty rows, these differ from the figures."""
    left_out: Sequence[str] = ()
    queue: str = ""
    """The letters that a line such as "next: TIO" lists."""
    name: str = "Drawing"


def beside(point: Point) -> tuple[Point, ...]:
    x, y = point
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def regions(cells: Cells, by_color: bool) -> Iterator[dict[Point, str]]:
    """Of cells that touch, in reading order."""
    left = dict(cells)
    for start in cells:
        if start in left:
            region, edge = {start: left.pop(start)}, [start]
            while edge:
                for near in beside(edge.pop()):
                    if near in left and (not by_color or left[near] == cells[start]):
                        region[near] = left.pop(near)
                        edge.append(near)
            yield region


def size_of(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def fits_a_shape(cells: Cells) -> bool:
    return max(size_of(cells)) <= limits.SHAPE_SIZE


def cropped(cells: Cells) -> list[str]:
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    width, height = size_of(cells)
    return [
        "".join(cells.get((left + x, top + y), ".") for x in range(width)) for y in range(height)
    ]
