"""The requests and answers of `blockfall settle`."""

from typing import Annotated, Any

from pydantic import Field

from game.engine.board.grid import Grid
from game.engine.rules import scoring
from game.engine.rules.chain import resolve
from game.formats import limits
from game.formats.model.board import CellKind, to_board, to_rows
from game.formats.model.fields import NUMBER, Legend, Rows, composed
from game.formats.model.rules import (
    RulesDoc,
    to_rules,
)
from game.formats.model.validation import unknown_fields, validate
from game.formats.problems import BadInputError, Problem
from game.formats.rows.choices import Setting
from game.formats.rows.reader import read_rows
from game.formats.typed.drawings import entries_of, lines_of
from game.formats.typed.parts import field, key_for

_MOST_CHARACTERS = limits.WELL_WIDTH * limits.WELL_HEIGHT


class SettleRequest(RulesDoc):
    rows: Rows
    legend: Legend[CellKind] = Field(default_factory=dict)
    hidden_rows: Annotated[int, Field(ge=0, le=limits.GRID_SIDE), NUMBER] = 0


def answer(data: Any) -> tuple[dict[str, Any], list[Problem]]:
    """What becomes of one board, and any warnings about the request."""
    if isinstance(data, dict) and (lines := lines_of(field(data, "rows"))):
        data = dict(data)
        drawn = read_rows(lines, Setting(entries_of(data), is_board=True))
        if drawn.objection:
            raise BadInputError([Problem(("rows",), drawn.objection)])
        data[key_for(data, "rows")] = list(drawn.rows)
    ask = validate(SettleRequest, data)
    # Here the grid is the well, so spaces at the end of a row count towards its width.
    written = field(data, "rows")
    rows = written if isinstance(written, list) else ask.rows
    width, height = max((len(composed(str(row))) for row in rows), default=0), len(ask.rows)
    if not 0 < width <= limits.GRID_SIDE or height > limits.GRID_SIDE:
        cause = f"the grid is {width} by {height}; each side must be from 1 to {limits.GRID_SIDE}"
        raise BadInputError([Problem(("rows",), cause)])
    if len(set("".join(ask.rows)) - {"."}) > _MOST_CHARACTERS:
        cause = f"it has more than the limit of {_MOST_CHARACTERS:,} different characters"
        raise BadInputError([Problem(("rows",), cause)])
    rules = to_rules(ask.changed(hidden_rows=min(ask.hidden_rows, height)))
    chain = resolve(to_board(ask.rows, ask.legend, Grid(width, height)), rules)
    result = {
        "rows": to_rows(chain.board),
        "clears": chain.clears,
        "score": max(scoring.points_alone(chain, rules), default=0),
    }
    return result, unknown_fields(ask)
