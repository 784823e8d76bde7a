"""A tiling on a Pillow image, looking as it does in the window."""

from io import BytesIO

from game.engine.board.board import Board
from game.render import theme
from game.render.art import logo
from game.render.sheet import Area, Sheet
from game.render.sprites import tinted
from game.render.tilings import (
    corner_stamp,
    corners_of,
    mat_of,
    places_of,
    plates,
    size_on_mat,
)

_SIDE, _BORDER, _FOOT = 1080, 60, 130


def paint_tiling(sheet: Sheet, board: Board, area: Area) -> None:
    """As large as fits: the shape to fill or, once it is covered, the finished picture."""
    (x, y, w, h), grid, mat = area, board.grid, mat_of(board)
    columns, rows = size_on_mat(grid)
    cell = max(1, int(min(w / columns, h / rows)))
    left, floor = x + (w - grid.width * cell) // 2, y + (h + grid.height * cell) // 2
    right, top = left + grid.width * cell - 1, floor - grid.height * cell
    for reach, radius, color in plates(grid, mat):
        out = round(reach * cell)
        box = left - out, top - out, right + out, floor - 1 + out
        sheet.draw.rounded_rectangle(box, round(radius * cell), color)
    for color, is_marked, drop in mat.coats:
        shift = round(drop * cell) - cell // 2
        for (column, row), around in corners_of(grid, places_of(board)):
            stamp = tinted(corner_stamp(around, cell, is_marked), color)
            place = left + column * cell + shift, floor - row * cell + shift
            sheet.image.paste(stamp, place, stamp)
    sheet.cells(board, "piece", left, floor, cell, board.filled)


def tiling_png(board: Board, name: str, cell_style: str | None = None) -> bytes:
    """A picture to keep, with the level's name under it."""
    columns, rows = size_on_mat(board.grid)
    width = _SIDE - 2 * _BORDER
    height = round(width * min(1, rows / columns))
    sheet, file = Sheet(_SIDE, _BORDER + height + _FOOT), BytesIO()
    sheet.cell_style = cell_style
    paint_tiling(sheet, board, (_BORDER, _BORDER, width, height))
    sheet.cell_style = None
    line, cell = _BORDER + height + 36, 6
    mark = logo().grid.width * cell
    sheet.text(name, (_BORDER, line, width - mark - theme.L, 60), 44, bold=True)
    sheet.cells(logo(), "mass", _SIDE - _BORDER - mark, line + 56, cell)
    sheet.image.save(file, "PNG")
    return file.getvalue()
