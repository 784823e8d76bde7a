"""A game's running totals."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.records import from_fields


class Tally(NamedTuple):
    """`after` takes every field apart, so it fails at once if it is not told of a new one."""

    pieces: int
    rows: int
    """Clears of any kind; in a tower, the greatest height."""
    score: int
    longest_chain: int

    def after(self, clears: Sequence[int] = (), points: int = 0) -> "Tally":
        """With one more piece, which made so many clears in each phase."""
        pieces, rows, score, longest_chain = self
        if clears:
            rows, longest_chain = rows + sum(clears), max(longest_chain, len(clears))
        return from_fields(Tally, (pieces + 1, rows, score + points, longest_chain))


NOTHING_YET = Tally(0, 0, 0, 0)
