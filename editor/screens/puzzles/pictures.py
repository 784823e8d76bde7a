"""Pictures of a made puzzle, without the empty part of its well."""

from typing import NamedTuple

from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.render import theme
from game.render.opening_board import opening_of
from game.render.outlines import queue_pictures
from game.replays.stored_moves import stored_moves
from game.search.movegen.line_inputs import Placement
from game.search.prover.solutions import plays_through
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.views.cells import draw_area, draw_board_picture
from game.ui.views.piece_line import draw_piece_line, enlarge_symbols
from game.ui.views.solution_view import draw_additions, draw_moves, in_one_picture, rows_for
from game.ui.views.thumbnails import draw_document
from game.ui.views.tiling_view import draw_position

_LEAST_ROWS, _MOST_IN_A_ROW = 4, 8
_WIDEST = 1.25
"""Times the height of its row. A wider piece would dwarf the board."""


def draw_board(p: Painter, level: LevelDoc, box: Box) -> None:
    board, wanted, gravity, linked = p.derived(level, "opening", lambda: opening_of(level))
    grid = board.grid
    if wanted and wanted | board.walls == grid.well:  # A tiling is known by its outline.
        draw_document(p, level, box)
        return
    rows = min(grid.height, max(_LEAST_ROWS, grid.top(board.filled | wanted) + 1))
    frame = draw_board_picture(p, board, gravity, box, rows, linked)
    draw_area(p, grid, wanted, theme.ACCENT, frame)
    enlarge_symbols(p, board, frame)


def draw_queue(p: Painter, level: LevelDoc, box: Box) -> None:
    """From left to right. Of a long queue, its start and the number that follow."""
    pieces = p.derived(level, "queue-start", lambda: queue_pictures(level, _MOST_IN_A_ROW))
    if more := len(level.queue or ()) - len(pieces):
        count, box = box.cut_right(theme.TITLE_LINE)
        p.text(f"+{more}", count, theme.MUTED, theme.TINY, RIGHT)
    widest = max((one.grid.width for one in pieces), default=1)
    draw_piece_line(p, pieces, box, min(theme.CELL_L, box.h / 2, _WIDEST * box.h / widest))


def draw_puzzle(p: Painter, level: LevelDoc, box: Box) -> None:
    """Its board, with its queue below."""
    queue, board = box.cut_bottom(max(theme.CONTROL, box.h // 5), theme.XS)
    draw_board(p, level, board)
    draw_queue(p, level, queue)


def draw_name(p: Painter, name: str, box: Box, size: int, bold: bool = False) -> None:
    """A long one gets smaller, and then takes two lines."""
    sizes = reversed(range(theme.TINY, size + 1))
    if fitting := next((one for one in sizes if p.width_of(name, one, bold) <= box.w), 0):
        p.text(name, box, size=fitting, bold=bold)
        return
    for line, row in zip(p.lines_of(name, box.w, theme.TINY, 2), box.rows(2), strict=False):
        p.text(line, row, size=theme.TINY)


class Walkthrough(NamedTuple):
    moves: list[Placement]
    together: list[Placement]
    """The moves as they would lie if nothing had cleared."""
    plays: list[Play]
    """The game before each move, and after the last."""

    @classmethod
    def of(cls, doc: LevelDoc) -> "Walkthrough":
        level = to_level(doc)
        moves = stored_moves(level, doc.solution)
        plays = plays_through(level, moves)
        return cls(moves, in_one_picture(plays, moves), plays)

    @property
    def has_overlaps(self) -> bool:
        """Whether, in one picture, a move would hide another or a part of the board."""
        board = self.plays[0].board
        cells = [
            *board.grid.points(board.filled),
            *(at for one in self.together for at in one.cells),
        ]
        return len(set(cells)) < len(cells)

    def draw(self, p: Painter, step: int, box: Box) -> None:
        """Step 0 has all the moves."""
        plays, moves = self.plays, self.moves if step else self.together
        rows = p.derived(
            self, "rows", lambda: rows_for([one.board for one in plays], self.moves + self.together)
        )
        play, part = plays[max(0, step - 1)], slice(step - 1, step) if step else slice(None)
        frame = draw_position(p, play, box, rows)
        draw_additions(p, frame, plays[part], moves[part])
        draw_moves(p, frame, play.board, moves[part], max(1, step))
