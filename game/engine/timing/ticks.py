"""How long things take, in whole ticks. Stored games depend on every number here."""

from math import isqrt

from game.engine.rules.chain import Clear, Interlude, Step
from game.engine.rules.rules import Rules

TICKS_PER_SECOND = 60

ROW = 600_000
"""One row, in the units of `FALL_SPEEDS`."""

# Per tick at levels 1 to 20, from (0.8 - 0.007 * (L - 1)) ** (L - 1) seconds a row.
FALL_SPEEDS = (
    10_000, 12_610, 16_187, 21_154, 28_153, 38_167, 52_721, 74_220, 106_516, 155_881, 232_687,
    354_388, 550_863, 874_176, 1_416_708, 2_345_459, 3_968_122, 6_862_765, 12_137_294,
    21_958_828,
)  # fmt: skip

LIFTS = 32
"""Upward kicks for one piece. Without a limit, turning could keep it in the air for ever."""
HARD_DROP_GUARD = 4
"""Ticks after a piece locked by itself in which a hard drop counts as meant for that piece."""
HELD_ON_PURPOSE = 12
"""Ticks that a turn or hold key must stay down through a chain to count again. A quick player
takes nearly as long to let go of the last piece's key."""
INTERLUDE = 54
"""Ticks for which a stage's last board stays."""
_SHORTEST_LOCK_DELAY = 9


def ticks_from_ms(milliseconds: int) -> int:
    return (milliseconds * TICKS_PER_SECOND + 500) // 1000


def fall_speed(level: int) -> int:
    return FALL_SPEEDS[min(level, len(FALL_SPEEDS)) - 1] if level else 0


def lock_ticks(rules: Rules, level: int) -> int:
    """The lock delay, which loses a tick with each level past the last fall speed."""
    ticks = ticks_from_ms(rules.lock_delay)
    return max(ticks - max(0, level - len(FALL_SPEEDS)), min(ticks, _SHORTEST_LOCK_DELAY))


def step_ticks(step: Step, rules: Rules) -> int:
    if isinstance(step, Clear):
        return ticks_from_ms(rules.clear_delay)
    if isinstance(step, Interlude):
        return INTERLUDE
    # Falls accelerate, so their time grows with the root of the distance.
    return isqrt(28 * step.distance) + 1 if rules.clear_delay else 0
