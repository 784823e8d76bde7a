"""Drawings that do not fit their well."""

from collections.abc import Iterator, Sequence

from game.engine.board.board import Board
from game.formats.model.level import WellDoc
from game.formats.problems import Place, Problem
from game.language import trn


def _too_high(kind: str, count: int, height: int) -> str:
    if kind == "picture":
        return trn(
            "the picture is {count} row high, but the well only {height}",
            "the picture is {count} rows high, but the well only {height}",
            count,
            height=height,
        )
    if kind == "outline":
        return trn(
            "the outline is {count} row high, but the well only {height}",
            "the outline is {count} rows high, but the well only {height}",
            count,
            height=height,
        )
    return trn(
        "the board is {count} row high, but the well only {height}",
        "the board is {count} rows high, but the well only {height}",
        count,
        height=height,
    )


def size_problems(rows: Sequence[str], well: WellDoc, kind: str) -> Iterator[Problem]:
    """`kind` is "board", "picture" or "outline"."""
    if len(rows) > well.height:
        yield Problem((), _too_high(kind, len(rows), well.height))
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
