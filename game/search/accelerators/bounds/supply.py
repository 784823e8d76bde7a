"""Counting the cells that are still to come."""

from collections import Counter
from collections.abc import Hashable
from itertools import accumulate
from operator import add

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.tally import Amount
from game.search.accelerators.bounds.base import Allowed, Bounds, columns_of
from game.search.movegen.queue_orders import locks_left, pieces_left


class Supply(Bounds):
    """Enough cells must be left to make the clears that the goal needs."""

    def __init__(self, start: Play, last: int | None = None) -> None:
        super().__init__(last)
        queue = start.level.queue or ()
        sizes = [len(entry.shape.cells) for entry in reversed(queue)]
        self._cells_from = [*reversed([*accumulate(sizes)]), 0]
        in_hand = (start.piece, *start.hand.spares)
        self._largest = max([*sizes, *(len(piece.colors) for piece in in_hand if piece)], default=0)
        self._colors_to_come: dict[Hashable, Counter[str]] = {}
        self._goals, clear = start.level.goals, start.rules.clear_traits
        self._takes_only_matches = clear.takes_only_matches
        self._keeps_matches_apart = clear.keeps_matches_apart
        # Beside walls a row needs fewer cells.
        self._takes_only_rows = clear.takes_only_rows and not start.board.walls
        self._for_counts: dict[tuple[Amount, ...], int] = {}
        self._to_clear = [goal for goal in self._goals if goal.traits.to_clear]
        self._keeps_columns = start.rules.gravity_traits.keeps_columns
        gravity = start.rules.gravity_traits
        self._is_flat = clear.takes_only_lines and not (gravity.movements or clear.never)
        """Nothing ever moves, and only full rows and columns clear."""
        lands_quietly = gravity.spares_any and not (start.rules.hovers and gravity.movements)
        self._must_touch = (
            lands_quietly and clear.takes_only_matches and not start.rules.loses_overflow
        )
        self._needs_clear = (
            all(goal.traits.needs_clear for goal in self._goals) and not self._goals.reads
        )
        self._columns = columns_of(start.board.grid)

    def _supply(self, play: Play) -> int:
        supply = self._cells_from[play.hand.dealt] + (len(play.piece.colors) if play.piece else 0)
        for piece in play.hand.spares:
            supply += len(piece.colors)
        for limit in (self.last, play.last_piece):
            if limit:
                supply = min(supply, (limit - play.tally.pieces) * self._largest)
        return supply

    def hopeless(self, play: Play) -> bool:
        board, rules = play.board, play.rules
        supply, needed = self._supply(play), self._clears_needed(play)
        if self._takes_only_matches:
            live = (board.filled & ~board.inert).bit_count()
            too_few = self._keeps_matches_apart and needed * rules.match > live + supply
            return too_few or self._lacks_a_color(play, needed)
        if not self._takes_only_rows:
            return self._is_flat and self._for_lines(board) > supply
        if not self._keeps_columns:
            return needed * board.grid.width > board.filled.bit_count() + supply
        return self._missing(board.filled, needed) > supply

    def _missing(self, filled: int, clears: int) -> int:
        """Each clear takes one cell from every column."""
        missing = 0
        for column in self._columns if clears else ():
            if (short := clears - (filled & column).bit_count()) > 0:
                missing += short
        return missing

    def _for_lines(self, board: Board) -> int:
        """Cells that must go, and share no row or column, need a line each. A new cell can be
        in two of these lines, but only where a row crosses a column."""
        grid, wanted, empty = board.grid, self._wanted(board), ~board.solid
        missing = most = lines = 0
        while wanted:
            y, x = divmod(wanted.bit_length() - 1, grid.stride)
            row, column = grid.floor << y * grid.stride, self._columns[x] & grid.well
            own = min((row & empty).bit_count(), (column & empty).bit_count())
            lines, missing, wanted = lines + 1, missing + own, wanted & ~(row | column)
            most = max(most, own, missing - lines * lines // 4)
        return most

    def _beside_its_colors(self, play: Play) -> Allowed | None:
        """A last piece that disturbs nothing must add to a match."""
        board, rules, grid = play.board, play.rules, play.board.grid
        is_last = play.tally.pieces + 1 in (self.last, play.last_piece) or locks_left(play) == 1
        if not (is_last and play.at_rest and (self._needs_clear or self._wanted(board))):
            return None
        near = 0
        for piece in filter(None, (play.piece, *play.hand.offers())):
            for color in set(piece.colors):
                if piece.colors.count(color) >= rules.match:
                    return None
                near |= board.colors.get(color, 0)
        near = grid.around(near | grid.around(near) if rules.diagonals else near) & ~board.filled
        return lambda filled: filled & near != 0

    def allowed(self, play: Play) -> Allowed | None:
        if self._must_touch:
            return self._beside_its_colors(play)
        if not (self._takes_only_rows and self._keeps_columns):
            return None
        needed, present = self._clears_needed(play), play.board.filled
        most = present.bit_count() + self._supply(play)
        if present.bit_count() + self._missing(present, needed) + self._largest <= most:
            return None
        return lambda filled: filled.bit_count() + self._missing(filled, needed) <= most

    def _wanted(self, board: Board) -> int:
        """The cells that must be cleared. One above the well may vanish instead."""
        wanted = 0
        for goal in self._to_clear:
            wanted |= goal.left_to_do(board)
        return wanted & board.grid.well

    def _clears_needed(self, play: Play) -> int:
        if (needed := self._for_counts.get(play.tally.progress)) is None:
            needed = self._for_counts[play.tally.progress] = self._clears_for_counts(play)
        if self._to_clear and self._takes_only_rows:
            # Cells that can fall may yet come to share a row.
            board = play.board
            return max(needed, board.grid.rows_used(self._wanted(board) & board.anchored))
        return needed

    def _clears_for_counts(self, play: Play) -> int:
        board, needed = play.board, 0
        for goal, progress in zip(self._goals, play.tally.progress, strict=True):
            if goal.traits.count:
                adds_up = goal.lasts and goal.traits.join is add
                missing = goal.target - goal.reached(progress, board) * goal.lasts
                if missing > 0:
                    fewest = goal.traits.fewest_clears(
                        missing if adds_up else goal.target, play.rules
                    )
                    needed = max(needed, fewest)
        return needed

    def _lacks_a_color(self, play: Play, clears: int) -> bool:
        """Whether too few cells are left of a colour that must go, or for so many groups."""
        counts_groups = clears > 1 and self._keeps_matches_apart
        if not (self._to_clear or counts_groups):
            return False
        board, match, hand = play.board, play.rules.match, play.hand
        if (key := (hand.dealt, play.piece, *hand.spares)) not in self._colors_to_come:
            colors = (color for piece in pieces_left(play) for color in piece.colors)
            self._colors_to_come[key] = Counter(colors)
        to_come, wanted, groups = self._colors_to_come[key], self._wanted(board), 0
        for color in to_come.keys() | board.colors.keys():
            cells = board.colors.get(color, 0) & ~board.inert
            enough_for = (cells.bit_count() + to_come.get(color, 0)) // match
            if cells & wanted and not enough_for:
                return True
            groups += enough_for
        return counts_groups and groups < clears
