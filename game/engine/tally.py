"""A game's running totals."""

from collections.abc import Sequence
from typing import NamedTuple


class Tally(NamedTuple):
    """No field has a default, so `after` cannot forget a new one."""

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
        return Tally(pieces + 1, rows, score + points, longest_chain)


NOTHING_YET = Tally(0, 0, 0, 0)
