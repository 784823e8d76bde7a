"""One of the searches that together find every win of a position."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Bounds
from game.search.movegen.queue_orders import lines_of_play, locks_left
from game.search.prover.depth_first import DepthFirstSearch
from game.search.prover.successors import Line, MoveGenerator
from game.search.shared_work import SHARES


class Lines(NamedTuple):
    """Many wins of one length, each of which is played out only if it is asked for."""

    keys: list[int]
    length: int
    line_of: Callable[[int], Line]


Findings = Iterator[Line | Lines | None]


class Round:
    is_partial = False
    """It is a quick attempt that may miss wins, so no proof depends on it."""
    most_shares = SHARES
    needs_one_win = False
    """Whether a quick win is worth some time that a whole search would lose."""
    takes_shortcuts = False
    """Whether it may pass over reactions that cannot matter, which changes its steps."""
    progress = 0.0
    """Of the share in hand."""

    def __init__(self, start: Play, bounds: Bounds, movegen: MoveGenerator, fewest: int) -> None:
        self.start, self._bounds, self._movegen = start, bounds, movegen
        self.is_quick = bounds.is_quick
        self.fewest = fewest
        """Any win of fewer pieces that it could find, an earlier round finds too."""
        self.lines = lines_of_play(start, locks_left(start, bounds.last))
        self._search: DepthFirstSearch | None = None

    def wins(self, share: int, shares: int, memory: int) -> Findings:
        self._search = search = self._search or DepthFirstSearch(
            self.start, self._bounds, self._movegen, memory
        )
        for line in search.wins(share, shares):
            if not line:
                self.progress = search.progress
            yield line

    def rest(self) -> None:
        """Frees what it remembers."""
        self._search = None

    def in_order(self, line: Line) -> Line:
        """One of its wins, as it can be played."""
        return line
