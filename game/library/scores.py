"""High scores, kept for each set-up by the hash of what affects play."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.engine.level import Level
from game.engine.progress import Progress
from game.formats.model.fields import Model

KEPT = 10


def _as_text(value: object) -> object:
    return hex(value) if isinstance(value, int) else value


class Record(Model):
    score: Annotated[str, Field(pattern=r"^([0-9]{1,100}|0x[0-9a-f]+)$"), BeforeValidator(_as_text)]
    """Text, because long chains outgrow the numbers that JSON readers take."""
    ticks: int
    rows: int
    longest_chain: int
    won: bool
    day: str = ""
    replay: str = ""
    height: Annotated[float, Field(ge=0, le=1e9)] | None = None
    """The best of a tower."""

    @classmethod
    def of(cls, game: Progress, ticks: int) -> "Record":
        score = game.tally.score
        return cls(
            score=str(score) if score < 10**100 else hex(score),
            ticks=ticks,
            rows=game.tally.rows,
            longest_chain=game.tally.longest_chain,
            won=bool(game.end and game.end.won),
            day=date.today().isoformat(),
        )

    @property
    def points(self) -> int:
        return int(self.score, 16 if self.score.startswith("0x") else 10)


class Table(Model):
    name: str = ""
    by_time: bool = False
    records: tuple[Record, ...] = ()


def is_race(level: Level) -> bool:
    """A number of clears at a speed that never rises is played for time, as is a
    tower's height."""
    goal = level.goal_in_play.traits
    if not level.mode_traits.has_grid:
        return goal.is_counted
    return goal.counts_clears and not level.rules.rows_per_level and level.queue is None


def is_worth_keeping(game: Progress) -> bool:
    """If it is left before its end. A race has no result before its finish."""
    if not game.tally.pieces or is_race(game.level):
        return False
    return game.level.goal_in_play.traits.is_open_ended or game.tally.score > 0


class Scores(Model):
    version: Literal[1] = 1
    tables: dict[str, Table] = Field(default_factory=dict)
    solved: tuple[str, ...] = ()
    """The keys of the levels that have been won."""

    def with_solved(self, key: str) -> "Scores":
        return self if key in self.solved else self.changed(solved=(*self.solved, key))

    def with_record(self, key: str, name: str, by_time: bool, record: Record) -> "Scores":
        def rank(one: Record) -> tuple[float, ...]:
            if by_time:
                return not one.won, 0 if one.won else -(one.height or one.rows), one.ticks
            return not one.won, -(one.height or one.points), one.ticks

        table = self.tables.get(key, Table())
        records = tuple(sorted((*table.records, record), key=rank)[:KEPT])
        others = {other: kept for other, kept in self.tables.items() if other != key}
        latest = table.changed(name=name, by_time=by_time, records=records)
        return self.changed(tables={key: latest, **others})
