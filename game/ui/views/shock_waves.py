"""Rings that spread from the cells that set a reaction off. They lie under the cells."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.grid import Grid, few_indices
from game.engine.rules.steps import Reacted
from game.render import theme
from game.render.alterations import marked_by, source_of
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame

_TICKS, _TICKS_A_ROUND = 26, 3
_MOST_RINGS, _MOST_IN_A_FIRING = 6, 3
_WIDEST = 4.5
"""In cells."""


class _Ring(NamedTuple):
    x: float
    y: float
    radius: float
    color: str
    begins: int


def _reach(grid: Grid, source: int, cells: int) -> float:
    """The radius that takes the cells in."""
    radius = 1
    while radius < _WIDEST and cells & ~(source := source | grid.around(source)):
        radius += 1
    return min(_WIDEST, radius + 0.6)


class ShockWaves:
    def __init__(self) -> None:
        self._rings: list[_Ring] = []
        self._age = 0

    def tick(self, passes: Sequence[Reacted]) -> None:
        self._age += 1
        if self._rings:
            self._rings = [one for one in self._rings if self._age < one.begins + _TICKS]
        for step in passes[-1:]:
            self._add(step)

    def _add(self, step: Reacted) -> None:
        """Only a special is a source: a ring from each plain cell of a group would say nothing."""
        board, grid, begins = step.board, step.board.grid, self._age
        specials = sum(board.specials.values())
        for firing in step.firings:
            sources, marked = source_of(firing, board) & specials, marked_by(firing, step)
            if not (sources and marked) or sources.bit_count() > _MOST_IN_A_FIRING:
                continue
            radius = _reach(grid, sources, marked)
            for at in few_indices(sources)[: _MOST_RINGS - len(self._rings)]:
                color = next(one for one, cells in board.colors.items() if cells >> at & 1)
                y, x = divmod(at, grid.stride)
                light = theme.mixed(color, theme.TEXT, 0.45)
                self._rings.append(_Ring(x + 0.5, y + 0.5, radius, light, begins))
            begins += _TICKS_A_ROUND * (len(self._rings) < _MOST_RINGS)

    def draw(self, p: Painter, frame: Frame, well: Box, strengths: Strengths) -> None:
        if not (self._rings and strengths.trails):
            return
        with p.clipped(well):
            for x, y, radius, color, begins in self._rings:
                if (left := 1 - (self._age - begins) / _TICKS) <= 1:
                    side = 2 * radius * (1 - 0.85 * left**3)
                    box = frame.box(x - side / 2, y - side / 2, side, side)
                    ink = theme.faded(color, 0.85 * left * strengths.trails)
                    p.rect(box, ink, theme.ROUND, frame.cell * (0.08 + 0.4 * left))
