"""Each rule in one sentence, and a board on which the gravities show how they differ."""

from functools import cache
from typing import NamedTuple

from game.engine.chain import Chain, resolve
from game.engine.gravity import GRAVITIES
from game.engine.grid import grid_of
from game.engine.rules import Rules
from game.formats.model.board import to_board


class Wording(NamedTuple):
    label: str
    sentence: str


class GoalWording(NamedTuple):
    label: str
    """Of its button in the editor."""
    sentence: str
    """It may hold `{count}`, or `{clears}` for so many of the level's kind of clear."""
    figure: str = ""
    """The title of its progress beside the well, unless score or clears show that already."""
    first_count: int = 1
    """What the editor starts from, and below, what its buttons add."""
    step: int = 1


GRAVITY = {
    "none": Wording("None", "Nothing falls: the well is seen from overhead."),
    "row": Wording("Row", "Empty rows close; everything else keeps its place, holes and all."),
    "row-column": Wording(
        "Row and column", "Empty rows close downward, then empty columns to the left."
    ),
    "block": Wording("Block", "Every cell falls by itself, as far as it can."),
    "slab": Wording("Slab", "Pieces break into flat runs, and each run falls as one."),
    "piece": Wording("Piece", "Each piece falls whole until a clear cuts it into parts."),
    "sticky": Wording("Sticky", "Touching cells of one colour cement together and fall as one."),
    "mass": Wording("Mass", "Everything that touches cements together, whatever its colour."),
}
GOAL = {
    "endless": GoalWording("Keep going", "Keep going"),
    "clear-board": GoalWording("Clear the board", "Clear the board"),
    "clear-anchored": GoalWording(
        "Clear the anchored cells", "Clear every anchored cell", "Anchored"
    ),
    "rows": GoalWording("Make clears", "Clear {clears}", first_count=4),
    "score": GoalWording("Reach a score", "Score {count}", first_count=1000, step=10),
    "chain": GoalWording("Make a chain", "Make a chain of {count}", "Chain", 2),
    "height": GoalWording("Build to a height", "Build to a height of {count}", "Height", 10),
    "outlast": GoalWording("Outlast an opponent", "Outlast your opponent"),
}
CLEAR = {
    "rows": Wording("Rows", "A full row clears"),
    "lines": Wording("Lines", "A full row or a full column clears"),
    "groups": Wording("Groups", "Enough touching cells of one colour clear"),
    "runs": Wording("Runs", "A long enough straight line of one colour clears"),
}
CLEAR_NOUN = {"rows": "row", "lines": "line", "groups": "group", "runs": "run"}
MODE = {"solo": "Solo", "versus": "Versus", "tower": "Tower"}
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
    return f"{GRAVITY[kind].label.lower()} gravity" if GRAVITIES[kind].stages else "no gravity"


@cache
def demonstration(gravity: str) -> Chain:
    rows = _DEMONSTRATION.split()
    board = to_board(rows, {}, grid_of(len(rows[0]), len(rows)))
    return resolve(board, Rules(gravity, fall="after-clear"))
