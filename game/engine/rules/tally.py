"""A game's running totals."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.slots import from_fields

Amount = int | frozenset[int] | frozenset[str]
"""What one goal has counted."""

TICKS_PER_SECOND = 60
_FEAT = 4
"""Clears in one phase that count as much as a spin does for back-to-back."""


class Start(NamedTuple):
    pieces: int = 0
    ticks: int = 0


class Clock(NamedTuple):
    """For the rules that go by pieces or time. It stays as it is in a level without them."""

    ticks: int = 0
    """When the coming lock happens; below, when the last one did."""
    last_ticks: int = 0
    speed_from: Start = Start()
    """The last stage that changed the speed's rules."""
    beat_from: Start = Start()
    """The last stage that laid a board. A `turn` reaction's count begins there."""


class Tally(NamedTuple):
    pieces: int = 0
    rows: int = 0
    """Clears of any kind; in a tower, the greatest height."""
    score: int = 0
    longest_chain: int = 0
    spins: int = 0
    combo: int = 0
    """Locks in a row, up to the last, that each cleared something."""
    streak: int = 0
    """Clearing locks in a row that were spins or made four clears. From 2 it is back-to-back."""
    earlier_rows: int = 0
    """Those made before the last stage that changed the speed's rules."""
    held_points: int = 0
    """An all-clear's, which the next lock that clears is paid."""
    clock: Clock = Clock()
    failing: tuple[Amount, ...] = ()
    """The progress of each condition that loses."""
    progress: tuple[Amount, ...] = ()
    """Of each goal."""

    def after(self, clears: Sequence[int], is_spin: bool = False) -> "Tally":
        """With one more piece, which made so many clears in each phase. It takes every field
        apart, so it fails at once if it is not told of a new one."""
        pieces, rows, score, chain, spins, combo, streak, earlier, held, clock, fails, goals = self
        if clears:
            rows, chain, combo = rows + sum(clears), max(chain, len(clears)), combo + 1
            streak = streak + 1 if is_spin or clears[0] >= _FEAT else 0
        else:
            combo = 0
        pieces, spins = pieces + 1, spins + is_spin
        return from_fields(
            Tally,
            (pieces, rows, score, chain, spins, combo, streak, earlier, held, clock, fails, goals),
        )

    def after_quiet(self) -> "Tally":
        """As `after` for the commonest lock, which clears and spins nothing."""
        pieces, rows, score, chain, spins, _, streak, earlier, held, clock, fails, goals = self
        return from_fields(
            Tally,
            (pieces + 1, rows, score, chain, spins, 0, streak, earlier, held, clock, fails, goals),
        )

    def plus(self, points: int) -> "Tally":
        return from_fields(Tally, self[:2] + (self[2] + points,) + self[3:])  # noqa: RUF005

    def with_progress(self, progress: tuple[Amount, ...]) -> "Tally":
        return from_fields(Tally, self[:-1] + (progress,))  # noqa: RUF005


NOTHING_YET = Tally()
