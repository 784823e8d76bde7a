"""Small pictures of documents, for menus and lists."""

from math import ceil

from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc
from game.render import theme
from game.render.opening_board import Opening, first_part, opening_of, seed_of
from game.render.outlines import queue_pictures, set_pictures
from game.render.tower_picture import tower_picture
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import (
    Frame,
    draw_area,
    draw_board_picture,
    draw_cells,
    draw_gallery,
)
from game.ui.views.piece_line import draw_piece_line
from game.ui.views.tiling_view import draw_silhouette


def draw_set(
    p: Painter, doc: ShapeSetDoc, box: Box, most: int = 12, largest: float = theme.CELL_S
) -> None:
    draw_gallery(p, p.derived(doc, most, lambda: set_pictures(doc, most)), box, largest)


def draw_tower_picture(p: Painter, level: LevelDoc, box: Box) -> None:
    columns, rows, parts, goal_row = p.derived(
        level, "tower", lambda: tower_picture(to_level(level))
    )
    p.rect(box, theme.WELL, theme.RADIUS)
    frame = Frame.fitting(p, box.inset(theme.S), columns, rows, theme.CELL_L)
    for board, gravity, column, row in parts:
        draw_cells(p, board, gravity, frame.moved(column, row))
    if goal_row:
        y = frame.floor - goal_row * frame.cell
        p.rect(Box(box.x, y - 1, box.w, 2), theme.ACCENT)


def draw_document(
    p: Painter,
    doc: Document,
    box: Box,
    most: int = 12,
    largest: float = theme.CELL_S,
    seed: int = 0,
) -> None:
    """A level's board, or the shapes where there is none. Of a pack, its first levels."""
    if isinstance(doc, PackDoc) and len(doc.levels) > 1:
        levels = doc.levels[:4]
        for level, slot in zip(levels, box.grid(2, ceil(len(levels) / 2), theme.S), strict=False):
            draw_document(p, level, slot)
        return
    shown = doc if isinstance(doc, ShapeSetDoc) else levels_in(doc)[0]
    if isinstance(shown, LevelDoc) and not shown.mode_traits.has_grid:
        draw_tower_picture(p, shown, box)
    elif isinstance(shown, ShapeSetDoc):
        draw_set(p, shown, box, most, largest)
    elif not _draw_opening(p, shown, box, seed or seed_of(doc)):
        first = p.derived(shown, "first", lambda: first_part(shown))
        shapes = p.derived(first, most, lambda: set_pictures(set_of(first), most, first))
        draw_gallery(p, shapes, box, largest)


def _opening(p: Painter, level: LevelDoc, seed: int) -> Opening:
    return p.derived(level, ("opening", seed), lambda: opening_of(level, seed))


def _draw_opening(
    p: Painter, level: LevelDoc, box: Box, seed: int, even_if_empty: bool = False
) -> bool:
    """Gives whether it drew anything."""
    board, wanted, gravity, linked = _opening(p, level, seed)
    if wanted and wanted | board.solid == board.grid.well:  # A tiling is known by its outline.
        draw_silhouette(p, board, box)
        return True
    # Walls that reach the top would make a speck of a puzzle's few rows.
    telling = board.filled if level.queue and board.filled else board.solid
    if rows := board.grid.top(telling | wanted) or board.grid.width * even_if_empty:
        frame = draw_board_picture(p, board, gravity, box, min(level.well.height, rows + 2), linked)
        draw_area(p, board.grid, wanted, theme.ACCENT, frame)
    return rows > 0


def draw_level_card(
    p: Painter, level: LevelDoc, box: Box, title: str, with_queue: bool = True, seed: int = 0
) -> None:
    """Its board, the start of its queue, and a title."""
    label, picture = box.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
    if level.queue and with_queue:
        queue, picture = picture.cut_right(min(58, picture.w / 3), theme.XS)
        shown = p.derived(level, "queue", lambda: queue_pictures(level, 6))
        draw_piece_line(p, shown, queue, theme.CELL_S, is_upright=True)
    if level.queue and level.mode_traits.has_grid:  # Its shapes are in view already.
        _draw_opening(p, level, picture, seed, even_if_empty=True)
    else:
        draw_document(p, level, picture, seed=seed)
    p.text(title, label, size=theme.LABEL, align=CENTRE)
