"""The colours that a brush offers, and a shape's own."""

from collections.abc import Iterable

from editor.model.drafts import Draft, shapes_in
from editor.model.shapes.inks import OWN_COLOR, paints_of, repainted
from editor.model.shapes.set_edits import with_shape
from game.formats.checks.lookalikes import written_colors
from game.formats.model.colors import share_a_name
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import colors_matter_in
from game.formats.model.shape_set import WILD
from game.render.theme import SWATCHES

_MOST = 40
"""Shapes and queue entries looked at. No brush has room for the colours of more."""


def _own_colors(draft: Draft) -> list[str]:
    """Empty where colours do not count."""
    if not (isinstance(draft, LevelDoc) and colors_matter_in(draft)):
        return []
    drawn, fixed = written_colors(draft, _MOST)
    random = draft.rules.palette if None in drawn or not drawn else ()
    return list(dict.fromkeys([*random, *filter(None, drawn), *fixed]))


def _unlike(own: list[str], colors: Iterable[str]) -> list[str]:
    return [color for color in colors if not any(share_a_name(color, other) for other in own)]


def unmistakable(draft: Draft, colors: Iterable[str]) -> list[str]:
    """Those of `colors` that cannot be mistaken for a colour that matters in the level."""
    return _unlike(_own_colors(draft), colors)


def colors_on_offer(draft: Draft) -> list[str]:
    """Where colours count: the level's own first, and no other that could be taken for one.
    Empty where they do not."""
    own = _own_colors(draft)
    return own and own + _unlike(own, SWATCHES)


def with_own_color(draft: Draft, index: int, color: str) -> Draft:
    """A shape that was brushed all in one other colour takes it too, or nothing would show."""
    cells = paints_of(draft, index)
    if len(colors := {paint.color for paint in cells.values()}) == 1 and WILD not in colors:
        own = {at: paint._replace(color=OWN_COLOR) for at, paint in cells.items()}
        draft = repainted(draft, index, own)
    return with_shape(draft, index, shapes_in(draft).shapes[index].changed(color=color))
