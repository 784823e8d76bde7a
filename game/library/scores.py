"""High scores, kept for each set-up by the hash of what affects play."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.engine.progress import Progress
from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, Attempt, rank, ranking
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
    pieces: int | None = None
    """The first release did not keep them."""
    player: str | None = None
    """Of a friend's result."""

    @classmethod
    def of(cls, attempt: Attempt) -> "Record":
        score = attempt.score
        text = str(score) if score < 10**100 else hex(score)
        return cls(**attempt._asdict() | {"score": text}, day=date.today().isoformat())

    @property
    def points(self) -> int:
        return int(self.score, 16 if self.score.startswith("0x") else 10)

    @property
    def attempt(self) -> Attempt:
        pieces, chain = self.pieces or 0, self.longest_chain
        return Attempt(self.won, self.ticks, self.points, self.rows, pieces, chain, self.height)


class Table(Model):
    name: str = ""
    by_time: bool = False
    by_survival: bool = False
    by_pieces: bool = False
    records: tuple[Record, ...] = ()

    @property
    def ranked_by(self) -> str:
        flags = {BY_TIME: self.by_time, BY_SURVIVAL: self.by_survival, BY_PIECES: self.by_pieces}
        return next(filter(flags.get, flags), BY_SCORE)

    def is_new_best(self, record: Record) -> bool:
        return len(self.records) > 1 and self.records[0] == record != self.records[1]

    def ranked(self, by: str, *added: Record) -> "Table":
        records = sorted((*self.records, *added), key=lambda one: rank(by, one.attempt))
        flags = {f"by_{name}": by == name for name in (BY_TIME, BY_SURVIVAL, BY_PIECES)}
        return self.changed(**flags, records=tuple(records[:KEPT]))

    def without(self, attempt: Attempt | None) -> "Table":
        return self.changed(records=tuple(one for one in self.records if one.attempt != attempt))


def is_worth_keeping(game: Progress) -> bool:
    """If it is left before its end. A race has no result before its finish."""
    if not game.tally.pieces or ranking(game.whole) == BY_TIME:
        return False
    is_endless = game.whole.is_open_ended and not game.whole.time_limit
    return is_endless or game.tally.score > 0


class Scores(Model):
    version: Literal[1] = 1
    tables: dict[str, Table] = Field(default_factory=dict)
    solved: tuple[str, ...] = ()
    """The keys of the levels that have been won."""

    def with_solved(self, key: str) -> "Scores":
        return self if key in self.solved else self.changed(solved=(*self.solved, key))

    def with_record(
        self, key: str, name: str, ranked_by: str, record: Record, replaced: Attempt | None = None
    ) -> "Scores":
        """`replaced` is how far the same game had come when it was left."""
        others = {other: kept for other, kept in self.tables.items() if other != key}
        table = self.tables.get(key, Table()).without(replaced).changed(name=name)
        return self.changed(tables={key: table.ranked(ranked_by, record), **others})
