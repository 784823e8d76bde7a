"""Near twins among a level's colours, each with the mend that makes them one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.engine.rules.level import Level
from game.formats.checks.lookalikes import lookalikes, merged
from game.formats.checks.sizes import place_of
from game.formats.model.level import LevelDoc
from game.formats.problems import Place, Problem

D = TypeVar("D")
MERGE = "Merge the colours"
_NEVER_MATCH = "but the two never match; use one for both"


class Slip(NamedTuple, Generic[D]):
    problem: Problem
    label: str
    """Of the button that mends it."""
    mend: Callable[[D], D]


def is_about_twins(problem: Problem) -> bool:
    return problem.cause.endswith(_NEVER_MATCH)


def color_slips(doc: LevelDoc, level: Level, is_stored: bool) -> Iterator[Slip[LevelDoc]]:
    """What the game has stored is never refused, and nor is a colour that it picked itself."""
    board = level.board
    for stray, meant, on_board, is_chosen in lookalikes(doc, level):
        place: Place = ("rules", "colors")
        if on_board:
            place = place_of(board, board.colors[stray] & ~board.inert)
        cause = f"the colour {stray} looks like {meant}, {_NEVER_MATCH}"
        mend = partial(merged, stray=stray, meant=meant)
        yield Slip(Problem(place, cause, is_chosen and not is_stored), MERGE, mend)
