"""The shapes that a floating text can take."""

from collections.abc import Iterable
from typing import NamedTuple

from game.language import shown
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_MOST_LINES = 14
_LEADING = 1.3


class Bubble(NamedTuple):
    lines: tuple[str, ...]
    size: float
    box: Box
    """With its margins."""

    def write(self, p: Painter, inside: Box, color: str) -> None:
        rows = inside.centred(inside.w, len(self.lines) * self.size * _LEADING)
        for line, row in zip(self.lines, rows.rows(len(self.lines)), strict=True):
            p.text(line, row, color, self.size, exact=True)


def bubbles(
    p: Painter, text: str, size: float, widths: Iterable[float], margins: tuple[float, float]
) -> list[Bubble]:
    """The best first. The last is one line in small type, which fits the margin of a page."""
    found: dict[object, Bubble] = {}
    across, down = margins
    forms = [(own, width, down) for own in (p.grown(size), size) for width in widths]
    for own, width, margin in (*forms, (theme.FINE, p.canvas.w - across - theme.L, theme.XXS)):
        lines, _, _, is_whole = p.typesetter.wrap(shown(text), width, own, _MOST_LINES)
        if lines and (is_whole or not found):
            w = max(p.width_of(line, own, exact=True) for line in lines) + across
            box = Box(0, 0, w, len(lines) * own * _LEADING + margin)
            found.setdefault((lines, own), Bubble(lines, own, box))
    return [*found.values()]
