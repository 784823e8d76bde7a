"""The shape set document."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag

from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.engine.pieces.shapes import Shape, default_pivot
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.bundled_words import drawing_witness, mark_name
from game.formats.model.fields import (
    NUMBER,
    Color,
    Flag,
    Header,
    Legend,
    Name,
    Rows,
    SpecialName,
    keyword,
)
from game.formats.problems import quoted
from game.language import tr

STATES = "0R2L"
WILD = "?"
KickName = Literal["auto", "srs", "srs-i", "none"]
Turn = Literal["rotate", "cycle", "none"]


def _turn_names(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    tidy = {}
    for key, offsets in table.items():
        name = "".join(key.split()).upper().replace("->", ">")
        old, _, new = name.partition(">")
        if old == new or not {old, new} <= set(STATES):
            raise ValueError(
                tr('{key} is not a turn: write two of 0, R, 2, L, as in "0>R"', key=quoted(key))
            )
        if name in tidy:
            raise ValueError(tr("the key {key} is repeated", key=quoted(name)))
        tidy[name] = offsets
    return {name: offsets for name, offsets in tidy.items() if offsets is not None}


def states_of(turn: str) -> tuple[int, int]:
    return STATES.index(turn[0]), STATES.index(turn[2])


def _whole_or_halves(pivot: tuple[float, float]) -> tuple[float, float]:
    column, row = pivot
    if column % 1 != row % 1 or column % 0.5:
        raise ValueError(tr("both numbers must be whole, or both halves"))
    return pivot


_Reach = Annotated[int, Field(ge=-limits.KICK_REACH, le=limits.KICK_REACH), NUMBER]
_Offsets = Annotated[
    tuple[tuple[_Reach, _Reach], ...], Field(max_length=limits.KICKS_PER_TURN, fail_fast=True)
]
_Kicks = Annotated[
    Annotated[KickName, keyword(KickName), Tag("<name>")]
    | Annotated[dict[str, _Offsets], BeforeValidator(_turn_names), Tag("<table>")],
    Discriminator(lambda value: "<table>" if isinstance(value, dict) else "<name>"),
]
_Coordinate = Annotated[float, Field(allow_inf_nan=False), NUMBER]


class ShapeDoc(Model):
    ALWAYS_WRITTEN = "name", "color", "weight", "pivot", "kicks", "turn"

    name: Name = ""
    rows: Rows
    color: Color | None = None
    weight: Annotated[int, Field(ge=1, le=limits.WEIGHT), NUMBER] = 1
    pivot: Annotated[tuple[_Coordinate, _Coordinate], AfterValidator(_whole_or_halves)] | None = (
        None
    )
    kicks: _Kicks = "auto"
    turn: Annotated[Turn, keyword(Turn)] = "rotate"
    drawings: Annotated[tuple[Rows, ...], Field(max_length=len(STATES) - 1)] = ()
    never_first: Flag = False

    def model_post_init(self, context: Any, /) -> None:
        mark_name(self, "name", "shape", self.witness)

    @property
    def witness(self) -> str:
        """With its colour, since anybody's "Square" has the same drawing."""
        return f"{drawing_witness(self.rows)} {self.color}"  # not shown

    def redrawn(self, chars: Mapping[int, str] | Mapping[int, int]) -> "ShapeDoc":
        """With other characters in all its drawings, as by `str.translate`."""
        rows, *turned = (
            tuple(row.translate(chars) for row in rows) for rows in (self.rows, *self.drawings)
        )
        return self.changed(rows=rows, drawings=tuple(turned))


class Ink(Model):
    color: Color | None = None
    special: SpecialName = ""
    random: Flag = False
    """Its colour is chosen when it is dealt, as for a `?`."""


class ShapeSetDoc(Header):
    format: Literal["blockfall-shapes"] = "blockfall-shapes"
    legend: Legend[Ink] = Field(default_factory=dict)
    shapes: Annotated[tuple[ShapeDoc, ...], Field(max_length=limits.SHAPES)]

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        if self.shapes and not self.description:
            mark_name(self, "name", "set", self.shapes[0].witness)


def drawn_cells(rows: tuple[str, ...]) -> dict[Point, str]:
    """The character at each (column, row), row 0 at the top, in reading order."""
    return {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}


def bounds(rows: tuple[str, ...]) -> tuple[int, int, int, int]:
    """Left, top, width and height of a drawing's cells. All 0 for a blank one."""
    used = [y for y, row in enumerate(rows) if row.strip(".")]
    if not used:
        return 0, 0, 0, 0
    drawn = [rows[y] for y in used]
    left = min([len(row) - len(row.lstrip(".")) for row in drawn])
    right = max([len(row.rstrip(".")) for row in drawn])
    return left, used[0], right - left, used[-1] - used[0] + 1


def centre_pivot(rows: tuple[str, ...]) -> tuple[float, float]:
    left, top, width, height = bounds(rows)
    x, y = default_pivot(width, height)
    return left + x / 2, top + height - 1 - y / 2


def shape_names(doc: ShapeSetDoc) -> list[str]:
    """A shape without a name gets the first free number from its own up."""
    given = {shape.name for shape in doc.shapes}
    names, number = [], 0
    for index, shape in enumerate(doc.shapes):
        if not shape.name:
            number = next(n for n in count(max(index, number) + 1) if f"Shape {n}" not in given)
        names.append(shape.name or f"Shape {number}")  # not shown
    return names


def cell_color(char: str, shape: ShapeDoc, legend: Mapping[str, Ink]) -> str | None:
    """None for a cell whose colour is chosen when dealt."""
    ink = legend.get(char)
    if ink and ink.color:
        return ink.color
    return None if char == WILD or (ink and ink.random) else shape.color


def wild_chars(legend: Mapping[str, Ink]) -> set[str]:
    """Those whose cells get their colours when they are dealt."""
    chars = {WILD, *(char for char, ink in legend.items() if ink.random)}
    return {char for char in chars if not (char in legend and legend[char].color)}


def wild_cells(shape: ShapeDoc, shapes: ShapeSetDoc) -> int:
    drawn, legend = "".join(shape.rows), shapes.legend
    own = {char: legend[char] for char in legend.keys() & set(drawn)}
    return sum(map(drawn.count, wild_chars(own)))


def _drawn_state(rows: tuple[str, ...], base: Mapping[Point, str], turns: int) -> list[Point]:
    """Where each cell of `base` is in a drawing of it after so many turns. Like characters go
    together: as turning takes them if the drawing is the turned shape, or else in reading order."""
    drawn, turned = drawn_cells(rows), dict(enumerate(base))
    for _ in range(turns):
        turned = {number: (-y, x) for number, (x, y) in turned.items()}
    (x0, y0), (x1, y1) = min(turned.values()), min(drawn)
    moved = [(x - x0 + x1, y - y0 + y1) for x, y in turned.values()]
    if dict(zip(moved, base.values(), strict=True)) == drawn:
        return moved
    places = {char: iter([at for at in drawn if drawn[at] == char]) for char in {*base.values()}}
    return [next(places[char]) for char in base.values()]


def has_whole_drawings(doc: ShapeDoc) -> bool:
    """Whether it has one for each turn, each with the cells of `rows`."""
    cells = [sorted("".join(rows).replace(".", "")) for rows in (doc.rows, *doc.drawings)]
    return len(cells) == len(STATES) and bool(cells[0]) and all(one == cells[0] for one in cells)


def to_shape(doc: ShapeDoc, legend: Mapping[str, Ink]) -> Shape:
    left, top, _, height = bounds(doc.rows)
    bottom = top + height - 1
    cells = drawn_cells(doc.rows)
    column, row = doc.pivot or centre_pivot(doc.rows)
    kicks = doc.kicks
    specials = tuple((c in legend and legend[c].special) or PLAIN for c in cells.values())
    drawings = doc.drawings if doc.turn == "rotate" and has_whole_drawings(doc) else ()
    states = (_drawn_state(rows, cells, turns) for turns, rows in enumerate(drawings, 1))
    return Shape(
        doc.name,
        tuple((x - left, bottom - y) for x, y in cells),
        tuple(cell_color(char, doc, legend) for char in cells.values()),
        (round((column - left) * 2), round((bottom - row) * 2)),
        doc.weight,
        kicks if isinstance(kicks, str) else {states_of(turn): kicks[turn] for turn in kicks},
        doc.turn,
        specials if set(specials) - {PLAIN} else (),
        tuple(tuple((x - left, bottom - y) for x, y in state) for state in states),
        doc.never_first,
    )


def to_shapes(doc: ShapeSetDoc) -> tuple[Shape, ...]:
    return tuple(to_shape(shape, doc.legend) for shape in doc.shapes)
