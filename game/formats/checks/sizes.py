"""Drawings that do not fit their well."""

from collections.abc import Callable, Iterator, Sequence

from game.engine.board.board import Board
from game.formats.model.level import WellDoc
from game.formats.problems import Place, Problem
from game.language import trn

_TOO_HIGH: dict[str, Callable[[int, int], str]] = {
    "board": lambda rows, height: trn(
        "the board is {count} row high, but the well only {height}",
        "the board is {count} rows high, but the well only {height}",
        rows,
        height=height,
    ),
    "picture": lambda rows, height: trn(
        "the picture is {count} row high, but the well only {height}",
        "the picture is {count} rows high, but the well only {height}",
        rows,
        height=height,
    ),
    "outline": lambda rows, height: trn(
        "the outline is {count} row high, but the well only {height}",
        "the outline is {count} rows high, but the well only {height}",
        rows,
        height=height,
    ),
}


def size_problems(rows: Sequence[str], well: WellDoc, kind: str) -> Iterator[Problem]:
    """`kind` is "board", "picture" or "outline"."""
    if len(rows) > well.height:
        yield Problem((), _TOO_HIGH[kind](len(rows), well.height))
    for index, row in enumerate(rows):
        if len(row) > well.width:
            cause = trn(
                "the row is {count} cell wide, but the well only {width}",
                "the row is {count} cells wide, but the well only {width}",
                len(row),
                count=str(len(row)),
                width=well.width,
            )
            yield Problem((index,), cause)
            break


def place_of(board: Board, cells: int) -> Place:
    """Of the lowest of these cells in the board's rows."""
    x, y = board.grid.points(cells & -cells)[0]
    return "board", "rows", board.grid.top(board.solid) - 1 - y, x
