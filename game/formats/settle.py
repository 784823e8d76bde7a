"""The requests and answers of `blockfall settle`."""

# not shown: only a command settles a board.

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from game.engine.board.board import Board
from game.engine.board.grid import Grid, indices
from game.engine.board.specials import PLAIN
from game.engine.rules import scoring
from game.engine.rules.chain import resolve
from game.engine.rules.reactions.reaction import LockTime
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits
from game.formats.checks.reactions import reaction_problems
from game.formats.checks.specials import legend_problems, special_problems
from game.formats.model.board import CellKind, cell_kinds, to_board, to_rows
from game.formats.model.fields import NUMBER, Count, Legend, Rows, composed
from game.formats.model.rules import (
    RulesDoc,
    to_rules,
)
from game.formats.model.validation import unknown_fields, validate
from game.formats.problems import BadInputError, Problem, has_error
from game.formats.rows.choices import Setting
from game.formats.rows.reader import read_rows
from game.formats.typed.drawings import entries_of, lines_of
from game.formats.typed.parts import field, key_for

_MOST_CHARACTERS = limits.WELL_WIDTH * limits.WELL_HEIGHT


class SettleRequest(RulesDoc):
    rows: Rows
    legend: Legend[CellKind] = Field(default_factory=dict)
    hidden_rows: Annotated[int, Field(ge=0, le=limits.GRID_SIDE), NUMBER] = 0
    pieces: Count = 1
    seconds: Annotated[float, Field(ge=0, le=limits.COUNT, allow_inf_nan=False), NUMBER] = 0


def _changed(board: Board, kinds: Mapping[str, CellKind]) -> list[dict[str, Any]]:
    """Each cell that was made, or differs from its character's entry, in reading order."""
    grid = board.grid
    colors = {at: color for color, cells in board.colors.items() for at in indices(cells)}
    specials = {at: one.name for one, cells in board.specials.items() for at in indices(cells)}
    entries = {at: kinds[char] for char, cells in board.marks.items() for at in indices(cells)}
    changed = []
    for at in sorted(colors, key=lambda at: (-(at // grid.stride), at)):
        (y, x), entry = divmod(at, grid.stride), entries.get(at)
        color, special = colors[at], specials.get(at, PLAIN)
        if not entry or (entry.color, entry.special or PLAIN) != (color, special):
            changed.append({"at": [x, grid.height - 1 - y], "color": color, "special": special})
    return changed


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
    problems = [*special_problems(ask), *reaction_problems(ask)]
    if has_error(problems := [*problems, *legend_problems(ask.legend.items(), ask)]):
        raise BadInputError(problems)
    return _settled(ask, Grid(width, height)), problems + unknown_fields(ask)


def _settled(ask: SettleRequest, grid: Grid) -> dict[str, Any]:
    rules = to_rules(ask.changed(hidden_rows=min(ask.hidden_rows, grid.height)))
    start = to_board(ask.rows, ask.legend, grid, specials=ask.named_specials)
    moment = LockTime(ask.pieces, round(ask.seconds * TICKS_PER_SECOND))
    chain = resolve(start, rules, moment=moment)
    board = chain.board
    made = board.filled & ~sum(board.marks.values())
    result: dict[str, Any] = {
        "rows": to_rows(board._replace(marks={**board.marks, "*": board.marks.get("*", 0) | made}))
    }
    if ask.model_fields_set & {"specials", "reactions"}:
        result["changed"] = _changed(board, cell_kinds(start.marks, ask.legend))
    score = max(scoring.points_alone(chain, rules), default=0) + chain.reaction_points
    return result | {"clears": chain.clears, "score": score}
