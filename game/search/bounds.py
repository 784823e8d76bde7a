"""Reasons why a position cannot be won. Each rests on traits that the level's rules promise."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import gcd

from game.engine.grid import Grid
from game.engine.placement import Piece
from game.engine.play import Play

Allowed = Callable[[int], bool]
"""Whether the board may look like this once a piece is in it, before anything moves."""


class Bounds:
    """Knows nothing, and so prunes nothing."""

    def hopeless(self, play: Play) -> bool:
        return False

    def allowed(self, play: Play) -> Allowed | None:
        return None


@cache
def _columns_of(grid: Grid) -> list[int]:
    return [grid.left_edge << x for x in range(grid.width)]


def _pieces_left(play: Play) -> list[Piece]:
    queue = play.level.queue or ()
    in_hand = [piece for piece in (play.hand.held, play.piece) if piece]
    return in_hand + play.hand.upcoming(len(queue) - play.hand.dealt)


class Supply(Bounds):
    """Enough cells must be left to make the clears that the goal needs."""

    def __init__(self, start: Play) -> None:
        queue = start.level.queue or ()
        sizes = [len(entry.shape.cells) for entry in reversed(queue)]
        self._cells_from = [*reversed([*accumulate(sizes)]), 0]
        self._goal, clear = start.level.goal.traits, start.rules.clear_traits
        self._runs_cross, self._takes_only_rows = clear.is_straight, clear.takes_only_rows
        self._keeps_columns = start.rules.gravity_traits.keeps_columns
        self._columns = _columns_of(start.board.grid)

    def hopeless(self, play: Play) -> bool:
        board, rules = play.board, play.rules
        supply = self._cells_from[play.hand.dealt] + sum(
            len(p.colors) for p in (play.hand.held, play.piece) if p
        )
        needed = self._clears_needed(play)
        if rules.matches_colors:
            live = (board.filled & ~board.inert).bit_count()
            too_few = not self._runs_cross and needed * rules.match > live + supply
            return too_few or self._lacks_a_color(play)
        if not self._takes_only_rows:
            return False
        grid = board.grid
        if not self._keeps_columns:
            return needed * grid.width > board.filled.bit_count() + supply
        # Each clear takes one cell from every column.
        for column in self._columns if needed else ():
            if (missing := needed - (board.filled & column).bit_count()) > 0:
                supply -= missing
        return supply < 0

    def _clears_needed(self, play: Play) -> int:
        goal, board, traits = play.level.goal, play.board, self._goal
        if traits.to_clear and self._takes_only_rows:
            # Cells that can fall may yet come to share a row.
            return board.grid.rows_used(traits.to_clear(board) & board.anchored)
        return traits.fewest_clears(goal.target, goal.reached(play.tally, board))

    def _lacks_a_color(self, play: Play) -> bool:
        if not self._goal.to_clear:
            return False
        board, match = play.board, play.rules.match
        wanted = self._goal.to_clear(board)
        for color, cells in board.colors.items():
            cells &= ~board.inert
            missing = match - cells.bit_count()
            if (
                cells & wanted
                and missing > 0
                and missing > sum(p.colors.count(color) for p in _pieces_left(play))
            ):
                return True
        return False


class ExactRows(Bounds):
    """Emptying the board by rows, in exactly `total` clears."""

    def __init__(self, start: Play, total: int) -> None:
        self._total = total
        self._grid = start.board.grid
        shapes = {piece.form.shape for piece in _pieces_left(start)}
        gravity = start.rules.gravity_traits
        self._rows_never_merge, self._columns_stay = gravity.keeps_rows, gravity.keeps_columns
        connected = all(shape.is_connected for shape in shapes)
        self._unit = gcd(*(len(s.cells) for s in shapes)) if connected and self._columns_stay else 1

    def hopeless(self, play: Play) -> bool:
        left = self._total - play.tally.rows
        if left <= 0:
            return True
        grid, filled = self._grid, play.board.filled
        if not self._columns_stay or (self._unit == 1 and self._rows_never_merge):
            return False
        # A connected piece cannot lie across two columns unless it can add a cell to both,
        # so each side of such a wall must be filled by whole pieces.
        walled = filled | filled >> 1
        rows_fixed = self._rows_never_merge and grid.rows_used(filled) == left
        missing = 0
        for x in range(grid.width):
            count = (filled >> x & grid.left_edge).bit_count()
            if count > left:
                return True
            missing += left - count
            is_wall = count == left or (
                rows_fixed and (walled >> x & grid.left_edge).bit_count() == left
            )
            if is_wall and missing % self._unit:
                return True
        return False

    def allowed(self, play: Play) -> Allowed | None:
        left, grid = self._total - play.tally.rows, self._grid
        if self._rows_never_merge:
            # Every row that holds a cell needs a clear of its own.
            return lambda filled: grid.rows_used(filled) <= left
        if not self._columns_stay:
            return None
        columns = _columns_of(grid)
        return lambda filled: all((filled & column).bit_count() <= left for column in columns)


def bounds_for(start: Play) -> Iterator[Bounds]:
    """Every win passes at least one of these, so each gets a search of its own."""
    if not (start.level.goal.traits.empties_board and start.rules.clear_traits.takes_only_rows):
        yield Supply(start)
        return
    sizes = [len(piece.colors) for piece in _pieces_left(start)]
    # The pieces played are the first n, or the first n + 1 but for one that waits in hold.
    sums: set[int] = set()
    seen: set[int] = set()
    for total, size in zip(accumulate(sizes), sizes, strict=True):
        seen.add(size)
        sums |= {total, *(total - held for held in seen if start.rules.hold)}
    width, present = start.board.grid.width, start.board.filled.bit_count()
    for added in sorted(sums - {0}):
        if (present + added) % width == 0:
            yield ExactRows(start, start.tally.rows + (present + added) // width)
