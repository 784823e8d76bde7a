"""Edits to a draft's list of shapes: adding, removing, ordering, colours and weights."""

from collections.abc import Mapping, Sequence

from editor.model.drafts import (
    Draft,
    EditError,
    blank_shape,
    queued_pieces,
    reordered,
    shapes_in,
    spliced,
    unused_name,
    with_set,
)
from editor.model.shape_canvas import off_canvas
from game.formats import limits
from game.formats.model.board_letters import free_chars
from game.formats.model.shape_set import WILD, Ink, ShapeDoc, ShapeSetDoc
from game.formats.problems import quoted


def with_shape(draft: Draft, index: int, shape: ShapeDoc) -> Draft:
    shapes = shapes_in(draft)
    old_name = shapes.shapes[index].name
    if shape.name != old_name:
        if not shape.name:
            raise EditError("A shape needs a name.")
        if any(other.name == shape.name for other in shapes.shapes):
            raise EditError(f"Another shape is already named {quoted(shape.name)}.")
    changed = shapes.changed(shapes=spliced(shapes.shapes, index, 1, shape))
    return with_set(draft, changed, (old_name, shape.name))


def with_added(draft: Draft, index: int, added: Sequence[ShapeDoc]) -> Draft:
    """Names that are taken get a number."""
    shapes = shapes_in(draft)
    if len(shapes.shapes) + len(added) > limits.SHAPES:
        raise EditError(f"A set holds at most {limits.SHAPES:,} shapes.")
    names = {shape.name for shape in shapes.shapes}
    fresh = []
    for shape in added:
        fresh.append(shape.changed(name=unused_name(shape.name, names)))
        names.add(fresh[-1].name)
    return with_set(draft, shapes.changed(shapes=spliced(shapes.shapes, index, 0, *fresh)))


def without_shape(draft: Draft, index: int) -> Draft:
    """A set never becomes empty: its last shape is replaced by a blank one."""
    shapes = shapes_in(draft)
    rest = shapes.changed(shapes=spliced(shapes.shapes, index, 1))
    draft = with_set(draft, rest)
    return draft if rest.shapes else with_added(draft, 0, [blank_shape(rest)])


def with_order(draft: Draft, index: int, target: int) -> Draft:
    shapes = shapes_in(draft)
    return with_set(draft, shapes.changed(shapes=reordered(shapes.shapes, index, target)))


def with_ink(draft: Draft, ink: str) -> tuple[Draft, str]:
    """The character for `ink`: a colour, "#" for the shape's own, or "?"."""
    shapes = shapes_in(draft)
    legend = shapes.legend
    known = next((char for char, entry in legend.items() if entry.color == ink), None)
    if known or (len(ink) == 1 and ink not in legend):
        return draft, known or ink
    used = {*legend, *"".join(row for shape in shapes.shapes for row in shape.rows)}
    char = next(free_chars(used))
    if len(ink) > 1:
        return with_set(draft, shapes.changed(legend=legend | {char: Ink(color=ink)})), char
    # A file has given this character a colour; move that meaning to another.
    redrawn = (
        s.changed(rows=tuple(row.replace(ink, char) for row in s.rows)) for s in shapes.shapes
    )
    legend = {char if key == ink else key: entry for key, entry in legend.items()}
    return with_set(draft, shapes.changed(shapes=tuple(redrawn), legend=legend)), ink


def with_only(draft: Draft, offer: ShapeSetDoc, bundled: str = "") -> Draft:
    """Another set's shapes in place of its own. A level refers to a `bundled` set by name."""
    if isinstance(draft, ShapeSetDoc):
        return draft.changed(shapes=offer.shapes, legend=offer.legend)
    return with_set(_with_names_of(draft, offer), offer).changed(shapes=bundled or offer)


def _with_names_of(level: Draft, offer: ShapeSetDoc) -> Draft:
    """A shape that `offer` has under another name takes that name, and so stays in the queue."""
    shapes = shapes_in(level).shapes
    old, new = ({shape.name for shape in some} for some in (shapes, offer.shapes))
    renamed = {off_canvas(s).rows: s.name for s in offer.shapes if s.name not in old}
    for index, shape in enumerate(shapes if queued_pieces(level) else ()):
        if shape.name not in new and (name := renamed.pop(off_canvas(shape).rows, "")):
            level = with_shape(level, index, shape.changed(name=name))
    return level


def with_all(draft: Draft, offer: ShapeSetDoc) -> Draft:
    """Another set's shapes after its own, each cell in the colour that it has there."""
    inks = {"#": "#", WILD: WILD} | {char: ink.color or "#" for char, ink in offer.legend.items()}
    chars = {}
    for char, ink in inks.items():
        draft, chars[ord(char)] = with_ink(draft, ink)
    added = [s.changed(rows=tuple(row.translate(chars) for row in s.rows)) for s in offer.shapes]
    return with_added(draft, len(shapes_in(draft).shapes), added)


def reweighted(draft: Draft, weights: Mapping[str, int]) -> Draft:
    """A level that names a bundled set gets a copy of its own."""
    shapes = shapes_in(draft)
    changed = (
        shape.changed(weight=weights.get(shape.name, shape.weight)) for shape in shapes.shapes
    )
    return with_set(draft, shapes.changed(shapes=tuple(changed)))
