"""A tiling in the window: the shape to fill, and the picture that it becomes."""

from functools import partial

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.render import theme, tilings
from game.render.outlines import matchable
from game.render.tilings import Coat
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import QUAD, Fill
from game.ui.views.cells import LARGEST_TILE, Frame, draw_board_picture, draw_cells

_EDGES = 0.3
"""In cells: the room for a shape's edge on both sides."""


def draw_shape(p: Painter, board: Board, frame: Frame, coat: Coat, ground: str = "") -> None:
    """All of the well that is not wall. It is quicker on a known, plain `ground`."""
    grid, places, size = board.grid, tilings.places_of(board), round(frame.cell * p.scale)

    def make() -> bytes:
        shift, quads = round(coat.drop * size) - size // 2, []
        left, floor = round(frame.left * p.scale) + shift, round(frame.floor * p.scale) + shift
        for (x, y), around in tilings.corners_of(grid, places):
            key = around, min(size, LARGEST_TILE), coat.is_marked
            region = p.atlas.region(key, partial(tilings.corner_stamp, *key))
            place = left + x * size, floor - y * size
            quads.append(QUAD.pack(*place, size, size, *region, theme.rgba(coat.color), 0))
        return b"".join(quads)

    quads = p.kept((grid, places, frame, coat), make)
    if ground and size <= LARGEST_TILE:
        with p.clipped(frame.box(0, 0, grid.width, grid.height).inset(-frame.cell * _EDGES)):
            p.opaque(Fill.TILES, quads, ground)
    else:
        p.quads.append(quads)


def draw_mat(p: Painter, board: Board, frame: Frame, rim: str = "") -> None:
    """All that lies under the pieces. `rim` takes the place of the frame's outer colour."""
    mat = tilings.mat_of(board)
    well = frame.box(0, 0, board.grid.width, board.grid.height)
    for reach, radius, color in tilings.plates(board.grid, mat):
        p.rect(well.inset(-reach * frame.cell), rim or color, radius * frame.cell)
        rim = ""
    for coat in mat.coats:
        draw_shape(p, board, frame, coat, mat.plates[-1].color * (len(mat.coats) == 1))


def frame_on_mat(p: Painter, board: Board, box: Box, largest: float) -> Frame:
    grid, (columns, rows) = board.grid, tilings.size_on_mat(board.grid)
    cell = min(box.w / columns, box.h / rows, largest)
    return Frame.fitting(p, box, grid.width, grid.height, cell)


def draw_silhouette(p: Painter, board: Board, box: Box, color: str = "") -> Frame:
    """The shape alone, with any pieces on it, for a small picture."""
    grid = board.grid
    cell = min(box.w / (grid.width + _EDGES), box.h / (grid.height + _EDGES), theme.CELL_XL)
    frame = Frame.fitting(p, box, grid.width, grid.height, cell)
    own = tilings.SHAPE if board.filled else tilings.shape_color(tilings.places_of(board))
    draw_shape(p, board, frame, Coat(color or own, True))
    draw_cells(p, board, "piece", frame, board.filled)
    return frame


def draw_position(p: Painter, play: Play, box: Box, rows: int) -> Frame:
    """A still board for moves to be drawn on: a tiling's shape, or so many rows of a well."""
    board, rules = play.board, play.rules
    if tilings.is_tiling(play.level):
        return draw_silhouette(p, board, box, tilings.SHAPE)
    return draw_board_picture(p, board, rules.gravity, box, rows, matchable(board.grid, rules))
