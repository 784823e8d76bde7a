"""How much garbage each kind of clear sends. Stored games depend on every number here."""

from typing import NamedTuple

from game.engine.pieces.spins import MINI
from game.engine.rules.score_tables import Series


class AttackTable(NamedTuple):
    clears: Series = ()
    spins: Series = ()
    """From one clear up: a spin that clears nothing sends nothing."""
    phases: Series = ()
    """Added in each phase."""
    combo: Series = ()
    back_to_back: int = 0
    all_clear: int = 0
    points: int = 0
    """One more is sent for so many points of the chain."""
    minis: Series = ()
    """As `spins`, for a mini. Without it, a mini sends by `clears`."""
    carries_points: bool = False
    """The points that were too few for one more count towards the next lock."""
    holds_all_clear: bool = False
    """An all-clear's bonus goes with the next chain."""
    most_at_once: int = 0
    """How much lands after one lock; 0 is the usual."""
    growth: int = 0
    """Percent more for each minute after the first `growth_after` seconds."""
    growth_after: int = 0

    def for_spin(self, spin: int) -> Series:
        return self.minis if spin == MINI else self.spins if spin else ()


_MODERN = AttackTable(
    clears=(0, 1, 2, 4),
    spins=(2, 4, 6),
    phases=(0, 2),
    combo=(0, 0, 1, 1, 2, 2, 3, 3, 4, 4),
    back_to_back=1,
    all_clear=10,
)
_PAIRS = AttackTable(all_clear=30, points=70)
ATTACKS: dict[str, AttackTable | None] = {
    "chain": None,
    "modern": _MODERN,
    "modern-2": _MODERN._replace(minis=(0, 1)),
    "pairs": _PAIRS,
    "pairs-2": _PAIRS._replace(
        carries_points=True, holds_all_clear=True, most_at_once=30, growth=400, growth_after=96
    ),
}
