"""The questions and answers of `blockfall settle`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from game.engine.chain import resolve
from game.engine.grid import Grid
from game.engine.level import Rules
from game.formats import limits
from game.formats.board_text import CellKind, to_board, to_rows
from game.formats.fields import Flag, Legend, Model, Rows, composed, folded, keyword
from game.formats.level_doc import FallWhen, GravityName, Match
from game.formats.problems import BadInputError, Problem
from game.formats.validation import unknown_fields, validate

_ClearRule = Literal["rows", "lines", "groups", "runs", "none"]
_MOST_CHARACTERS = limits.WELL_WIDTH * limits.WELL_HEIGHT


class Question(Model):
    rows: Rows
    legend: Legend[CellKind] = Field(default_factory=dict)
    gravity: GravityName = "piece"
    fall: Annotated[FallWhen, keyword(FallWhen)] = "after-lock"
    clear: Annotated[_ClearRule, keyword(_ClearRule)] = "rows"
    match: Match = 4
    diagonals: Flag = False


def answer(data: Any) -> tuple[dict[str, Any], list[Problem]]:
    """What becomes of one board, and any warnings about the question."""
    ask = validate(Question, data)
    # Here the grid is the well, so spaces at the end of a row count towards its width.
    written = next(rows for key, rows in data.items() if folded(key) == "rows")
    rows = written if isinstance(written, list) else ask.rows
    width, height = max((len(composed(str(row))) for row in rows), default=0), len(ask.rows)
    if not 0 < width <= limits.GRID_SIDE or height > limits.GRID_SIDE:
        cause = f"the grid is {width} by {height}; each side must be from 1 to {limits.GRID_SIDE}"
        raise BadInputError([Problem(("rows",), cause)])
    if len(set("".join(ask.rows)) - {"."}) > _MOST_CHARACTERS:
        cause = f"it has more than the limit of {_MOST_CHARACTERS:,} different characters"
        raise BadInputError([Problem(("rows",), cause)])
    rules = Rules(ask.gravity, ask.fall, clear=ask.clear, match=ask.match, diagonals=ask.diagonals)
    chain = resolve(to_board(ask.rows, ask.legend, Grid(width, height)), rules)
    result = {"rows": to_rows(chain.board), "clears": chain.clears, "score": chain.points}
    return result, unknown_fields(ask)
