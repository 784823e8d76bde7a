"""Each rule in one sentence, and a board on which the gravities show how they differ."""

from functools import cache

from game.engine.chain import Chain, resolve
from game.engine.grid import grid_of
from game.engine.level import Rules
from game.formats.board_text import to_board

GRAVITY = {
    "none": ("None", "Nothing falls: the well is seen from overhead."),
    "row": ("Row", "Empty rows close; everything else keeps its place, holes and all."),
    "row-column": ("Row and column", "Empty rows close downward, then empty columns to the left."),
    "block": ("Block", "Every cell falls by itself, as far as it can."),
    "slab": ("Slab", "Pieces break into flat runs, and each run falls as one."),
    "piece": ("Piece", "Each piece falls whole until a clear cuts it into parts."),
    "sticky": ("Sticky", "Touching cells of one colour cement together and fall as one."),
    "mass": ("Mass", "Everything that touches cements together, whatever its colour."),
}
CLEAR = {
    "rows": ("Rows", "A full row clears"),
    "lines": ("Lines", "A full row or a full column clears"),
    "groups": ("Groups", "Enough touching cells of one colour clear"),
    "runs": ("Runs", "A long enough straight line of one colour clears"),
}
FALL = {"after-lock": "After each piece", "after-clear": "After a clear"}
ENTRY = {"drop": "Dropped", "place": "Placed"}

_DEMONSTRATION = """
    ....SS.
    T.JJJjj
    T.ZZJ.O
    IIIIIII
    ..L....
    ..LL..S
    ..L..SS
"""


def gravity_name(kind: str) -> str:
    return "no gravity" if kind == "none" else f"{GRAVITY[kind][0].lower()} gravity"


@cache
def demonstration(gravity: str) -> Chain:
    rows = _DEMONSTRATION.split()
    board = to_board(rows, {}, grid_of(len(rows[0]), len(rows)))
    return resolve(board, Rules(gravity, fall="after-clear"))
