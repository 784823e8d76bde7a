"""Drawings that do not fit their well."""

from collections.abc import Iterator, Sequence

from game.engine.board.board import Board
from game.formats.model.level import WellDoc
from game.formats.problems import Place, Problem


def size_problems(rows: Sequence[str], well: WellDoc, noun: str) -> Iterator[Problem]:
    if len(rows) > well.height:
        yield Problem((), f"the {noun} is {len(rows)} rows high, but the well only {well.height}")
    for index, row in enumerate(rows):
        if len(row) > well.width:
            cause = f"the row is {len(row)} cells wide, but the well only {well.width}"
            yield Problem((index,), cause)
            break


def place_of(board: Board, cells: int) -> Place:
    """Of the lowest of these cells in the board's rows."""
    x, y = board.grid.points(cells & -cells)[0]
    return "board", "rows", board.grid.top(board.solid) - 1 - y, x
