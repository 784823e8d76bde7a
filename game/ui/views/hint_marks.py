"""A hinted move in the well: a dashed outline with a label, unlike any cell or ghost."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from game.engine.board.board import Board
from game.engine.board.grid import Point, grid_of
from game.language import tr
from game.render import theme
from game.render.outlines import area_picture
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import Frame, draw_cells, draw_centred

_RING, _SAMPLE = 0.34, 0.56
"""Shares of a cell."""
_DASHES, _DASH = 3, 0.4
"""How many an edge has, and the share of it that they cover."""
_LABEL = tr("Here")


@lru_cache(maxsize=64)
def _sample(color: str) -> Board:
    return Board.empty(1, 1).painted({color: 1})


def _draw_label(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    """Within the longest row of them, where it hides nothing else."""
    own = set(cells)

    def length_from(cell: Point) -> int:
        return next(n for n in count() if (cell[0] + n, cell[1]) not in own)

    start = max(sorted(cells), key=length_from)
    room = frame.box(*start, length_from(start)).inset(frame.cell / 10)
    width = p.width_of(_LABEL, theme.SMALL, True, exact=True) + theme.ROOMY
    share = min(1, room.w / width, room.h / theme.TEXT_LINE)
    if theme.SMALL * share < theme.TINY * 0.8:
        p.icon("target", room.cx, room.cy, theme.GOLD, min(room.w, room.h))
        return
    label = room.centred(width * share, theme.TEXT_LINE * share)
    p.rect(label, theme.GOLD, theme.ROUND)
    p.text(_LABEL, label, theme.GROUND, theme.SMALL * share, CENTRE, True, exact=True)


def _draw_dashes(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    """On a dark line, so that they show on a light mat too."""
    own, half = set(cells), max(1, min(theme.OUTLINE, frame.cell / 12))
    for x, y in cells:
        box = frame.box(x, y)
        edges = {
            (x - 1, y): box._replace(w=0),
            (x + 1, y): box._replace(x=box.right, w=0),
            (x, y + 1): box._replace(h=0),
            (x, y - 1): box._replace(y=box.bottom, h=0),
        }
        for edge in (edge for beyond, edge in edges.items() if beyond not in own):
            p.rect(edge.inset(-half), theme.GROUND)
            for part in edge.columns(_DASHES, 0) if edge.w else edge.rows(_DASHES, 0):
                p.rect(part.centred(part.w * _DASH, part.h * _DASH).inset(-half), theme.TEXT)


def draw_target(
    p: Painter,
    cells: Sequence[Point],
    frame: Frame,
    colors: Sequence[str] = (),
    ringed: Sequence[Point] = (),
) -> None:
    """With `colors`, each cell shows a sample of its own. The label keeps off `ringed` places."""
    grid = grid_of(*(max(axis) + 1 for axis in zip(*cells, strict=True)))
    shape = area_picture(grid, grid.mask(cells), theme.TEXT)
    draw_cells(p, shape, "mass", frame, style="target", opacity=0.4)
    _draw_dashes(p, cells, frame)
    for cell, color in zip(cells, colors, strict=False):
        draw_centred(p, _sample(color), frame.box(*cell), frame.cell * _SAMPLE)
    if not colors and (free := [cell for cell in cells if cell not in ringed]):
        _draw_label(p, free, frame)


def draw_rings(p: Painter, cells: Sequence[Point], frame: Frame) -> None:
    side = frame.cell * _RING
    for cell in cells:
        p.rect(frame.box(*cell).centred(side, side), theme.TEXT, theme.ROUND, theme.OUTLINE)
