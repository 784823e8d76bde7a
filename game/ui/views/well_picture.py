"""A level's well as a game begins in it, with some of its shapes on their way down."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.formats.model.level import LevelDoc
from game.render import theme
from game.render.opening_board import first_part, opening_of
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import draw_area, draw_board_picture, draw_cells
from game.ui.views.tiling_view import draw_silhouette

_ACROSS = 0.5, 0.12, 0.88, 0.35
"""Where each falling shape is, between the walls."""
_HEADROOM = 4


def draw_well_picture(p: Painter, level: LevelDoc, shapes: Sequence[Board], box: Box) -> None:
    """It leaves out the top of a well that would make specks of its cells."""
    board, wanted, gravity, linked = p.derived(level, "well", lambda: opening_of(level))
    grid = board.grid
    if wanted and wanted | board.solid == grid.well:
        draw_silhouette(p, board, box)
        return
    top = grid.top((board.filled if level.queue and board.filled else board.solid) | wanted)
    height = p.derived(level, "height", lambda: first_part(level).well.height)
    rows = min(height, max(top + _HEADROOM, grid.width * (1 if level.queue else 2)))
    frame = draw_board_picture(p, board, gravity, box, rows, linked)
    draw_area(p, grid, wanted, theme.ACCENT, frame)
    for n, across in enumerate(_ACROSS if shapes and not level.queue else ()):
        shape = shapes[n % len(shapes)]
        rows -= shape.grid.top(shape.filled) + 1 + (n > 0)
        if rows < top or shape.grid.width > grid.width:
            break
        column = round(across * (grid.width - shape.grid.width))
        draw_cells(p, shape, "piece", frame.moved(column, rows))
