"""When frames are due, and how much time each stands for."""

from math import ceil

from game.engine.timing.ticks import TICKS_PER_SECOND

_SLOWEST, _FASTEST = 24, 170
"""Frames a second. A faster display gets every second or third of its frames."""
_NEARLY = 0.005
"""A display of 59.94 Hz gets one tick in every frame, and a game a thousandth slower."""
_MOST_FOLLOWED = 0.01
"""Of a frame: how far a display may hold the beat back each time."""


def frame_rate(chosen: int, display: float, vsync: bool) -> float:
    """Either rate may be 0: none is chosen, or the display does not say."""
    own = display / ceil(display / _FASTEST) if display >= _SLOWEST else 0
    if chosen and own and (abs(chosen / own - 1) < _NEARLY or (vsync and chosen > display)):
        return own
    return chosen or own or TICKS_PER_SECOND


class Pacer:
    """Frames are due on a fixed beat, so that one late wake does not delay those after it."""

    def __init__(self, rate: float, now: float) -> None:
        self.due = now
        self.lag = 0.0
        """The seconds that have passed beyond those that the frames have counted as."""
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        self._period = 1 / rate
        whole = TICKS_PER_SECOND * max(1, round(rate / TICKS_PER_SECOND))
        self._counts_as = 1 / (whole if abs(rate / whole - 1) < _NEARLY else rate)

    def begin_frame(self, now: float) -> float:
        """The seconds since the last, in whole beats."""
        beats = 1 + max(0, int((now - self.due) / self._period))
        self.due += beats * self._period
        self.lag += beats * (self._period - self._counts_as)
        return beats * self._counts_as

    def follow_display(self, shown_at: float) -> None:
        """Under vsync, a display a little slower than it says must not cost a frame."""
        held_back = max(0, min(shown_at - self.due, self._period * _MOST_FOLLOWED))
        self.due += held_back
        self.lag += held_back
