"""The bounds that suit a position."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import gcd

from game.engine.play.play import Play
from game.engine.rules.gate import STANDARD
from game.search.accelerators.bounds.base import Allowed, Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.bounds.supply import Supply
from game.search.accelerators.bounds.tiling import Tiling
from game.search.movegen.queue_orders import pieces_left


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
    if not STANDARD.admits(whole, start.board):
        return [Bounds(last)]
    if not whole.stages:
        return _in_one_part(start, last)
    # Its own limit would finish such a game in the middle of a stage that cannot be won.
    return [Bounds(last) if whole.piece_limit and whole.is_open_ended else InStages(last)]


def _in_one_part(start: Play, last: int | None = None) -> Iterator[Bounds]:
    rules, goals = start.rules, start.level.goals
    if start.feed and start.feed.plan.goes_on:  # It brings cells that no bound counts on.
        yield Bounds(last)
        return
    takes_whole_rows = rules.clear_traits.takes_only_rows and not start.board.walls
    empties_board = any(goal.empties_board for goal in goals) or (
        len(goals) == 1 and goals[0].traits.counts_emptying
    )
    if not (empties_board and takes_whole_rows) or rules.loses_overflow or rules.hidden_rows:
        yield Tiling(start, last) if Tiling.suits(start) else Supply(start, last)
        return
    width, present = start.board.grid.width, start.board.filled.bit_count()
    for added in sorted(_cells_played(start) - {0}):
        if (present + added) % width == 0:
            yield ExactRows(start, start.tally.rows + (present + added) // width)
