"""The colours that a brush offers."""

from editor.model.drafts import Draft
from game.formats.building import colors_matter_in
from game.formats.checks.lookalikes import share_a_name, written_colors
from game.formats.model.level import LevelDoc
from game.render.theme import SWATCHES

_MOST = 40
"""Shapes and queue entries looked at. No brush has room for the colours of more."""


def colors_on_offer(draft: Draft) -> list[str]:
    """Where colours count: the level's own first, and no other that could be taken for one.
    Empty where they do not."""
    if not (isinstance(draft, LevelDoc) and colors_matter_in(draft)):
        return []
    drawn, fixed = written_colors(draft, _MOST)
    random = draft.rules.palette if None in drawn or not drawn else ()
    own = list(dict.fromkeys([*random, *filter(None, drawn), *fixed]))
    return own + [color for color in SWATCHES if not any(share_a_name(color, c) for c in own)]
