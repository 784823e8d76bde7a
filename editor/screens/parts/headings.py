"""The headings within a column of controls."""

from game.render import theme
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.widgets import caption


def heading(p: Painter, column: Stack, text: str) -> None:
    """For any but the first: it stands apart from what is above it."""
    caption(p, column.top(theme.COMPACT).cut_bottom(theme.CAPTION)[0], text)
