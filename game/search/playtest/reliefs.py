"""A level with one pressure taken off. If a tester does far better there, that was the cause."""

from collections.abc import Callable
from dataclasses import replace

from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction_set import ReactionSet
from game.engine.rules.speeds import SpeedRow
from game.engine.timing.ticks import FALL_SPEEDS
from game.search.playtest.findings import Cause
from game.search.playtest.trials import with_each_part

_GENTLE = (SpeedRow(1, FALL_SPEEDS[0], lock_delay=1000),)
"""The speed level still rises, since a goal may count it."""
_RARER = 1000


def _slow_fall(part: Level) -> Level:
    if not part.rules.start_level or part.rules.hovers:
        return part
    return replace(part, rules=replace(part.rules, speeds=_GENTLE))


def _no_timed_garbage(part: Level) -> Level:
    if not (part.garbage and part.garbage.every_seconds):
        return part
    return replace(part, garbage=part.garbage._replace(every_seconds=0))


def _rare_reactions(part: Level) -> Level:
    if not part.rules.reactions.go_by_clock:
        return part
    rare = (one._replace(every_ticks=one.every_ticks * _RARER) for one in part.rules.reactions)
    return replace(part, rules=replace(part.rules, reactions=ReactionSet(rare)))


CLOCKS: dict[Cause, Callable[[Level], Level]] = {
    Cause.FALLING: _slow_fall,
    Cause.GARBAGE: _no_timed_garbage,
    Cause.REACTION: _rare_reactions,
}


def clocks_in(level: Level) -> list[Cause]:
    return [
        cause
        for cause, relieve in CLOCKS.items()
        if any(relieve(part) is not part for part in level.parts)
    ]


def relieved_of(level: Level, *causes: Cause) -> Level:
    for cause in causes:
        level = with_each_part(level, CLOCKS[cause])
    return level


def without_limits(level: Level) -> Level:
    """Those of a stage that is won by lasting stay."""

    def change(part: Level) -> Level:
        is_needed = part.goals.is_open_ended and not part.stages
        return part if is_needed else replace(part, time_limit=None, piece_limit=None)

    return with_each_part(level, change)
