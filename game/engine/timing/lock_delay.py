"""How long a piece may stay on the stack before it locks."""

LOCK_RESETS = 15
"""Stored games depend on it."""


class LockDelay:
    """For one piece. Moving or turning it restarts the wait, a limited number of times."""

    __slots__ = ("_lowest", "_resets", "_touched", "grounded", "spent", "waited")

    def __init__(self, row: int, grounded: bool) -> None:
        self._lowest = row
        self._resets = LOCK_RESETS
        self._touched = self.grounded = grounded
        self.waited = 0
        """Ticks on the ground since the last reset."""
        self.spent = False
        """It touched down with no resets left."""

    def moved(self, row: int, grounded: bool, by_player: bool) -> None:
        if row < self._lowest:
            self._lowest = row
            self._resets = LOCK_RESETS
            self.waited = 0
            self._touched = self.spent = False
        elif by_player and self._touched and self._resets:
            self._resets -= 1
            self.waited = 0
        if grounded:
            self._touched = True
            if not self.grounded and not self._resets:
                self.spent = True
        self.grounded = grounded


class UntilItFalls(LockDelay):
    """Only a new lowest row restarts the wait."""

    __slots__ = ()

    def moved(self, row: int, grounded: bool, by_player: bool) -> None:
        super().moved(row, grounded, by_player=False)


class NeverRestarted(LockDelay):
    __slots__ = ()

    def moved(self, row: int, grounded: bool, by_player: bool) -> None:
        self.grounded = grounded


LOCK_DELAYS = {"move": LockDelay, "fall": UntilItFalls, "none": NeverRestarted}
"""By what restarts them."""
