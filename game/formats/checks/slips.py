"""Likely slips in a design. The file keeps its meaning; each warning comes with a mend."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.engine.level import Level
from game.formats.checks import false_gaps
from game.formats.checks.lookalikes import lookalikes, merged
from game.formats.checks.sizes import place_of
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import Place, Problem, warning

D = TypeVar("D")


class Slip(NamedTuple, Generic[D]):
    problem: Problem
    label: str
    """Of the button that mends it."""
    mend: Callable[[D], D]


def _false_gap(place: Place, char: str, mend: Callable[[D], D]) -> Slip[D]:
    cause = f"{false_gaps.name_of(char)} is read as a cell; if it is a gap, write a dot"
    return Slip(warning(place, cause), "Read it as empty", mend)


def set_slips(doc: ShapeSetDoc) -> Iterator[Slip[ShapeSetDoc]]:
    for char, index in false_gaps.gaps_in_set(doc).items():
        mend = partial(false_gaps.set_without, char=char)
        yield _false_gap(("shapes", index, "rows"), char, mend)


def _in_shapes(mend: Callable[[ShapeSetDoc], ShapeSetDoc], level: LevelDoc) -> LevelDoc:
    return level if isinstance(level.shapes, str) else level.changed(shapes=mend(level.shapes))


def drawing_slips(doc: LevelDoc) -> Iterator[Slip[LevelDoc]]:
    for problem, label, mend in () if isinstance(doc.shapes, str) else set_slips(doc.shapes):
        yield Slip(problem.within("shapes"), label, partial(_in_shapes, mend))
    if char := false_gaps.gap_in_board(doc):
        rows = doc.board.rows
        row = next(index for index, text in enumerate(rows) if char in text)
        mend_board = partial(false_gaps.board_without, char=char)
        yield _false_gap(("board", "rows", row, rows[row].index(char)), char, mend_board)


def color_slips(doc: LevelDoc, level: Level) -> Iterator[Slip[LevelDoc]]:
    board = level.board
    for stray, meant, on_board in lookalikes(doc, level):
        place: Place = ("rules", "colors")
        if on_board:
            place = place_of(board, board.colors[stray] & ~board.inert)
        cause = f"the colour {stray} looks like {meant}, but the two never match"
        mend = partial(merged, stray=stray, meant=meant)
        yield Slip(warning(place, cause), "Merge the colours", mend)
