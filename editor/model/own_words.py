"""Words that came with the game, on a level, stage, chapter or shape that has been changed.

They are translated only while what they belong to is recognised. After that they become the
designer's own, as they were shown, or the design would turn English when it is next opened.
"""

from operator import is_
from typing import TypeVar

from editor.model.drafts import Draft, shapes_in, spliced, unused_name, with_set
from game.formats.model.base import Model
from game.formats.model.bundled_words import would_turn_english
from game.formats.model.level import LevelDoc, PackDoc, StageDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.language import shown

M = TypeVar("M", bound=Model)


def _owned(model: M, field: str = "name") -> M:
    if not would_turn_english(model, field):
        return model
    return model.changed(**{field: shown(getattr(model, field))})


def _with_own_parts(model: M, field: str) -> M:
    old = getattr(model, field)
    new = tuple(map(with_own_words, old))
    return model if all(map(is_, old, new)) else model.changed(**{field: new})


def with_own_words(model: M) -> M:
    """All but the names of shapes. It is the same object if none had to change."""
    model = _owned(model)
    if isinstance(model, PackDoc):
        return _with_own_parts(model, "chapters")
    if isinstance(model, StageDoc):
        model = _owned(model, "text")
    shapes = model.__dict__.get("shapes")
    # A set that is called after its level or stage is recognised with that.
    if isinstance(shapes, ShapeSetDoc) and shapes.name != model.__dict__["name"]:
        model = model if (own := _owned(shapes)) is shapes else model.changed(shapes=own)
    return _with_own_parts(model, "stages") if isinstance(model, LevelDoc) else model


def with_own_shape_names(draft: Draft) -> Draft:
    """Its queue and its stages follow the new names."""
    for index, shape in enumerate(shapes_in(draft).shapes):
        if would_turn_english(shape, "name"):
            shapes = shapes_in(draft)
            name = unused_name(shown(shape.name), {one.name for one in shapes.shapes})
            renamed = spliced(shapes.shapes, index, 1, shape.changed(name=name))
            draft = with_set(draft, shapes.changed(shapes=renamed), (shape.name, name))
    return draft
