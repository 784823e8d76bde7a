"""From the time between frames to whole ticks."""

from game.engine.timing.ticks import TICKS_PER_SECOND

_LONGEST_FRAME = 0.1
"""After a longer stall the backlog is dropped: the player could not see it pass."""


class Ticker:
    def __init__(self) -> None:
        # Half a tick in hand keeps frames of nearly one tick from counting as none, then two.
        # The rest keeps rounding from deciding where frames add up to exactly one.
        self._owed = 0.5 + 1e-6

    def ticks(self, seconds: float, speed: float = 1) -> range:
        self._owed += min(seconds, _LONGEST_FRAME) * TICKS_PER_SECOND * speed
        whole = int(self._owed)
        self._owed -= whole
        return range(whole)
