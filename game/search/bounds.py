"""Reasons why a position cannot be won. Each rests on traits that the level's rules promise."""

from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from math import gcd
from operator import add

from game.engine.board import Board
from game.engine.grid import Grid
from game.engine.play import Play
from game.engine.tally import Amount
from game.search.turns import pieces_left

Allowed = Callable[[int], bool]
"""Whether the board may look like this once a piece is in it, before anything moves."""


class Bounds:
    """Knows nothing, and so prunes nothing."""

    last: int | None = None
    """The number of the last piece that a win may take."""
    is_quick = False
    """Whether a whole search is likely to end before guessing would win."""
    narrows = False
    """Whether `narrowed` ever gives other bounds."""

    def __init__(self, last: int | None = None) -> None:
        self.last = last

    def narrowed(self, play: Play, memory: int) -> Generator[None, None, "Bounds"]:
        """For all that follows from a position. It may take steps to work them out."""
        yield from ()
        return self

    def hopeless(self, play: Play) -> bool:
        return False

    def allowed(self, play: Play) -> Allowed | None:
        return None

    def next_place(self, play: Play) -> int:
        """A place that the next piece may be taken to cover, or 0."""
        return 0


@cache
def _columns_of(grid: Grid) -> list[int]:
    return [grid.left_edge << x for x in range(grid.width)]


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
        self._aim, clear = start.level.aim, start.rules.clear_traits
        self._runs_cross = clear.is_straight
        # Beside walls a row needs fewer cells.
        self._takes_only_rows = clear.takes_only_rows and not start.board.walls
        self._for_counts: dict[tuple[Amount, ...], int] = {}
        self._to_clear = [goal for goal in self._aim if goal.traits.to_clear]
        self._keeps_columns = start.rules.gravity_traits.keeps_columns
        self._columns = _columns_of(start.board.grid)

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
        if rules.matches_colors:
            live = (board.filled & ~board.inert).bit_count()
            too_few = not self._runs_cross and needed * rules.match > live + supply
            return too_few or self._lacks_a_color(play, needed)
        if not self._takes_only_rows:
            return False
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

    def allowed(self, play: Play) -> Allowed | None:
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
        for goal, progress in zip(self._aim, play.tally.progress, strict=True):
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
        counts_groups = clears > 1 and not self._runs_cross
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


class ExactRows(Bounds):
    """Emptying the board by rows, in exactly `total` clears."""

    def __init__(self, start: Play, total: int) -> None:
        self.total = total
        self._grid = start.board.grid
        shapes = {piece.form.shape for piece in pieces_left(start)}
        gravity = start.rules.gravity_traits
        self._rows_never_merge, self._columns_stay = gravity.keeps_rows, gravity.keeps_columns
        connected = all(shape.is_connected for shape in shapes)
        self._unit = gcd(*(len(s.cells) for s in shapes)) if connected and self._columns_stay else 1

    def hopeless(self, play: Play) -> bool:
        left = self.total - play.tally.rows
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
        left, grid = self.total - play.tally.rows, self._grid
        if self._rows_never_merge:
            # Every row that holds a cell needs a clear of its own.
            cells, guard = grid.cells, grid.guard  # As `Grid.rows_used`, for every placement.
            return lambda filled: ((filled + cells) & guard).bit_count() <= left
        if not self._columns_stay:
            return None
        columns = _columns_of(grid)
        return lambda filled: all((filled & column).bit_count() <= left for column in columns)


class Tiling(Bounds):
    """Filling a well in which nothing moves or clears, with pieces that are set down."""

    is_quick = True

    def __init__(self, start: Play, last: int | None = None) -> None:
        super().__init__(last)
        pieces = pieces_left(start)
        connected = all(piece.form.shape.is_connected for piece in pieces)
        self._unit = gcd(*(len(piece.colors) for piece in pieces)) if connected else 1
        # A pick can run out only where pieces fall, so here the order makes no difference.
        self._any_order = len(pieces) == len(start.hand.offers()) + 1 and start.rules.tray

    @staticmethod
    def suits(start: Play) -> bool:
        rules, aim = start.rules, start.level.aim
        is_still = rules.hovers and rules.clear_traits.never and not rules.gravity_traits.stages
        return is_still and len(aim) == 1 and aim[0].traits.fills_well and not start.feed

    def hopeless(self, play: Play) -> bool:
        grid = play.board.grid
        empty = grid.well & ~play.solid
        if empty.bit_count() > sum(len(piece.colors) for piece in pieces_left(play)):
            return True
        return self._unit > 1 and any(part.bit_count() % self._unit for part in grid.regions(empty))

    def next_place(self, play: Play) -> int:
        """Some piece must cover the most cramped place, so that one may as well be next."""
        if not self._any_order:
            return 0
        grid = play.board.grid
        empty = grid.well & ~play.solid
        cramped = empty & ~grid.around_twice(empty)
        if not cramped and grid.width > grid.height:  # Along the short side, dead ends show sooner.
            columns = grid.columns_used(empty)
            cramped = empty & (columns & -columns) * grid.left_edge
        cramped = cramped or empty
        return cramped & -cramped


class InStages(Bounds):
    """Each position has the bounds of its own stage."""

    def hopeless(self, play: Play) -> bool:
        return all(bounds.hopeless(play) for bounds in _in_one_part(play))

    def allowed(self, play: Play) -> Allowed | None:
        tests = [one.allowed(play) for one in _in_one_part(play) if not one.hopeless(play)]
        known = [test for test in tests if test]
        return (lambda filled: any(test(filled) for test in known)) if known == tests else None

    def next_place(self, play: Play) -> int:
        return Tiling(play).next_place(play) if Tiling.suits(play) else 0


def _cells_played(start: Play) -> set[int]:
    """The sums that the pieces played from here can have."""
    sizes = [len(piece.colors) for piece in pieces_left(start)]
    sums: set[int] = set()
    if start.rules.tray:
        return set(range(0, sum(sizes) + 1, gcd(*sizes)))
    # They are the first n, or the first n + 1 but for one that waits in hold.
    seen: set[int] = set()
    for total, size in zip(accumulate(sizes), sizes, strict=True):
        seen.add(size)
        sums |= {total, *(total - held for held in seen if start.rules.hold)}
    return sums


def bounds_for(start: Play, last: int | None = None) -> Iterable[Bounds]:
    """Every win passes at least one of these, so each gets a search of its own. They may leave
    out the wins that take a piece after the `last`."""
    whole = start.whole
    if not whole.stages:
        return _in_one_part(start, last)
    # Its own limit would finish such a game in the middle of a stage that cannot be won.
    return [Bounds(last) if whole.piece_limit and whole.is_open_ended else InStages(last)]


def _in_one_part(start: Play, last: int | None = None) -> Iterator[Bounds]:
    rules, aim = start.rules, start.level.aim
    if start.feed and start.feed.plan.goes_on:  # It brings cells that no bound counts on.
        yield Bounds(last)
        return
    takes_whole_rows = rules.clear_traits.takes_only_rows and not start.board.walls
    empties_board = any(goal.empties_board for goal in aim) or (
        len(aim) == 1 and aim[0].traits.counts_emptying
    )
    if not (empties_board and takes_whole_rows) or rules.loses_overflow or rules.hidden_rows:
        yield Tiling(start, last) if Tiling.suits(start) else Supply(start, last)
        return
    width, present = start.board.grid.width, start.board.filled.bit_count()
    for added in sorted(_cells_played(start) - {0}):
        if (present + added) % width == 0:
            yield ExactRows(start, start.tally.rows + (present + added) // width)
