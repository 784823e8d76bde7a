"""High scores, kept for each set-up by the hash of what affects play."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.engine.progress import Progress
from game.engine.ranking import BY_SURVIVAL, BY_TIME, ranking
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


def _rank(ranked_by: str, one: Record) -> tuple[float, ...]:
    if ranked_by == BY_TIME:
        return not one.won, 0 if one.won else -(one.height or one.rows), one.ticks
    if ranked_by == BY_SURVIVAL:
        return not one.won, -one.ticks, -one.points
    return not one.won, -(one.height or one.points), one.ticks


class Table(Model):
    name: str = ""
    by_time: bool = False
    by_survival: bool = False
    records: tuple[Record, ...] = ()

    def is_new_best(self, record: Record) -> bool:
        """Losing sooner with the same score is none."""
        if len(self.records) < 2 or self.records[0] != record:
            return False
        earlier = self.records[1]
        facts = [(one.points, one.height, one.rows) for one in (record, earlier)]
        return record.won or self.by_survival or facts[0] != facts[1]

    def ranked(self, by: str, *added: Record) -> "Table":
        records = tuple(sorted((*self.records, *added), key=partial(_rank, by))[:KEPT])
        return self.changed(by_time=by == BY_TIME, by_survival=by == BY_SURVIVAL, records=records)


def is_worth_keeping(game: Progress) -> bool:
    """If it is left before its end. A race has no result before its finish."""
    if not game.tally.pieces or ranking(game.whole) == BY_TIME:
        return False
    return game.whole.is_open_ended or game.tally.score > 0


class Scores(Model):
    version: Literal[1] = 1
    tables: dict[str, Table] = Field(default_factory=dict)
    solved: tuple[str, ...] = ()
    """The keys of the levels that have been won."""

    def with_solved(self, key: str) -> "Scores":
        return self if key in self.solved else self.changed(solved=(*self.solved, key))

    def with_record(self, key: str, name: str, ranked_by: str, record: Record) -> "Scores":
        others = {other: kept for other, kept in self.tables.items() if other != key}
        latest = self.tables.get(key, Table()).changed(name=name).ranked(ranked_by, record)
        return self.changed(tables={key: latest, **others})
