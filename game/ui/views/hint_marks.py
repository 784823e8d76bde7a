"""A hinted move in the well: a glowing outline with a pin, which nobody takes for cells."""

from collections.abc import Sequence
from functools import lru_cache

from game.engine.board.board import Board
from game.engine.board.grid import Point, grid_of
from game.render import theme
from game.render.outlines import area_picture
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import Frame, draw_cells, draw_centred

_RING, _SAMPLE = 0.34, 0.56
"""Shares of a cell."""
_PIN = "Here"


@lru_cache(maxsize=64)
def _sample(color: str) -> Board:
    return Board.empty(1, 1).painted({color: 1})


def _draw_pin(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    """Over the highest cell that is nearest to the middle."""
    middle = sum(x for x, _ in cells) / len(cells)
    top = frame.box(*min(cells, key=lambda cell: (-cell[1], abs(cell[0] - middle))))
    width, height = p.width_of(_PIN, theme.SMALL, True, exact=True) + theme.ROOMY, theme.TEXT_LINE
    label = Box(top.cx - width / 2, max(0, top.y - height - theme.SNUG), width, height)
    p.rect(label.inset(-theme.OUTLINE), theme.WELL, theme.RADIUS)
    p.chip(label.cx, label.bottom, theme.ROOMY, 0.785, theme.GOLD)
    p.rect(label, theme.GOLD, theme.SMALL_RADIUS)
    p.text(_PIN, label, theme.GROUND, theme.SMALL, CENTRE, True, exact=True)


def draw_target(
    p: Painter, cells: Sequence[Point], frame: Frame, colors: Sequence[str] = ()
) -> None:
    """With `colors`, each cell shows a sample of its own."""
    grid = grid_of(*(max(axis) + 1 for axis in zip(*cells, strict=True)))
    shape = area_picture(grid, grid.mask(cells), theme.GOLD)
    draw_cells(p, shape, "mass", frame, style="target")
    for cell, color in zip(cells, colors, strict=False):
        draw_centred(p, _sample(color), frame.box(*cell), frame.cell * _SAMPLE)
    _draw_pin(p, cells, frame)


def draw_rings(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    side = frame.cell * _RING
    for cell in cells:
        p.rect(frame.box(*cell).centred(side, side), theme.TEXT, theme.ROUND, theme.OUTLINE)
