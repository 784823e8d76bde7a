"""The colours that a brush offers."""

from editor.model.drafts import Draft, shapes_in
from game.formats.building import colors_matter_in
from game.formats.checks.lookalikes import share_a_name
from game.formats.model.level import LevelDoc, QueueEntry
from game.formats.model.shape_set import cell_color
from game.render.theme import SWATCHES

_MOST = 40
"""Shapes and queue entries looked at. No brush has room for the colours of more."""


def colors_on_offer(draft: Draft) -> list[str]:
    """Where colours count: the level's own first, and no other that could be taken for one.
    Empty where they do not."""
    if not (isinstance(draft, LevelDoc) and colors_matter_in(draft)):
        return []
    shapes = shapes_in(draft)
    drawn = [
        cell_color(char, shape, shapes.legend)
        for shape in shapes.shapes[:_MOST]
        for char in sorted(set("".join(shape.rows)) - {"."})
    ]
    entries = (entry for entry in (draft.queue or ())[:_MOST] if isinstance(entry, QueueEntry))
    fixed = [color for entry in entries for color in entry.colors]
    random = draft.rules.palette if None in drawn or not drawn else ()
    own = list(dict.fromkeys([*random, *filter(None, drawn), *fixed]))
    return own + [color for color in SWATCHES if not any(share_a_name(color, c) for c in own)]
