"""What the search asks of a bound."""

from collections.abc import Callable, Generator
from functools import cache

from game.engine.board.grid import Grid
from game.engine.play.play import Play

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

    def ceiling(self, play: Play) -> int:
        """A row that the next piece must stay under, or 0."""
        return 0

    def next_place(self, play: Play) -> int:
        """A place that the next piece may be taken to cover, or 0."""
        return 0


@cache
def columns_of(grid: Grid) -> list[int]:
    return [grid.left_edge << x for x in range(grid.width)]
