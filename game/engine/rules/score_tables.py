"""The points for each kind of clear. Stored games depend on every number here."""

from typing import NamedTuple

from game.engine.pieces.spins import MINI

Series = tuple[int, ...]


def term(series: Series, index: int) -> int:
    """Past its end a series goes on by its last step, so any shape and chain has a value."""
    beyond = index - len(series) + 1
    if not series or beyond <= 0:
        return series[index] if series else 0
    step = series[-1] - series[-2] if len(series) > 1 else 0
    return max(0, series[-1] + beyond * step)


class ScoreTable(NamedTuple):
    clears: Series = ()
    """For one clear in a phase, two, and so on."""
    spins: Series = ()
    """In place of `clears` in a spin's first phase, from no clear up."""
    phases: Series = ()
    """What those are multiplied by in each phase."""
    combo: Series = ()
    back_to_back: int = 0
    """Percent more."""
    all_clear: int = 0
    cell: int = 0
    """For each matched cell, times the sum of the three bonuses."""
    phase_bonus: Series = ()
    color_bonus: Series = ()
    group_bonus: Series = ()
    """For a group of one cell, two, and so on."""
    cracked: int = 0
    """Like `cell`, for each tough cell that becomes an ordinary one."""
    shattered: int = 0
    """And for each that is removed at one go."""
    times_level: bool = False
    soft_drop: int = 0
    hard_drop: int = 0
    minis: Series = ()
    """As `spins`, for a mini. Without it, a mini is paid by `clears`."""
    holds_all_clear: bool = False
    """An all-clear's points are paid with the next chain, and send no attack."""

    def for_spin(self, spin: int) -> Series:
        return self.minis if spin == MINI else self.spins if spin else ()

    @property
    def pays_for_cells(self) -> bool:
        return bool(self.cell or self.cracked or self.shattered)

    @property
    def pays_for_drops(self) -> bool:
        return bool(self.soft_drop or self.hard_drop)


PAIRS_POINTS = ScoreTable(
    cell=10,
    phase_bonus=(0, 8, 16, 32, 64),
    color_bonus=(0, 3, 6, 12, 24),
    group_bonus=(0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10, 10),
)
_MODERN = ScoreTable(
    clears=(100, 300, 500, 800),
    spins=(400, 800, 1200, 1600),
    phases=(1, 2),
    combo=(0, 50),
    back_to_back=50,
    all_clear=2000,
    times_level=True,
    soft_drop=1,
    hard_drop=2,
)
# `chain` is a formula, which no table can hold.
SCORINGS: dict[str, ScoreTable | None] = {
    "chain": None,
    "modern": _MODERN,
    "modern-2": _MODERN._replace(minis=(100, 200, 400)),
    "retro": ScoreTable(clears=(40, 100, 300, 1200), times_level=True),
    "pairs": PAIRS_POINTS,
    "pairs-2": PAIRS_POINTS._replace(all_clear=2100, holds_all_clear=True),
}
