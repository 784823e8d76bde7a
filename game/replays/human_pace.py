"""Whether a recording's keys come faster than any hand presses them.

The best players place about 7 pieces a second over a sprint and 12 in a burst. Where a piece
needs no steering, drumming on the drop key is faster still, so the limit is on that key alone.
Pieces that lock by themselves cost no press, and are not counted.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine.inputs import Action, TimedInput
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import decimal, trn


class RateLimit(NamedTuple):
    a_second: int
    burst: int
    """So many more pass in any stretch: a stalled frame logs all its keys in one tick."""


HARD_DROPS = RateLimit(25, 40)
KEY_PRESSES = RateLimit(120, 400)
SPARE_DROPS = 10
"""Over a whole game, where a burst would be most of a short race."""


def _too_many(limit: RateLimit, count: int, ticks: int) -> str:
    seconds = decimal(max(1, ticks) / TICKS_PER_SECOND, ",.2f")
    if limit is HARD_DROPS:
        return trn(
            "{count} hard drop in {seconds} s is a pace that no hand reaches (the bar is "
            "{most} a second)",
            "{count} hard drops in {seconds} s is a pace that no hand reaches (the bar is "
            "{most} a second)",
            count,
            seconds=seconds,
            most=limit.a_second,
        )
    return trn(
        "{count} key press in {seconds} s is a pace that no hand reaches (the bar is "
        "{most} a second)",
        "{count} key presses in {seconds} s is a pace that no hand reaches (the bar is "
        "{most} a second)",
        count,
        seconds=seconds,
        most=limit.a_second,
    )


def _over_any_stretch(limit: RateLimit, ticks: Sequence[int]) -> str:
    """Names the stretch that is furthest over the limit."""
    start, worst = 0, (limit.burst * TICKS_PER_SECOND, 0, 0)
    for end, tick in enumerate(ticks):
        excess = (end - start + 1) * TICKS_PER_SECOND - (tick - ticks[start]) * limit.a_second
        if excess < TICKS_PER_SECOND:
            start = end
        elif excess > worst[0]:
            worst = excess, end - start + 1, tick - ticks[start]
    return _too_many(limit, *worst[1:]) if worst[1] else ""


def _over_the_game(drops: Iterable[int], countdown: int, clock: int) -> str:
    count = sum(tick >= countdown for tick in drops)
    is_over = (count - SPARE_DROPS) * TICKS_PER_SECOND > clock * HARD_DROPS.a_second
    return _too_many(HARD_DROPS, count, clock) if is_over else ""


def why_too_fast(
    level: Level, log: Iterable[TimedInput], countdown: int, clock: int, has_undo: bool
) -> str:
    """Empty if a person could have played it. `clock` is the ticks of play."""
    presses, drops = [], []
    for tick, (action, pressed) in log:
        if pressed:
            presses.append(tick)
            if action is Action.DROP:
                drops.append(tick)
    # The mouse taps a key for each cell or slot that it passes.
    has_mouse = any(part.rules.hovers or part.rules.tray for part in level.parts)
    return (
        _over_any_stretch(HARD_DROPS, drops)
        # An undo takes the clock back too, so the time spent on a puzzle is not in its log.
        or ("" if has_undo else _over_the_game(drops, countdown, clock))
        or ("" if has_mouse else _over_any_stretch(KEY_PRESSES, presses))
    )
