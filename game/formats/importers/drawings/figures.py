"""A drawing as it was seen, before anything is made of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from game.engine.board.grid import Point
from game.formats import limits
from game.formats.importers.wells import WALL
from game.formats.model.shape_set import drawn_cells
from game.formats.rows.characters import (
    BLACKS,
    CIRCLES,
    GAPS,
    HOLLOW,
    PLAIN,
    SQUARES,
    WHITES,
    chars_in,
)
from game.formats.rows.outlines import parts_of, size_of
from game.formats.rows.reader import DrawnRows
from game.language import trc

_SPELLINGS = {
    PLAIN: "■█▓▒▇▉▣●◼*@",
    "⬛": "".join(BLACKS),
    "⬜": "".join(WHITES),
    **dict(zip(CIRCLES, ("❤♥赤", "🧡", "💛黄", "💚緑", "💙青", "💜紫", "🤎"), strict=True)),
}
SYNONYMS = {ord(char): usual for usual, chars in _SPELLINGS.items() for char in chars}
_COLORLESS = dict.fromkeys(map(ord, BLACKS | WHITES | (HOLLOW - {"0"}) | GAPS - {"."}), PLAIN)
_KNOWN = frozenset({*map(chr, SYNONYMS | _COLORLESS), *SQUARES, *CIRCLES, PLAIN, WALL})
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


def figure_of(drawn: DrawnRows, name: str) -> Figure:
    """Its letters are capitals, but for one that it has in both cases: that may be two pieces."""
    chars = chars_in(drawn.rows) - set(". ")
    capitals = {ord(c): c.upper() for c in chars if c.isascii() and c.upper() not in chars}
    table = SYNONYMS | _COLORLESS | capitals | {ord(" "): "."}
    strange = {c for c in chars - _KNOWN if not (c.isascii() and c.isalnum())}
    if len(strange) == 1 or strange != chars:  # Several alone are each a piece.
        table |= dict.fromkeys(map(ord, strange), PLAIN)
    if chars in ({"0"}, {"1"}):
        table[ord(min(chars))] = PLAIN
    rows = [row.translate(table) for row in drawn.rows]
    is_even = len(set(map(len, rows))) == 1
    return Figure(rows, name, drawn.shows_width or (is_even and not rows[0].isascii()))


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
    name: str = trc("name of an imported level", "Drawing")


def regions(cells: Cells, by_color: bool) -> Iterator[dict[Point, str]]:
    """Of cells that touch, in reading order."""
    kinds: dict[str, list[Point]] = {}
    for at, char in cells.items():
        kinds.setdefault(char if by_color else "", []).append(at)
    parts = [part for points in kinds.values() for part in parts_of(points)]
    for part in sorted(parts, key=lambda part: part[0][::-1]):
        yield {at: cells[at] for at in part}


def fits_a_shape(cells: Cells) -> bool:
    return max(size_of(cells)) <= limits.SHAPE_SIZE
