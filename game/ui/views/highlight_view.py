"""A replay's best moment, as a still picture."""

from game.formats.model.replay import ReplayDoc
from game.render import theme
from game.render.outlines import area_picture, drawn_as, matchable, piece_picture
from game.replays.highlight import AnyHighlight, Highlight, TowerHighlight
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame, draw_board_picture, draw_cells, draw_turned
from game.ui.views.thumbnails import draw_document


def _draw_board(p: Painter, moment: Highlight, box: Box) -> None:
    board, rules = moment.board, moment.level.rules
    grid = board.grid
    rows = min(grid.height, max(grid.top(board.filled) + 1, grid.width // 2))
    frame = draw_board_picture(p, board, drawn_as(grid, rules), box, rows, matchable(grid, rules))
    lit = area_picture(grid, moment.lit & grid.below(rows), theme.TEXT)
    draw_cells(p, lit, "mass", frame, opacity=0.45)


def _draw_tower(p: Painter, tower: TowerHighlight, box: Box) -> None:
    base, rows = tower.base, int(tower.top) + 1
    frame = Frame.fitting(p, box, base.grid.width + 2, rows, theme.CELL_L).moved(1, 0)
    draw_cells(p, base, "mass", frame, base.grid.below(rows))
    for piece, state, transform in tower.pieces:
        draw_turned(p, piece_picture(piece, state), "piece", frame, transform)


def draw_replay(
    p: Painter, doc: ReplayDoc, moment: AnyHighlight | None, box: Box, largest: float = theme.CELL_S
) -> None:
    """Without a moment, it shows the level."""
    if isinstance(moment, Highlight):
        _draw_board(p, moment, box)
    elif moment:
        _draw_tower(p, moment, box)
    else:
        draw_document(p, doc, box, largest=largest)
