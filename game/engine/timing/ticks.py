"""How long things take, in whole ticks. Stored games depend on every number here."""

from itertools import accumulate, pairwise
from math import isqrt
from typing import NamedTuple

from game.engine.rules.reactions.reaction import REST
from game.engine.rules.rules import Rules
from game.engine.rules.speeds import ROW as ROW
from game.engine.rules.steps import Chain, Clear, Fall, Interlude, Reacted, Step
from game.engine.rules.tally import TICKS_PER_SECOND as TICKS_PER_SECOND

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
LOCKING_SOFT_DROP = ROW // 2
"""Where Down locks a piece. The player's own, faster soft drop would be a hard drop there."""
HELD_ON_PURPOSE = 12
"""Ticks that a turn or hold key must stay down to count again after a chain or an entry delay. A
quick player takes nearly as long to let go of the last piece's key."""
INTERLUDE = 54
"""Ticks for which a stage's last board stays."""
_SHORTEST_LOCK_DELAY = 9
_LONGEST_CHAIN, _LONGEST_RESTLESS = 15 * TICKS_PER_SECOND, 2 * TICKS_PER_SECOND


def ticks_from_ms(milliseconds: int) -> int:
    return (milliseconds * TICKS_PER_SECOND + 500) // 1000


class Pace(NamedTuple):
    """All that a speed level decides."""

    fall: int
    """For each tick, in parts of a `ROW`."""
    lock_ticks: int
    entry_ticks: int
    clear_delay: int
    """In milliseconds."""


def pace_at(rules: Rules, level: int) -> Pace:
    """Where the level's table gives no lock delay, a tick comes off it with each level past the
    last usual speed."""
    lock = ticks_from_ms(rules.lock_delay)
    lock = max(lock - max(0, level - len(FALL_SPEEDS)), min(lock, _SHORTEST_LOCK_DELAY))
    fall, entry, clear = FALL_SPEEDS[min(level, len(FALL_SPEEDS)) - 1], 0, rules.clear_delay
    for row in rules.speeds:
        if row.level <= max(1, level):
            fall = fall if row.fall is None else row.fall
            lock = lock if row.lock_delay is None else ticks_from_ms(row.lock_delay)
            entry = entry if row.entry_delay is None else ticks_from_ms(row.entry_delay)
            clear = clear if row.clear_delay is None else row.clear_delay
    return Pace(fall if level else 0, lock, entry, clear)


def step_ticks(step: Step, clear_delay: int) -> int:
    if isinstance(step, Clear):
        return ticks_from_ms(clear_delay)
    if isinstance(step, Fall):
        # Falls accelerate, so their time grows with the root of the distance.
        return isqrt(28 * step.distance) + 1 if clear_delay else 0
    if isinstance(step, Reacted):
        return ticks_from_ms(clear_delay) // 2 if step.altered else 0
    return INTERLUDE if isinstance(step, Interlude) else 0


def _only_flows(step: Reacted, rules: Rules) -> bool:
    """Whether cells only move, as sand does, which takes many passes."""
    is_silent = not any(rules.reactions[one.reaction].say for one in step.firings)
    moves = step.altered and not step.altered & step.board.filled & step.after.filled
    return bool(moves and is_silent and not step.points and step.when == REST)


def chain_ticks(chain: Chain, rules: Rules, clear_delay: int) -> list[int]:
    """For each step. With reactions, a chain that would take too long is shown faster."""
    lengths, flows = [], False
    for step in chain.steps:
        length = step_ticks(step, clear_delay)
        flows = _only_flows(step, rules) if isinstance(step, Reacted) else flows
        flows = flows and not isinstance(step, Clear)
        if flows:
            length = min(length, step.distance // 3 if isinstance(step, Fall) else 1)
        lengths.append(length)
    most, whole = _LONGEST_RESTLESS if chain.is_restless else _LONGEST_CHAIN, sum(lengths)
    if whole <= most or not chain.reacted:
        return lengths
    ends = [0, *(end * most // whole for end in accumulate(lengths))]
    return [end - start for start, end in pairwise(ends)]
