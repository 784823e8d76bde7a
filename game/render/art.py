"""The logo and the menu's emblems, built from the game's own cells."""

import re
from functools import cache

from PIL import Image, ImageDraw

from game.engine.board.board import Board
from game.engine.board.grid import grid_of
from game.engine.board.palette import MATCH_COLORS
from game.engine.board.specials import Special
from game.formats.model.board import CellKind, marks_of, to_board
from game.render import theme
from game.render.sheet import Sheet
from game.render.tiles import ARROWS

_LETTERS = (
    "###. #.#. #### #..# ####",
    "#.. #.. #.. #.. ###",
    "### #.# #.# #.# ###",
    "### #.. #.. #.. ###",
    "#..# #.## ###. #.## #..#",
    "### #.. ##. #.. #..",
    "### #.# ### #.# #.#",
    "#.. #.. #.. #.. ###",
    "#.. #.. #.. #.. ###",
)
_SPECIALS = {  # A symbol, and the number of its swatch.
    "*": ("bomb", 1), "!": ("bolt", 0), "e": ("egg", 2), "m": ("leaf", 4), "k": ("key", 0),
    "l": ("lock", 0), "f": ("ice", 6), "c": ("crown", 2), "h": ("heart", 0), "E": ("eye", 4),
    "u": ("sun", 2), "2": ("2", 7), "4": ("4", 5), "8": ("8", 2),
}  # fmt: skip


@cache
def emblem(drawing: str) -> Board:
    """Spaces separate rows. `@` is an anchored cell, `=` a wall, and `r g b y` the palette.
    `v` and `<` are arrows in empty places. `_SPECIALS` has the characters with a symbol."""
    rows = drawing.split()
    kind = CellKind.model_construct
    legend = {char: kind(color=color) for char, color in zip("rgby", MATCH_COLORS, strict=False)}
    legend |= {"@": kind(color=theme.SWATCHES[0], anchored=True), "=": kind(wall=True)}
    legend |= {char.upper(): legend[char].changed(anchored=True) for char in "rgby"}
    legend |= {char: kind(color=theme.SWATCHES[n]) for char, (_, n) in _SPECIALS.items()}
    grid = grid_of(len(rows[0]), len(rows))
    board = to_board([re.sub("[v<]", ".", row) for row in rows], legend, grid)
    marks = marks_of(rows, grid)
    for char, (symbol, _) in _SPECIALS.items():
        if cells := marks.get(char, 0):
            board = board.with_special(cells, Special(symbol, symbol=symbol))
    return board._replace(marks={name: marks.get(char, 0) for char, name in ARROWS.items()})


@cache
def logo() -> Board:
    """BLOCKFALL, each letter one piece. The last ones have begun to fall."""
    grid = grid_of(37, 7)
    board, left = Board(grid), 0
    for index, (letter, drop) in enumerate(zip(_LETTERS, (0, 0, 0, 0, 0, 0, 0, 1, 2), strict=True)):
        cells = grid.mask(
            (left + x, 6 - drop - y)
            for y, row in enumerate(letter.split())
            for x, char in enumerate(row)
            if char == "#"
        )
        color = theme.SWATCHES[-1] if index < 5 else theme.SWATCHES[(5, 2, 1, 0)[index - 5]]
        board = board.with_piece([(color, cells)])
        left += letter.index(" ") + 1
    return board


def window_icon(size: int) -> Image.Image:
    """Three pieces, one of them still falling."""
    full = 256
    sheet = Sheet(full, full)
    sheet.cells(emblem("TTT. .T.S L.SS LLS."), "piece", 24, full - 24, 52)  # not shown
    corners = Image.new("L", (full, full))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, full - 1, full - 1), 48, 255)
    sheet.image.putalpha(corners)
    return sheet.image.resize((size, size), Image.Resampling.BOX)
