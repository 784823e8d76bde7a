"""The times and rates that both sides of a room go by."""

from game.engine.timing.ticks import TICKS_PER_SECOND

COUNTDOWN = 3 * TICKS_PER_SECOND
LEAD = 13 * TICKS_PER_SECOND // 4
"""The ticks that a player may play beyond their last echo: 3 s, and the two sides' beats."""
BEAT, IDLE_BEAT = 0.045, 0.5
"""The least seconds between messages in a round, and outside one. The first is three frames."""
EXCERPT_TICKS = 300
"""The most in one message."""
AWAY_AFTER, GONE_AFTER = 3.0, 30.0
"""Seconds of silence."""
MESSAGES_A_POLL = 100
_LONGEST_STEP = 0.5


class WakingClock:
    """Leaves out the time for which this program stood still, when no peer could be heard."""

    def __init__(self) -> None:
        self._first: float | None = None
        self.now = self.seconds = 0.0
        """The real time, and that for which the program has run."""

    def set(self, now: float) -> None:
        if self._first is None:
            self._first = self.now = now
        self.seconds += min(now - self.now, _LONGEST_STEP)
        self.now = now

    @property
    def milliseconds(self) -> int:
        """Real ones, from 1."""
        return 1 + int(1000 * (self.now - (self._first or 0)))

    @property
    def missed(self) -> float:
        return self.now - (self._first or 0) - self.seconds


class Allowance:
    """So much for each unit of time, of which up to `burst` can be saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, float("-inf")

    def spend(self, amount: float, now: float) -> bool:
        """False if that is too much."""
        saved, self._at = (now - self._at) * self._rate, now
        self._left = min(self._burst, self._left + saved) - amount
        return self._left >= 0
