"""The shape set document."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag

from game.engine.board.grid import Point
from game.engine.pieces.shapes import Shape, default_pivot
from game.formats import limits
from game.formats.model.colors import distinct_color
from game.formats.model.fields import (
    NUMBER,
    VERSION,
    Color,
    FormatVersion,
    Legend,
    Model,
    Name,
    Rows,
    keyword,
)
from game.formats.problems import Problem, quoted
from game.formats.rows.characters import PLAIN, chars_in, doubtful_in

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
            raise ValueError(f'{quoted(key)} is not a turn: write two of 0, R, 2, L, as in "0>R"')
        if name in tidy:
            raise ValueError(f"the key {quoted(name)} is repeated")
        tidy[name] = offsets
    return {name: offsets for name, offsets in tidy.items() if offsets is not None}


def states_of(turn: str) -> tuple[int, int]:
    return STATES.index(turn[0]), STATES.index(turn[2])


def _whole_or_halves(pivot: tuple[float, float]) -> tuple[float, float]:
    column, row = pivot
    if column % 1 != row % 1 or column % 0.5:
        raise ValueError("both numbers must be whole, or both halves")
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


class Ink(Model):
    color: Color


class ShapeSetDoc(Model):
    ALWAYS_WRITTEN = "format", "version"

    format: Literal["blockfall-shapes"] = "blockfall-shapes"
    version: FormatVersion = VERSION
    name: Name = ""
    author: str = ""
    description: str = ""
    legend: Legend[Ink] = Field(default_factory=dict)
    shapes: Annotated[tuple[ShapeDoc, ...], Field(max_length=limits.SHAPES)]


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


def shape_problems(shape: ShapeDoc) -> Iterator[Problem]:
    most = limits.SHAPE_SIZE
    too_large = f"a shape is at most {most} by {most}"
    drawing = max(map(len, shape.rows), default=0), len(shape.rows)
    if max(drawing) > limits.SHAPE_DRAWING:
        yield Problem(("rows",), f"it is {drawing[0]} by {drawing[1]}; {too_large}")
        return
    left, top, width, height = bounds(shape.rows)
    if not width:
        yield Problem(("rows",), "it is blank; a shape needs a cell")
    elif max(width, height) > most:
        yield Problem(("rows",), f"it is {width} by {height}; {too_large}")
    elif shape.pivot:
        x, y = shape.pivot[0] - left, shape.pivot[1] - top
        if max(-x, -y, x - width + 1, y - height + 1) > limits.PIVOT_REACH:
            yield Problem(("pivot",), f"it is more than {limits.PIVOT_REACH} cells from the shape")


def set_problems(doc: ShapeSetDoc) -> Iterator[Problem]:
    if not doc.shapes:
        yield Problem(("shapes",), "it is empty; a set needs a shape")
    first_named: dict[str, int] = {}
    for index, shape in enumerate(doc.shapes):
        yield from (problem.within("shapes", index) for problem in shape_problems(shape))
        if shape.name and first_named.setdefault(shape.name, index) != index:
            cause = f"{quoted(shape.name)} is already the name of shapes[{first_named[shape.name]}]"
            yield Problem(("shapes", index, "name"), cause)


def shape_names(doc: ShapeSetDoc) -> list[str]:
    """A shape without a name gets the first free number from its own up."""
    given = {shape.name for shape in doc.shapes}
    names, number = [], 0
    for index, shape in enumerate(doc.shapes):
        if not shape.name:
            number = next(n for n in count(max(index, number) + 1) if f"Shape {n}" not in given)
        names.append(shape.name or f"Shape {number}")
    return names


def _beyond_doubt(
    shapes: list[ShapeDoc], legend: dict[str, Ink]
) -> tuple[list[ShapeDoc], dict[str, Ink]]:
    """A cell that could be typed for a gap gets an entry, so that no edit of the file changes it.
    An entry has one colour, so where shapes of several share such a character it is replaced."""
    doubtful = set().union(*(doubtful_in(shape.rows, legend) for shape in shapes))
    colors: dict[str, set[str]] = {char: set() for char in doubtful}
    for shape in shapes if doubtful else ():
        for char in doubtful & chars_in(shape.rows):
            colors[char].add(str(shape.color))
    inks = {char: Ink(color=min(used)) for char, used in colors.items() if len(used) == 1}
    if shared := doubtful - inks.keys():
        spare = chain(PLAIN, map(chr, count(0x4E00)))
        table = str.maketrans(dict.fromkeys(shared, next(c for c in spare if c not in legend)))
        shapes = [s.changed(rows=tuple(row.translate(table) for row in s.rows)) for s in shapes]
        return _beyond_doubt(shapes, legend)
    return shapes, legend | inks


def complete_set(doc: ShapeSetDoc) -> ShapeSetDoc:
    """With rows padded and every default written out."""
    names = shape_names(doc)
    colors = {shape.color for shape in doc.shapes} | {ink.color for ink in doc.legend.values()}
    shapes = []
    for index, shape in enumerate(doc.shapes):
        width = max(map(len, shape.rows))
        kicks = shape.kicks or "auto"
        done = shape.changed(
            name=names[index],
            rows=tuple(row.ljust(width, ".") for row in shape.rows),
            color=shape.color or distinct_color(index, colors),
            pivot=shape.pivot or centre_pivot(shape.rows),
            kicks=kicks
            if isinstance(kicks, str)
            else {t: kicks[t] for t in sorted(kicks, key=states_of)},
        )
        colors.add(done.color)
        shapes.append(done)
    shapes, legend = _beyond_doubt(shapes, doc.legend)
    return doc.changed(shapes=tuple(shapes), legend=dict(sorted(legend.items())))


def cell_color(char: str, shape: ShapeDoc, legend: Mapping[str, Ink]) -> str | None:
    """None for a cell whose colour is chosen when dealt."""
    if char in legend:
        return legend[char].color
    return None if char == WILD else shape.color


def wild_cells(shape: ShapeDoc, shapes: ShapeSetDoc) -> int:
    return 0 if WILD in shapes.legend else "".join(shape.rows).count(WILD)


def to_shape(doc: ShapeDoc, legend: Mapping[str, Ink]) -> Shape:
    left, top, _, height = bounds(doc.rows)
    bottom = top + height - 1
    cells = drawn_cells(doc.rows)
    column, row = doc.pivot or centre_pivot(doc.rows)
    kicks = doc.kicks
    return Shape(
        doc.name,
        tuple((x - left, bottom - y) for x, y in cells),
        tuple(cell_color(char, doc, legend) for char in cells.values()),
        (round((column - left) * 2), round((bottom - row) * 2)),
        doc.weight,
        kicks if isinstance(kicks, str) else {states_of(turn): kicks[turn] for turn in kicks},
        doc.turn,
    )


def to_shapes(doc: ShapeSetDoc) -> tuple[Shape, ...]:
    return tuple(to_shape(shape, doc.legend) for shape in doc.shapes)
