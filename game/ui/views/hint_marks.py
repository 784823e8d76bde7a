"""A hinted move in the well. It has dashes and no body, so that nobody takes it for cells."""

from collections.abc import Iterator, Sequence

from game.engine.board.grid import Point
from game.render import theme
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame

_DASHES = (0, 0.14), (0.38, 0.62), (0.86, 1)
"""Along the edge of one cell."""
_WIDTH, _RING = 0.08, 0.34
"""Shares of a cell."""


def _edges(cells: Sequence[Point]) -> Iterator[tuple[int, int, int, int]]:
    """Of their outline: a corner, and the step to the next."""
    own = set(cells)
    for x, y in cells:
        for step in (0, 1):
            if (x, y + 2 * step - 1) not in own:
                yield x, y + step, 1, 0
            if (x + 2 * step - 1, y) not in own:
                yield x + step, y, 0, 1


def draw_target(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    width = max(theme.OUTLINE, frame.cell * _WIDTH)
    for cell in cells:
        p.rect(frame.box(*cell), theme.faded(theme.GOLD, 0.12))
    for x, y, right, up in _edges(cells):
        for dash in _DASHES:
            start, end = (frame.moved(x + right * at, y + up * at) for at in dash)
            p.line(start.left, start.floor, end.left, end.floor, width, theme.GOLD)


def draw_rings(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    side = frame.cell * _RING
    for cell in cells:
        p.rect(frame.box(*cell).centred(side, side), theme.TEXT, theme.ROUND, theme.OUTLINE)
