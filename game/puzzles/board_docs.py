"""A board of the engine as rows and a legend."""

from collections.abc import Iterator
from string import ascii_letters, digits

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.formats.model.board import INERT_CHARS, BoardDoc, CellKind, to_rows

_CHARS = [
    *(char for char in ascii_letters + digits[2:] if char not in INERT_CHARS + "oO"),
    *map(chr, range(0x4E00, 0x5E00)),
]
"""None of them looks like a gap."""


def _kinds_in(board: Board, body: int) -> Iterator[tuple[CellKind, int]]:
    found: dict[tuple[str, str, bool, bool, bool], int] = {}
    inert, anchored = board.inert ^ board.lent_inert, board.anchored ^ board.lent_anchored
    for cell in (1 << at for at in few_indices(body)):
        color = next(color for color, cells in board.colors.items() if cells & cell)
        special = next((one.name for one, cells in board.specials.items() if cells & cell), "")
        facts = color, special, bool(inert & cell), bool(anchored & cell), bool(board.tough & cell)
        found[facts] = found.get(facts, 0) | cell
    for (color, special, is_inert, is_anchored, is_tough), cells in found.items():
        kind = CellKind().changed(color=color, special=special, tough=is_tough)
        yield kind.changed(inert=is_inert, anchored=is_anchored), cells


def board_doc(board: Board) -> BoardDoc:
    grid = board.grid
    legend = {"=": CellKind(wall=True)} if board.walls else {}
    marks = {"=": board.walls} if board.walls else {}
    loose = board.filled & ~sum(board.pieces)
    for number, body in enumerate((*board.pieces, *filter(None, [loose])), 1):
        kinds, near = list(_kinds_in(board, body)), grid.around(body) * (body != loose)
        is_plain = len(kinds) == 1 and grid.flood(body & -body, body) == body
        for kind, cells in kinds:
            if body == loose:
                kind = kind.changed(bond="none")
            elif not is_plain:
                kind = kind.changed(piece=f"piece {number}")  # not shown
            alike = (char for char, own in legend.items() if own == kind and not marks[char] & near)
            char = next(alike, None) or next(char for char in _CHARS if char not in legend)
            legend[char], marks[char] = kind, marks.get(char, 0) | cells
    rows = to_rows(Board(grid, marks=marks), grid.top(board.solid))
    return BoardDoc().changed(rows=tuple(rows), legend=legend)
