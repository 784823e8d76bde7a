"""Boards written as rows of characters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from game.engine.board.board import Board
from game.engine.board.grid import Grid, indices
from game.engine.board.palette import INERT_COLOR, LETTER_COLORS, MATCH_COLORS
from game.engine.board.specials import Special
from game.formats.model.base import Model
from game.formats.model.colors import distinct_color
from game.formats.model.fields import Color, Flag, Legend, Name, Rows, SpecialName, keyword

Bond = Literal["touching", "none", "all"]
INERT_CHARS = "Xx#"  # not shown
_RUN = re.compile(r"([^.])\1*")


class CellKind(Model):
    ALWAYS_WRITTEN = "anchored", "inert", "bond"

    color: Color | None = None
    anchored: Flag = False
    inert: Flag = False
    bond: Annotated[Bond, keyword(Bond)] = "touching"
    wall: Flag = False
    tough: Flag = False
    piece: Name = ""
    special: SpecialName = ""


class BoardDoc(Model):
    rows: Rows = ()
    legend: Legend[CellKind] = Field(default_factory=dict)


def cell_kinds(
    chars: Iterable[str], legend: Mapping[str, CellKind], other_colors: Iterable[str] = ()
) -> dict[str, CellKind]:
    """What each character means, colour included. No new colour is one of `other_colors`."""
    taken: set[str | None] = {INERT_COLOR, *LETTER_COLORS.values(), *MATCH_COLORS, *other_colors}
    taken.update(kind.color for kind in legend.values() if kind.color)
    plain = CellKind.model_construct()
    kinds = {}
    # The legend goes first, so that writing its colours out changes no other.
    for char in sorted({*chars, *legend} - {"."}, key=lambda char: (char not in legend, char)):
        kind = legend.get(char, plain)
        if char not in legend and char in INERT_CHARS:
            kind = plain.changed(color=INERT_COLOR, inert=True)
        elif char not in legend and char.isascii() and char.upper() in LETTER_COLORS:
            kind = plain.changed(color=LETTER_COLORS[char.upper()])
        elif kind.tough and not kind.color:
            kind = kind.changed(color=INERT_COLOR)
        elif not (kind.color or kind.wall):
            color = distinct_color(ord(char), taken)
            taken.add(color)
            kind = kind.changed(color=color)
        kinds[char] = kind
    return kinds


def marks_of(rows: Sequence[str], grid: Grid) -> dict[str, int]:
    """The cells of each character."""
    marks: dict[str, int] = {}
    for y, row in enumerate(reversed(rows)):
        start = y * grid.stride
        for char, cells in _marks_in(row):
            marks[char] = marks.get(char, 0) | cells << start
    return marks


# An edit leaves most rows and most characters as they were, so both are remembered.
@lru_cache(maxsize=256)
def _marks_in(row: str) -> tuple[tuple[str, int], ...]:
    marks: dict[str, int] = {}
    for run in _RUN.finditer(row):
        marks[run[1]] = marks.get(run[1], 0) | ((1 << len(run[0])) - 1) << run.start()
    return tuple(marks.items())


@lru_cache(maxsize=64)
def _touching_pieces(grid: Grid, cells: int) -> tuple[int, ...]:
    return tuple(grid.regions(cells & grid.around(cells)))


def named_pieces(marks: Mapping[str, int], kinds: Mapping[str, CellKind]) -> dict[str, int]:
    """The cells of each piece that the legend names, whatever their characters."""
    pieces: dict[str, int] = {}
    for char, cells in marks.items():
        if (kind := kinds[char]).piece and not kind.wall:
            pieces[kind.piece] = pieces.get(kind.piece, 0) | cells
    return pieces


def cells_of(rows: Sequence[str], grid: Grid) -> int:
    """Of a drawing in which every character means the same."""
    return sum(marks_of(rows, grid).values())


def drawing_of(cells: int, grid: Grid) -> tuple[str, ...]:
    return tuple(to_rows(Board(grid, cells), grid.top(cells)))


def to_board(
    rows: Sequence[str],
    legend: Mapping[str, CellKind],
    grid: Grid,
    other_colors: Iterable[str] = (),
    specials: Mapping[str, Special] | None = None,
) -> Board:
    """The last row rests on the floor. Each cell is marked with its character."""
    marks = marks_of(rows, grid)
    kinds = cell_kinds(marks, legend, other_colors)
    colors: dict[str, int] = {}
    pieces = [cells for cells in named_pieces(marks, kinds).values() if cells.bit_count() > 1]
    filled = walls = inert = anchored = tough = 0
    for char, cells in marks.items():
        kind = kinds[char]
        if kind.wall:
            walls |= cells
            continue
        assert kind.color
        colors[kind.color] = colors.get(kind.color, 0) | cells
        filled |= cells
        inert |= cells * (kind.inert or kind.tough)
        tough |= cells * kind.tough
        anchored |= cells * kind.anchored
        if kind.piece:
            continue
        if kind.bond == "touching":
            pieces += _touching_pieces(grid, cells)
        elif kind.bond == "all" and cells.bit_count() > 1:
            pieces.append(cells)
    board = Board(grid, filled, tuple(pieces), colors, marks, {}, walls, inert, anchored, tough)
    for char, cells in marks.items() if specials else ():
        if specials and (special := specials.get(kinds[char].special)):
            board = board.with_special(cells & filled, special)
    return board


def to_rows(board: Board, height: int | None = None) -> list[str]:
    """Top row first. Cells show their marks, or `#` if they have none."""
    grid = board.grid
    height = grid.height if height is None else height
    chars, shown = ["."] * (height * grid.stride), grid.below(height)
    for char, cells in (("#", board.filled), *board.marks.items()):
        for at in indices(cells & shown):
            chars[at] = char
    starts = reversed(range(0, len(chars), grid.stride))
    return ["".join(chars[start : start + grid.width]) for start in starts]
