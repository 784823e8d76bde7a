"""A designer's own table of speeds."""

from typing import NamedTuple

ROW = 600_000
"""One row, in the units of a fall for each tick."""
INSTANT = 200 * ROW
"""A fall that leaves a piece on the stack at every moment."""


class SpeedRow(NamedTuple):
    """What it gives holds from its level up, until a later row gives that again."""

    level: int
    fall: int | None = None
    lock_delay: int | None = None
    """In milliseconds, like the other delays."""
    entry_delay: int | None = None
    clear_delay: int | None = None
