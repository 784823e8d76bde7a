"""The large picture on a card: a board, a silhouette, shapes, a tower or a replay's best moment."""

from math import cos, degrees, sin

from PIL import Image, ImageDraw, ImageFilter

from game.engine.board.board import Board
from game.engine.play.hand import hand_for
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.render import theme
from game.render.opening_board import first_part, opening_of
from game.render.outlines import (
    WILD_MARK,
    area_picture,
    drawn_as,
    entry_place,
    matchable,
    piece_picture,
)
from game.render.pack_shapes import pack_shapes
from game.render.sheet import Area, Sheet
from game.render.tiling_picture import paint_tiling
from game.render.tower_picture import tower_picture
from game.replays.highlight import Highlight, TowerHighlight

_LARGEST_CELL, _LARGEST_PIECE_CELL = 76, 54
_HEADROOM = 2
_FEW_SHAPES, _DEALT = 4, 6


def _placed(area: Area, columns: float, rows: float, largest: int) -> tuple[int, int, int]:
    """The left, the floor and the cell size of a grid in the middle of the area."""
    x, y, w, h = area
    cell = max(1, int(min(w / columns, h / rows, largest)))
    return round(x + (w - columns * cell) / 2), round(y + (h + rows * cell) / 2), cell


def _on_a_panel(sheet: Sheet, area: Area) -> Area:
    """For what has no well to set it off from the backdrop. Gives the room inside."""
    sheet.panel(area)
    x, y, w, h = area
    edge = min(w, h) // 24
    return x + edge, y + edge, w - 2 * edge, h - 2 * edge


def draw_shapes(sheet: Sheet, shapes: list[Board], area: Area) -> None:
    sheet.gallery(shapes, _on_a_panel(sheet, area), _LARGEST_CELL)


def _well(sheet: Sheet, board: Board, telling: int, area: Area) -> tuple[int, int, int, int]:
    """Cropped a little above the `telling` cells. Also gives the rows that it shows."""
    grid = board.grid
    rows = min(grid.height, max(grid.top(telling) + _HEADROOM, grid.width * 2 // 3))
    left, floor, cell = _placed(area, grid.width, rows, _LARGEST_CELL)
    sheet.well(left, floor, cell, grid.width, rows)
    return left, floor, cell, rows


def _glow(sheet: Sheet, board: Board, cells: int, left: int, floor: int, cell: int) -> None:
    mask = Image.new("L", sheet.image.size)
    draw = ImageDraw.Draw(mask)
    for x, y in board.grid.points(cells):
        corner = left + x * cell, floor - (y + 1) * cell
        draw.rectangle((*corner, corner[0] + cell, corner[1] + cell), 210)
    sheet.image.paste("white", None, mask.filter(ImageFilter.BoxBlur(cell / 4)))


def draw_highlight(sheet: Sheet, moment: Highlight, area: Area) -> None:
    board, rules = moment.board, moment.level.rules
    gravity, linked = drawn_as(board.grid, rules), matchable(board.grid, rules)
    left, floor, cell, rows = _well(sheet, board, board.filled, area)
    shown = board.grid.below(rows)
    sheet.cells(board, gravity, left, floor, cell, shown & ~moment.lit, linked=linked)
    _glow(sheet, board, moment.lit & shown, left, floor, cell)
    sheet.cells(board, gravity, left, floor, cell, shown & moment.lit, opacity=0.8, linked=linked)


def draw_standing_tower(sheet: Sheet, tower: TowerHighlight, area: Area) -> None:
    base, area = tower.base, _on_a_panel(sheet, area)
    left, floor, cell = _placed(area, base.grid.width + 2, tower.top + 1, _LARGEST_PIECE_CELL)
    left += cell
    sheet.cells(base, "mass", left, floor, cell, base.grid.below(int(tower.top) + 1))
    for piece, state, (x, y, angle) in tower.pieces:
        picture = piece_picture(piece, state)
        w, h = picture.grid.width, picture.grid.height
        turned = sheet.alone(picture, "piece", cell).rotate(
            degrees(angle), Image.Resampling.BICUBIC, expand=True
        )
        across = left + (x + (w * cos(angle) - h * sin(angle)) / 2) * cell
        down = floor - (y + (w * sin(angle) + h * cos(angle)) / 2) * cell
        corner = round(across - turned.width / 2), round(down - turned.height / 2)
        sheet.image.paste(turned, corner, turned)


def _draw_tower(sheet: Sheet, level: Level, area: Area) -> None:
    columns, rows, parts, goal_row = tower_picture(level)
    left, floor, cell = _placed(area, columns, rows, _LARGEST_PIECE_CELL)
    for board, gravity, column, row in parts:
        sheet.cells(board, gravity, left + column * cell, floor - row * cell, cell)
    if goal_row:
        line = floor - goal_row * cell
        sheet.draw.line((area[0], line, area[0] + area[2], line), theme.ACCENT, 3)


def dealt_pictures(level: LevelDoc, most: int) -> list[Board]:
    """Its shapes, or its first pieces where those say more, as with pairs of any colours."""
    shapes = pack_shapes(level, most)
    varies = level.rules.sprinkle or any(shape.marks.get(WILD_MARK) for shape in shapes)
    if level.queue or len(shapes) >= _FEW_SHAPES or not varies:
        return shapes
    pieces = hand_for(to_level(first_part(level)), level.seed or 0).upcoming(min(most, _DEALT))
    return [piece_picture(piece, 0) for piece in pieces] or shapes


def draw_level(sheet: Sheet, level: LevelDoc, area: Area, seed: int = 0) -> bool:
    """Its opening board. Where that is empty it draws the shapes, and then gives True."""
    if not level.mode_traits.has_grid:
        _draw_tower(sheet, to_level(level), _on_a_panel(sheet, area))
        return False
    board, wanted, gravity, linked = opening_of(level, seed)
    grid = board.grid
    if wanted and wanted | board.solid == grid.well:  # A tiling is known by its outline.
        paint_tiling(sheet, board, area)
        return False
    if not board.solid | wanted:
        draw_shapes(sheet, dealt_pictures(level, 24), area)
        return True
    # Walls that reach the top would make a speck of a puzzle's few rows.
    telling = board.filled if level.queue and board.filled else board.solid
    left, floor, cell, rows = _well(sheet, board, telling | wanted, area)
    rules = first_part(level).rules
    hidden = max(0, rules.hidden_rows - grid.height + rows)
    sheet.hidden_rows(left, floor - rows * cell, cell, grid.width, hidden)
    if rules.entry_at and (entry := entry_place(grid, rules.entry_at))[1] < rows:
        sheet.entry_mark(left, floor, cell, entry)
    sheet.cells(area_picture(grid, wanted, theme.ACCENT), "mass", left, floor, cell, style="ghost")
    shown = -1 if board.solid < 1 << rows * grid.stride else grid.below(rows)
    sheet.cells(board, gravity, left, floor, cell, shown, linked=linked)
    return False
