"""Deliberate faults: in each file, a text and what replaces it."""

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Area(NamedTuple):
    file: str
    tests: list[str]
    """Stored games are left out on purpose: they notice a change, but say nothing of its cause."""
    breakages: list[tuple[str, str]]


_PLAIN = "tests/search/test_against_plain_search.py"
_LOOK_ALIKE = f"{_PLAIN}::test_a_win_is_not_lost_among_positions_that_look_alike"
_GOALS, _DELAY = "tests/engine/test_goals.py", "tests/engine/test_lock_delay.py"

AREAS = {
    "identity": Area("game/search/identity.py", [_LOOK_ALIKE], [
        ("*board[_FIRST_FLAG:],", "board.inert,"),
        ("by_piece and tuple(sorted(board.pieces)),", ""),
        ("by_color and tuple(sorted(board.colors.items())),", ""),
        (" - {goal.total}", ""),
    ]),
    "identity-fields": Area("game/search/identity.py", ["tests/engine/test_no_field_vanishes.py"], [
        ("board.filled,", ""),
        ("*board[_FIRST_FLAG:],", "board.anchored,"),
        ("play.piece,", ""),
        ("*vars(play.hand).values(),", "play.hand.dealt,"),
        ("*vars(play.hand).values(),", "play.hand.held,"),
    ]),
    "bounds": Area("game/search/bounds.py", [_PLAIN], [
        ("not self._runs_cross and ", ""),
        ("if not self._keeps_columns:", "if False:"),
        ("return supply < 0", "return supply <= 0"),
        ("traits.to_clear(board) & board.anchored", "board.filled"),
        ("if start.rules.hold", "if False"),
        ("gravity.keeps_rows, gravity.keeps_columns", "True, gravity.keeps_columns"),
        ("gravity.keeps_rows, gravity.keeps_columns", "gravity.keeps_rows, True"),
        ("and missing > sum(", "and missing >= sum("),
    ]),
    "clears": Area("game/engine/clears.py", ["tests/engine/test_clears.py"], [
        ("full.bit_count()", "min(1, full.bit_count())"),
        ("for y in range(grid.height):", "for y in range(grid.height - 1):"),
        ("count + columns.bit_count()", "count + 1"),
        ("columns * grid.left_edge & grid.well", "columns * grid.left_edge"),
        ("live = ~board.inert", "live = -1"),
        (".bit_count() >= match]", ".bit_count() > match]"),
        ("around(cells) & board.inert", "around(cells) & 0"),
        ("if match < 2:", "if match < 1:"),
        (" | inner >> 1 | inner >> stride", " | inner >> 1"),
        ("between & stacked | ", ""),
        ("if group.bit_count() >= match:", "if True:"),
        ("stride + 1, stride - 1)", "stride + 1)"),
        ("if rules.diagonals else", "if True else"),
        ("(starts & ~(starts << step)).bit_count()", "starts.bit_count()"),
    ]),
    "goals": Area("game/engine/goals.py", [_GOALS], [
        (">= self.target", "> self.target"),
        (">= self.target", "== self.target"),
        ('to_clear=attrgetter("filled")', "to_clear=lambda board: board.filled & ~board.inert"),
        ('to_clear=attrgetter("anchored")', 'to_clear=attrgetter("filled")'),
        ('total="rows"', 'total="pieces"'),
        ('total="score"', 'total="rows"'),
        ('total="longest_chain"', 'total="rows"'),
        ("board.grid.top(board.filled)", "board.grid.rows_used(board.filled)"),
        ("is_open_ended=True, ", ""),
        ("GoalKind(needs_opponent=True)", "GoalKind(needs_opponent=True, is_open_ended=True)"),
        ("traits.to_clear is not None and not traits", "traits.to_clear is None or not traits"),
    ]),
    "locks": Area("game/engine/lock.py", [_GOALS], [
        ("is_met(tally, chain.board)", "is_met(tally, board)"),
        ("    elif not (cells", "    if not (cells"),
        (" or clears or ", " or "),
        (" or _falls_into_well(cells, chain)", ""),
        ("(clears, points[-1])", "(clears, points[0])"),
    ]),
    "lock-delay": Area("game/engine/lock_delay.py", [_DELAY], [
        ("if row < self._lowest:", "if row <= self._lowest:"),
        ("            self._lowest = row\n", ""),
        ("            self._resets = LOCK_RESETS\n", ""),
        ("LOCK_RESETS\n            self.waited = 0", "LOCK_RESETS"),
        ("self._touched = self.spent = False", "self.spent = False"),
        ("self._touched = self.spent = False", "self._touched = False"),
        ("elif by_player and ", "elif "),
        (" and self._touched and ", " and "),
        (" and self._resets:", ":"),
        ("self._resets -= 1", "self._resets -= 0"),
        ("-= 1\n            self.waited = 0", "-= 1"),
        ("            self._touched = True\n", ""),
        ("self.spent = True", "pass"),
        ("if not self.grounded and not", "if not"),
    ]),
}  # fmt: skip
