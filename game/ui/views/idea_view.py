"""A puzzle's idea: a sentence, and the pieces that it speaks of."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.engine.board.grid import grid_of
from game.render import theme
from game.render.outlines import pose_picture
from game.search.ideas import Idea, Motif
from game.search.movegen.line_inputs import Placement
from game.text.ideas import hint
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_gallery

STRIP_HEIGHT = theme.CAPTION + theme.lines(3) + 2 * theme.S
_PIECE = 76


def _draw_pieces(p: Painter, idea: Idea, box: Box) -> None:
    pictures = p.derived(idea, "pieces", lambda: [pose_picture(*one) for one in idea.portraits])
    draw_gallery(p, pictures, box, theme.CELL_M)


def _as_placed(move: Placement) -> Board:
    left, bottom = (min(axis) for axis in zip(*move.cells, strict=True))
    points = [(x - left, y - bottom) for x, y in move.cells]
    grid = grid_of(*(max(axis) + 1 for axis in zip(*points, strict=True)))
    cells = [grid.bit(*point) for point in points]
    board = Board(grid).with_piece(zip(move.colors, cells, strict=True))
    for special, cell in zip(move.specials, cells, strict=False):
        board = board.with_special(cell, special) if special else board
    return board


def idea_pictures(idea: Idea, solution: Sequence[Placement]) -> list[Board]:
    """Its pieces, the way up that they go in. One that is to be held is shown as it comes."""
    if idea.motif is Motif.HOLD or not idea.occasions:
        return [pose_picture(*one) for one in idea.portraits]
    return [_as_placed(solution[at]) for at in idea.occasions[0].moves[: len(idea.portraits)]]


def draw_idea_strip(p: Painter, idea: Idea, title: str, box: Box) -> None:
    p.panel(box)
    words = box.inset(theme.ROOMY, theme.S)
    if idea.portraits:
        picture, words = words.cut_left(_PIECE * len(idea.portraits), theme.S)
        _draw_pieces(p, idea, picture)
    heading, words = words.cut_top(theme.CAPTION)
    caption(p, heading, title)
    p.paragraph(hint(idea, is_pictured=True), words, theme.TEXT, theme.SMALL)
