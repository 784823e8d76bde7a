"""The picture card: a PNG that shows a document and carries the whole of it."""

from io import BytesIO

from PIL.PngImagePlugin import PngInfo

from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.codecs.png_data import KEYWORD
from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.sources import write_code
from game.render import theme
from game.render.art import logo
from game.render.opening_board import first_part, opening_of, seed_of
from game.render.outlines import (
    area_picture,
    entry_place,
    queue_pictures,
    set_pictures,
    shape_picture,
)
from game.render.pack_shapes import pack_shapes
from game.render.sheet import Area, Sheet
from game.render.tower_picture import tower_picture
from game.text.goals import stage_fails_text
from game.text.rules import set_up_text
from game.text.summaries import summary

SIZE = (1200, 630)
_PICTURE = (36, 36, 500, 558)
_LEFT, _WIDTH = 576, 584
_STRIP = (_LEFT, 430, _WIDTH, 120)


def _draw_tower(sheet: Sheet, level: Level, area: Area) -> None:
    x, y, w, h = area
    columns, rows, parts, goal_row = tower_picture(level)
    cell = max(1, min(w // columns, h // rows, 40))
    left, floor = x + (w - columns * cell) // 2, y + (h + rows * cell) // 2
    for board, gravity, column, row in parts:
        sheet.cells(board, gravity, left + column * cell, floor - row * cell, cell)
    if goal_row:
        line = floor - goal_row * cell
        sheet.draw.line((x, line, x + w, line), theme.ACCENT, 2)


def _draw_board(sheet: Sheet, level: LevelDoc, area: Area, seed: int = 0) -> None:
    if not level.mode_traits.has_grid:
        _draw_tower(sheet, to_level(level), area)
        return
    x, y, w, h = area
    board, wanted, gravity, linked = opening_of(level, seed)
    grid, width = board.grid, board.grid.width
    rows = min(grid.height, max(grid.top(board.solid | wanted) + 2, width * h // w))
    cell = max(1, min(w // width, h // rows, 60))
    left, floor = x + (w - width * cell) // 2, y + (h + rows * cell) // 2
    sheet.well(left, floor, cell, width, rows)
    hidden = max(0, first_part(level).rules.hidden_rows - grid.height + rows)
    sheet.hidden_rows(left, floor - rows * cell, cell, width, hidden)
    if entry_at := first_part(level).rules.entry_at:
        column, row = entry_place(grid, entry_at)
        if row < rows:
            sheet.entry_mark(left, floor, cell, (column, row))
    sheet.cells(area_picture(grid, wanted, theme.ACCENT), "mass", left, floor, cell, style="ghost")
    sheet.cells(board, gravity, left, floor, cell, linked=linked)


def card_png(doc: Document) -> bytes:
    sheet = Sheet(*SIZE)
    levels = levels_in(doc)
    level = levels[0]
    sheet.panel(_PICTURE)
    inside = (_PICTURE[0] + 24, _PICTURE[1] + 24, _PICTURE[2] - 48, _PICTURE[3] - 48)
    if isinstance(doc, ShapeSetDoc):
        sheet.gallery(set_pictures(doc, 48), inside, 44)
    elif len(levels) > 1:
        for index, one in enumerate(levels[:4]):
            _draw_board(
                sheet, one, (inside[0] + index % 2 * 236, inside[1] + index // 2 * 265, 216, 245)
            )
    else:
        _draw_board(sheet, level, inside, seed_of(doc))

    sheet.cells(logo(), "mass", _LEFT, 108, 10)
    y = 118 + sheet.text(doc.name or "Untitled", (_LEFT, 118, _WIDTH, 124), 46, bold=True)
    if doc.author:
        y += sheet.text(f"by {doc.author}", (_LEFT, y, _WIDTH, 30), 22, theme.MUTED)
    y += 10 + sheet.text(summary(doc), (_LEFT, y + 10, _WIDTH, 72), 27, theme.ACCENT)
    strip = (_LEFT + 16, 438, _WIDTH - 32, 104)
    if isinstance(doc, ShapeSetDoc):
        sheet.text(doc.description, (_LEFT, y + 12, _WIDTH, 530 - y), 22, theme.MUTED)
    elif isinstance(doc, PackDoc):
        if y < 380:
            sheet.text(doc.description, (_LEFT, y + 12, _WIDTH, 410 - y), 22, theme.MUTED)
        sheet.panel(_STRIP)
        sheet.gallery(pack_shapes(doc, 20), strip, 24)
    else:
        built = to_level(level)
        if (fails := stage_fails_text(built)) and y < 360:
            y += sheet.text(fails, (_LEFT, y + 2, _WIDTH, min(56, 388 - y)), 21, theme.WARNING)
        y += sheet.text(set_up_text(built), (_LEFT, y + 2, _WIDTH, 30), 21, theme.MUTED)
        if y < 370:
            sheet.text(doc.description, (_LEFT, y + 16, _WIDTH, 402 - y), 21)
        sheet.panel(_STRIP)
        if level.stages:
            dealt = built.dealt_shapes[:: 1 + len(built.dealt_shapes) // 20]
            specials = tuple(one for part in built.parts for one in part.rules.specials)
            sheet.gallery([shape_picture(one, specials=specials) for one in dealt], strip, 24)
        elif level.queue:
            sheet.gallery(queue_pictures(level, 16), strip, 24)
        else:
            sheet.gallery(set_pictures(set_of(level), 20, level), strip, 24)
    sheet.text(
        "Drop this picture on BlockFall to open it.", (_LEFT, 568, _WIDTH, 28), 19, theme.MUTED
    )

    data, file = PngInfo(), BytesIO()
    data.add_text(KEYWORD, write_code(doc))
    sheet.image.save(file, "PNG", pnginfo=data)
    return file.getvalue()
