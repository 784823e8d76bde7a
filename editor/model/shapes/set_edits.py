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
from editor.model.shapes.inks import Paint, chars_of, with_paints, without_idle_specials
from editor.model.stage_edits import folded_in
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import with_specials_of_shapes
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc
from game.formats.model.stages import stage_as_level
from game.formats.problems import quoted
from game.language import all_of, tr, trn


def with_shape(draft: Draft, index: int, shape: ShapeDoc) -> Draft:
    shapes = shapes_in(draft)
    old_name = shapes.shapes[index].name
    if shape.name != old_name:
        if not shape.name:
            raise EditError(tr("A shape needs a name."))
        if any(other.name == shape.name for other in shapes.shapes):
            raise EditError(tr("Another shape is already named {name}.", name=quoted(shape.name)))
    changed = shapes.changed(shapes=spliced(shapes.shapes, index, 1, shape))
    return with_set(draft, changed, (old_name, shape.name))


def with_added(draft: Draft, index: int, added: Sequence[ShapeDoc]) -> Draft:
    """Names that are taken get a number."""
    shapes = shapes_in(draft)
    if len(shapes.shapes) + len(added) > limits.SHAPES:
        raise EditError(
            trn(
                "A set holds at most {count} shape.",
                "A set holds at most {count} shapes.",
                limits.SHAPES,
            )
        )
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
    draft = with_set(draft, without_idle_specials(rest))
    return draft if rest.shapes else with_added(draft, 0, [blank_shape(rest)])


def with_order(draft: Draft, index: int, target: int) -> Draft:
    shapes = shapes_in(draft)
    return with_set(draft, shapes.changed(shapes=reordered(shapes.shapes, index, target)))


def with_only(draft: Draft, offer: ShapeSetDoc, bundled: str = "") -> Draft:
    """Another set's shapes in place of its own. A level refers to a `bundled` set by name."""
    if isinstance(draft, ShapeSetDoc):
        return draft.changed(shapes=offer.shapes, legend=offer.legend)
    level = with_set(_with_names_of(draft, offer), offer).changed(shapes=bundled or offer)
    return with_their_specials(level)


def with_their_specials(draft: Draft) -> Draft:
    """A level gains each special that its shapes bring, so that their cells stay as drawn."""
    if isinstance(draft, ShapeSetDoc):
        return draft

    def needed(level: LevelDoc) -> LevelDoc:
        level = with_specials_of_shapes(level)
        if len(level.rules.specials) > limits.SPECIALS:
            raise EditError(
                trn(
                    "These shapes would bring the level over {count} special.",
                    "These shapes would bring the level over {count} specials.",
                    limits.SPECIALS,
                )
            )
        return level

    level = needed(draft)
    for number in range(len(level.stages)):
        if "specials" in level.stages[number].rules.given_fields():
            view = stage_as_level(level, number)
            level = folded_in(level, number, view, needed(view))
    return level


def gained_specials(old: Draft, new: Draft) -> list[str]:
    """Their names, quoted."""
    if not (isinstance(old, LevelDoc) and isinstance(new, LevelDoc)):
        return []
    had = old.rules.named_specials
    return [quoted(one.name) for one in new.rules.specials if one.name not in had]


def news_of_specials(old: Draft, new: Draft) -> str:
    """Empty if the shapes brought none."""
    if not (names := gained_specials(old, new)):
        return ""
    return trn(
        "The shapes brought the special {names}. Add reactions on the Specials tab.",
        "The shapes brought the specials {names}. Add reactions on the Specials tab.",
        len(names),
        names=all_of(names),
    )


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
    """Another set's shapes after its own, each cell in the colour and special that it has there."""
    paints = {char: Paint.of(char, offer.legend) for char in sorted(chars_of(offer))}
    shapes, chars = with_paints(shapes_in(draft), paints.values())
    table = {ord(char): chars[paint] for char, paint in paints.items()}
    added = [shape.redrawn(table) for shape in offer.shapes]
    return with_their_specials(with_added(with_set(draft, shapes), len(shapes.shapes), added))


def reweighted(draft: Draft, weights: Mapping[str, int]) -> Draft:
    """A level that names a bundled set gets a copy of its own."""
    shapes = shapes_in(draft)
    changed = (
        shape.changed(weight=weights.get(shape.name, shape.weight)) for shape in shapes.shapes
    )
    return with_set(draft, shapes.changed(shapes=tuple(changed)))
