"""A board or shapes as a drawing to paste in chat. It reads back as the same cells."""

from string import ascii_uppercase

from game.engine.board.board import Board
from game.engine.board.palette import LETTER_COLORS
from game.formats.importers.puyo import level as puyo
from game.formats.importers.wells import GARBAGE, WALL
from game.formats.model.board import to_rows
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import board_of, set_of
from game.formats.model.replay import ReplayDoc
from game.formats.model.rules import to_rules
from game.formats.model.shape_set import ShapeSetDoc, drawn_cells
from game.formats.rows.characters import PLAIN
from game.formats.rows.outlines import cropped
from game.language import tr

_SPARE = [char for char in ascii_uppercase if char not in (*LETTER_COLORS, *"XRGBYPVKNH")]
"""Letters that neither the tetromino games nor Puyo have a meaning for."""


def _marks(board: Board, pops: bool) -> dict[str, int]:
    colored = {color: cells & ~board.inert for color, cells in board.colors.items()}
    colored = {color: cells for color, cells in colored.items() if cells}
    known = puyo.COLORS if pops else LETTER_COLORS
    letters = {color: letter for letter, color in known.items() if color in colored}
    free = [letter for letter in known if letter not in letters.values()] * pops + _SPARE
    letters |= zip((color for color in colored if color not in letters), free, strict=False)
    is_usual = set(letters.values()) <= known.keys()
    marks = {GARBAGE if is_usual else PLAIN: board.inert, WALL: board.walls}
    marks[puyo.HARD] = board.tough if pops and is_usual else 0
    return marks | {letter: colored[color] for color, letter in letters.items()}


def _board_text(level: LevelDoc) -> str:
    board = board_of(level)
    marks = _marks(board, to_rules(level.rules).matches_colors)
    rows = to_rows(board._replace(marks=marks), len(level.board.rows))
    # An empty row on top shows the width, and tells a low or full board from a word.
    is_plain = len(rows) > 1 and any("." in row for row in rows)
    return "\n".join(rows if is_plain else ["." * level.well.width, *rows])  # not shown


def _shapes_text(shapes: ShapeSetDoc) -> str:
    drawings = (cropped(dict.fromkeys(drawn_cells(one.rows), PLAIN)) for one in shapes.shapes)
    return "\n\n".join("\n".join(rows) for rows in drawings)  # not shown


def to_text(doc: Document) -> tuple[str, str]:
    """The drawing, and what it shows. Where there is no board, that is the shapes."""
    if isinstance(doc, ShapeSetDoc):
        return _shapes_text(doc), tr("the outlines of the shapes")
    if isinstance(doc, ReplayDoc):
        return to_text(doc.level)
    levels = doc.levels if isinstance(doc, PackDoc) else (doc,)
    if boards := [_board_text(level) for level in levels if level.board.rows]:
        drawing = "\n\n".join(boards)  # not shown
        return drawing, tr("the boards") if boards[1:] else tr("the board")
    return to_text(set_of(levels[0]))
