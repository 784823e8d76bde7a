"""How much garbage each kind of clear sends. Stored games depend on every number here."""

from typing import NamedTuple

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


ATTACKS: dict[str, AttackTable | None] = {
    "chain": None,
    "modern": AttackTable(
        clears=(0, 1, 2, 4),
        spins=(2, 4, 6),
        phases=(0, 2),
        combo=(0, 0, 1, 1, 2, 2, 3, 3, 4, 4),
        back_to_back=1,
        all_clear=10,
    ),
    "pairs": AttackTable(all_clear=30, points=70),
}
