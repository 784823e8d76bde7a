"""The boards that show how the clear rules differ."""

# not shown: its strings are boards

from functools import cache

from game.engine.board.grid import grid_of
from game.engine.rules.chain import resolve
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain
from game.formats.model.board import to_board

_FULL_ROW = "...... ...... ...... .TT... IIIIOO LL.JOO"
_BOARDS = {
    "lines": "..J... ..J... ..J.O. IIIILL ..T..L S.T...",
    "groups": "...... ...... ..O... .JZZ.. .SZJO. OJZZSS",
    "runs": "...... ..O... ..Z... ..ZJ.. .SZOJ. OJZSSO",
    "bridges": "...... ...... ...O.. .JZZZZ ZZZJSO OSJOJS",
}


@cache
def clear_demonstration(clear: str) -> Chain:
    """Nothing falls in it, so that only the clear is seen."""
    rows = _BOARDS.get(clear, _FULL_ROW).split()
    board = to_board(rows, {}, grid_of(len(rows[0]), len(rows)))
    return resolve(board, Rules("none", clear=clear))
