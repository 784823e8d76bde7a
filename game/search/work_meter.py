"""When a search stops for a moment, so that it can be interrupted."""

from collections.abc import Iterator
from itertools import repeat

STEP = 3000
"""Work is counted in units that each take about a microsecond. Unlike a time, the count is the
same on every machine."""


class WorkMeter:
    __slots__ = ("work",)

    def __init__(self) -> None:
        self.work = 0.0
        """Since the last pause."""

    def pauses(self) -> Iterator[None]:
        """One for each step's worth of work."""
        steps, self.work = divmod(self.work, STEP)
        return repeat(None, int(steps))
