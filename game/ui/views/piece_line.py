"""A small picture of a queue, in one line so that its order is plain."""

from collections.abc import Sequence
from functools import partial

from game.engine.board.board import Board
from game.render import symbols, theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import QUAD
from game.ui.views.cells import Frame, draw_cells

_GAP = 0.8
"""Cells between two pieces."""
_SYMBOL = 14
"""Pixels. A smaller symbol is only a speck."""
_CELLS_A_SYMBOL = 3
"""With fewer, the larger symbols would hide the picture."""


def enlarge_symbols(p: Painter, board: Board, frame: Frame) -> None:
    """Over the cells of a small picture."""
    count = sum(board.specials.values()).bit_count()
    is_crowded = count > max(1, board.filled.bit_count() // _CELLS_A_SYMBOL)
    if is_crowded or frame.cell * p.scale >= _SYMBOL - 1:
        return
    side, ink = _SYMBOL / p.scale, theme.rgba(theme.TEXT)
    for special, cells in board.specials.items():
        if not special.symbol or symbols.is_text(special.symbol):
            continue
        given = special.symbol, _SYMBOL, True, False
        stamp = partial(symbols.symbol_stamp, *given)
        region = p.atlas.region((symbols.symbol_stamp, *given), stamp)
        for at in board.grid.points(cells):
            left, top, *_ = p.pixels(frame.box(*at).centred(side, side))
            p.quads.append(QUAD.pack(left, top, _SYMBOL, _SYMBOL, *region, ink, 0))


def draw_piece_line(
    p: Painter, pieces: Sequence[Board], box: Box, largest: float, is_upright: bool = False
) -> None:
    """From left to right, or downwards. Each piece takes only the room that it needs."""
    if not pieces:
        return
    sizes = [(one.grid.width, one.grid.height) for one in pieces]
    lengths = [size[is_upright] for size in sizes]
    along, across = (box.h, box.w) if is_upright else (box.w, box.h)
    whole = sum(lengths) + _GAP * (len(pieces) - 1)
    cell = min(largest, along / whole, across / max(size[not is_upright] for size in sizes))
    start = (along - whole * cell) / 2
    for piece, size, length in zip(pieces, sizes, lengths, strict=True):
        slot = box._replace(x=box.x + start, w=length * cell)
        if is_upright:
            slot = box._replace(y=box.y + start, h=length * cell)
        frame = Frame.fitting(p, slot.inset(-1), *size, cell)
        draw_cells(p, piece, "piece", frame)
        enlarge_symbols(p, piece, frame)
        start += (length + _GAP) * cell
