"""When a search stops for a moment, so that it can be interrupted."""

from collections.abc import Iterator
from itertools import cycle
from time import thread_time

from game.engine.rules.level import Level

POSITIONS_A_STEP = 256
_LONGEST_STEP = 0.2
"""Seconds of work. An ordinary step takes a tenth of that."""


def pauses_for(level: Level, positions: int = POSITIONS_A_STEP) -> Iterator[bool]:
    """Whether to pause, for each position. Counting them is the same on every machine. But one
    lock with reactions can take as long as many steps, so there the time is watched too."""
    by_count = cycle([False] * (positions - 1) + [True])
    return _watched(by_count) if any(part.rules.reactions for part in level.parts) else by_count


def _watched(by_count: Iterator[bool]) -> Iterator[bool]:
    due = thread_time() + _LONGEST_STEP
    for is_due in by_count:
        if is_due or thread_time() > due:
            yield True
            due = thread_time() + _LONGEST_STEP
        else:
            yield False
