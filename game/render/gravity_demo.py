"""The board that shows how the gravities differ."""

# not shown: its strings are boards

from functools import cache

from game.engine.board.grid import grid_of
from game.engine.rules.chain import resolve
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain
from game.formats.model.board import to_board

_DEMONSTRATION = """
    ....SS.
    T.JJJjj
    T.ZZJ.O
    IIIIIII
    ..L....
    ..LL..S
    ..L..SS
"""


@cache
def demonstration(gravity: str) -> Chain:
    rows = _DEMONSTRATION.split()
    board = to_board(rows, {}, grid_of(len(rows[0]), len(rows)))
    return resolve(board, Rules(gravity, fall="after-clear"))
