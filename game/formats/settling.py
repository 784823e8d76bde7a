"""The requests and answers of `blockfall settle`."""

from typing import Annotated, Any

from pydantic import Field

from game.engine import scoring
from game.engine.chain import resolve
from game.engine.clears import CLEARS
from game.engine.grid import Grid
from game.engine.rules import Rules
from game.formats import limits
from game.formats.model.board import CellKind, to_board, to_rows
from game.formats.model.fields import Flag, Legend, Model, Rows, composed, folded, key_of, keyword
from game.formats.model.level import FallWhen, GravityName, MatchSize
from game.formats.model.validation import unknown_fields, validate
from game.formats.problems import BadInputError, Problem

_MOST_CHARACTERS = limits.WELL_WIDTH * limits.WELL_HEIGHT


class SettleRequest(Model):
    rows: Rows
    legend: Legend[CellKind] = Field(default_factory=dict)
    gravity: GravityName = "piece"
    fall: Annotated[FallWhen, keyword(FallWhen)] = "after-lock"
    clear: Annotated[str, key_of(CLEARS)] = "rows"
    match: MatchSize = 4
    diagonals: Flag = False


def answer(data: Any) -> tuple[dict[str, Any], list[Problem]]:
    """What becomes of one board, and any warnings about the request."""
    ask = validate(SettleRequest, data)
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
    rules = Rules(
        gravity=ask.gravity,
        fall=ask.fall,
        clear=ask.clear,
        match=ask.match,
        diagonals=ask.diagonals,
    )
    chain = resolve(to_board(ask.rows, ask.legend, Grid(width, height)), rules)
    result = {
        "rows": to_rows(chain.board),
        "clears": chain.clears,
        "score": scoring.chain_points(chain.clears),
    }
    return result, unknown_fields(ask)
