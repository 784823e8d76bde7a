"""What a game achieved, and what a level's records and medals go by."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.rules.level import Level
from game.engine.rules.lock import End
from game.engine.rules.tally import TICKS_PER_SECOND, Tally

BY_SCORE, BY_TIME, BY_SURVIVAL = "score", "time", "survival"
BY_PIECES, BY_ROWS = "pieces", "rows"


class Attempt(NamedTuple):
    won: bool
    ticks: int
    score: int
    rows: int
    pieces: int
    longest_chain: int = 0
    height: float | None = None
    """The best of a tower."""

    @classmethod
    def of(cls, tally: Tally, end: End | None, clock: int) -> "Attempt":
        won = bool(end and end.won)
        return cls(won, clock, tally.score, tally.rows, tally.pieces, tally.longest_chain)


class Measure(NamedTuple):
    field: str
    """Of an attempt."""
    is_cost: bool = False
    """Less is better, and only a win counts."""
    unit: int = 1
    """How much of the field makes one of a target."""

    def of(self, attempt: Attempt) -> int | None:
        return getattr(attempt, self.field) if attempt.won or not self.is_cost else None

    @property
    def better(self) -> Callable[..., int]:
        return min if self.is_cost else max

    def meets(self, value: int, target: int) -> bool:
        return self.better(value, target * self.unit) == value


MEASURES = {
    BY_SCORE: Measure("score"),
    BY_TIME: Measure("ticks", is_cost=True, unit=TICKS_PER_SECOND),
    BY_SURVIVAL: Measure("ticks", unit=TICKS_PER_SECOND),
    BY_PIECES: Measure("pieces", is_cost=True),
    BY_ROWS: Measure("rows"),
    "chain": Measure("longest_chain"),
}


def ranking(level: Level) -> str:
    """Unless the level says otherwise, a number of clears at a speed that never rises is played
    for time, as are digging and a tower's height."""
    if level.rank or level.stages:
        return level.rank or BY_SCORE
    goal = level.goals_in_play[0].traits
    if not level.mode_traits.has_grid:
        return BY_TIME if goal.is_counted else BY_SCORE
    is_race = goal.counts_garbage or (goal.counts_clears and not any(level.rules.steps_of_speed))
    if level.queue is None:
        return BY_TIME if is_race else BY_SCORE
    is_to_solve = level.mode_traits.is_provable and not level.is_open_ended
    return BY_PIECES if is_to_solve else BY_SCORE


def rank(ranked_by: str, one: Attempt) -> tuple[float, ...]:
    """The better attempt sorts first. Losing sooner is no merit."""
    if ranked_by == BY_TIME:
        return not one.won, 0 if one.won else -(one.height or one.rows), one.ticks * one.won
    if ranked_by == BY_PIECES:
        return not one.won, one.pieces * one.won, one.ticks * one.won
    if ranked_by == BY_SURVIVAL:
        return not one.won, -one.ticks, -one.score
    return not one.won, -(one.height or one.score), one.ticks * one.won
