"""The garbage that a level brings by itself. Stored games depend on each draw made here."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rng import Rng
from game.engine.rules.garbage import (
    Delivery,
    dressed,
    drop_cells,
    open_columns,
    settled,
    shuffled,
    with_dressed_rows,
    with_rows,
    with_share_of_special,
)
from game.engine.rules.level import GarbagePlan
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Step

_STREAM = 3


def anchored_area(board: Board, plan: GarbagePlan) -> int:
    grid = board.grid
    rows = min(grid.height, plan.anchored_rows or grid.height * 2 // 3)
    return grid.below(rows) & ~board.solid


def _with_anchors(board: Board, plan: GarbagePlan, rules: Rules, rng: Rng) -> Board:
    """The colours take turns. No cell goes where it would clear, or leave one to go."""
    places, colors = board.grid.points(anchored_area(board, plan)), rules.colors
    find, strict = rules.clear_traits.find, replace(rules, match=max(2, rules.match - 1))
    found, placed, before = find(board, strict), 0, board.filled
    for index in shuffled(len(places), rng):
        if placed == plan.anchored:
            break
        cell = board.grid.bit(*places[index])
        for turn in range(placed, placed + len(colors)):
            trial = board.with_piece([(colors[turn % len(colors)], cell)])
            if find(trial, strict) == found:
                board, placed = trial._replace(anchored=board.anchored | cell), placed + 1
                break
    return with_share_of_special(board, board.filled ^ before, plan, rules, rng)


class GarbageFeed(NamedTuple):
    """How far a plan has got. Each draw follows from the seed and the rows sent so far, so the
    garbage does not depend on when it comes."""

    plan: GarbagePlan
    seed: int
    sent: int = 0
    gap: int = -1
    pieces: int = 0

    def _rng(self, number: int) -> Rng:
        return Rng(Rng(self.seed + number, _STREAM).below(2**64))

    def _allowed(self, rows: int) -> int:
        return min(rows, self.plan.total - self.sent) if self.plan.total else rows

    def _gaps(self, number: int, last: int, columns: list[int], rules: Rules) -> list[int]:
        """For one row, the most wanted first."""
        rng = self._rng(number)
        moves = rng.below(100) < self.plan.gap_moves and not rules.gravity_traits.packs_columns
        others = [columns[n] for n in shuffled(len(columns), rng) if columns[n] != last]
        same = [last] * (last in columns)
        return others + same if moves else same + others

    def _risen(self, board: Board, count: int, rules: Rules) -> tuple["GarbageFeed", Board]:
        """Each gap is the first that lets nothing fall in and clear a row unearned."""
        earned, last = sum(settled(board, rules).clears), self.gap
        gaps: list[int] = []
        for number in range(count):
            row = count - 1 - number
            wanted = self._gaps(self.sent + number, last, open_columns(board, row), rules) or [0]
            # The rows still to come are tried with the same gap.
            trials = ((gap, with_rows(board, [gap] * (row + 1) + gaps)) for gap in wanted)
            safe = (gap for gap, trial in trials if sum(settled(trial, rules).clears) <= earned)
            last = next(safe, wanted[0])
            gaps.insert(0, last)
        return self._replace(sent=self.sent + count, gap=last), with_rows(board, gaps)

    def _bring(self, board: Board, rows: int, rules: Rules) -> tuple["GarbageFeed", Delivery]:
        rows, steps = max(0, min(self._allowed(rows), board.grid.height)), list[Step]()
        if not rows:
            return self, Delivery(board, steps, 0)
        rng = self._rng(self.sent)
        dress = partial(dressed, self.plan, rules, rng)
        if not rules.drops_garbage:
            feed, board = self._risen(board, rows, rules)
            return feed, Delivery(with_dressed_rows(board, rows, dress), steps, rows)
        cells = rows * len(open_columns(board, board.grid.height - 1))
        board, steps, _ = drop_cells(board, cells, rules, rng, dress)
        return self._replace(sent=self.sent + rows), Delivery(board, steps, rows)

    def _lacking(self, board: Board, rules: Rules) -> int:
        """Rows, to make up `keep`."""
        if not rules.drops_garbage:
            return self.plan.keep - board.grid.rows_used(board.inert)
        width = len(open_columns(board, board.grid.height - 1)) or 1
        return (self.plan.keep * width - board.inert.bit_count()) // width

    def begun(self, board: Board, rules: Rules) -> tuple["GarbageFeed", Board]:
        rows = max(self.plan.start, self._lacking(board, rules))
        feed, (board, _, _) = self._bring(board, rows, rules)
        if self.plan.anchored:
            board = _with_anchors(board, self.plan, rules, self._rng(-1))
        return feed, board

    def after_lock(
        self, board: Board, rules: Rules, arrivals: int
    ) -> tuple["GarbageFeed", Delivery]:
        """`arrivals` are those that the clock has brought since the last lock."""
        plan, feed = self.plan, self
        if plan.every_pieces:
            feed = self._replace(pieces=(self.pieces + 1) % plan.every_pieces)
            arrivals += not feed.pieces
        rows = arrivals * plan.rows + max(0, self._lacking(board, rules))
        return feed._bring(board, rows, rules)

    def rows_for(self, arrivals: int) -> int:
        return max(0, self._allowed(arrivals * self.plan.rows))
