"""The characters that a set's shapes are drawn in, and painting with them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from editor.model.drafts import Draft, shapes_in, spliced, with_set
from editor.model.shape_canvas import on_canvas
from editor.model.shapes import edits
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.formats.model.board_letters import free_chars
from game.formats.model.shape_set import WILD, Ink, ShapeSetDoc, drawn_cells

OWN_COLOR = "#"


class Paint(NamedTuple):
    """What a character means."""

    color: str = OWN_COLOR
    """A colour, `OWN_COLOR` or `WILD`."""
    special: str = ""

    @classmethod
    def of(cls, char: str, legend: Mapping[str, Ink]) -> "Paint":
        ink = legend.get(char) or Ink.model_construct()
        color = ink.color or (WILD if ink.random or char == WILD else OWN_COLOR)
        return cls(color, "" if ink.special == PLAIN else ink.special)

    @property
    def ink(self) -> Ink:
        color = None if self.color in (OWN_COLOR, WILD) else self.color
        return Ink(color=color, special=self.special, random=self.color == WILD)


def chars_of(shapes: ShapeSetDoc) -> set[str]:
    return set("".join(row for shape in shapes.shapes for row in shape.rows)) - {"."}


def with_paint(shapes: ShapeSetDoc, paint: Paint) -> tuple[ShapeSetDoc, str]:
    """The set with a character for that paint, and the character."""
    legend = shapes.legend
    needs_entry = bool(paint.special) or paint.color not in (OWN_COLOR, WILD)
    if not needs_entry and paint.color not in legend:
        return shapes, paint.color
    if known := next((char for char in legend if Paint.of(char, legend) == paint), None):
        return shapes, known
    char = next(free_chars({*legend, *chars_of(shapes)}))
    if needs_entry:
        return shapes.changed(legend=legend | {char: paint.ink}), char
    # A file has given this character another meaning, which now moves to a new one.
    own = paint.color
    moved = legend[own].changed(random=Paint.of(own, legend).color == WILD)
    legend = {key: ink for key, ink in legend.items() if key != own} | {char: moved}
    redrawn = tuple(shape.redrawn({ord(own): char}) for shape in shapes.shapes)
    return shapes.changed(shapes=redrawn, legend=legend), own


def with_paints(
    shapes: ShapeSetDoc, paints: Iterable[Paint]
) -> tuple[ShapeSetDoc, dict[Paint, str]]:
    wanted = list(dict.fromkeys(paints))
    for paint in wanted:
        shapes = with_paint(shapes, paint)[0]
    # Only now, since making room for one paint can move the character of another.
    return shapes, {paint: with_paint(shapes, paint)[1] for paint in wanted}


def without_idle_specials(shapes: ShapeSetDoc) -> ShapeSetDoc:
    """So that a set does not go on naming a special that none of its cells is."""
    special = {char for char, ink in shapes.legend.items() if ink.special and not ink.model_extra}
    if not (idle := special and special - chars_of(shapes)):
        return shapes
    return shapes.changed(legend={c: ink for c, ink in shapes.legend.items() if c not in idle})


def paints_of(draft: Draft, index: int) -> dict[Point, Paint]:
    """Of each cell of a shape, on the canvas."""
    shapes = shapes_in(draft)
    cells = drawn_cells(on_canvas(shapes.shapes[index]).rows)
    return {at: Paint.of(char, shapes.legend) for at, char in cells.items()}


def repainted(draft: Draft, index: int, cells: Mapping[Point, Paint | None]) -> Draft:
    """None erases a cell."""
    before = paints_of(draft, index)
    if not (cells := {at: paint for at, paint in cells.items() if paint != before.get(at)}):
        return draft
    shapes, chars = with_paints(shapes_in(draft), filter(None, cells.values()))
    new = {at: chars[paint] if paint else "." for at, paint in cells.items()}
    if (shape := edits.painted(shapes.shapes[index], new)) is shapes.shapes[index]:
        return draft
    shapes = shapes.changed(shapes=spliced(shapes.shapes, index, 1, shape))
    return with_set(draft, without_idle_specials(shapes))


def brushed(draft: Draft, index: int, points: Iterable[Point], brush: Paint, covers: bool) -> Draft:
    """A cell that gets a special keeps its colour, unless the brush `covers` it. The special
    `PLAIN` takes specials off, and makes no cells."""
    cells = paints_of(draft, index)
    if brush.special == PLAIN:
        return repainted(draft, index, {at: Paint(cells[at].color) for at in points if at in cells})
    kept = cells if brush.special and not covers else {}
    return repainted(
        draft, index, {at: kept.get(at, brush)._replace(special=brush.special) for at in points}
    )
