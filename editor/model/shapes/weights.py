"""Giving a draft's shapes new weights, all at once."""

from collections.abc import Mapping

from editor.model.drafts import Draft, shapes_in, with_set


def reweighted(draft: Draft, weights: Mapping[str, int]) -> Draft:
    """A level that names a bundled set gets a copy of its own."""
    shapes = shapes_in(draft)
    changed = (
        shape.changed(weight=weights.get(shape.name, shape.weight)) for shape in shapes.shapes
    )
    return with_set(draft, shapes.changed(shapes=tuple(changed)))
