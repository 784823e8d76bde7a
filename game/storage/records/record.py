"""A game's result, a level's table of results, and lifetime totals."""

from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from game.engine.ranking import BY_SCORE, Attempt
from game.formats import limits
from game.formats.model.base import Model
from game.replays.statistics import Moment
from game.storage.records.titles import title_of

Count = Annotated[int, Field(ge=-limits.COUNT, le=limits.COUNT)]


def _as_text(value: object) -> object:
    if not isinstance(value, int):
        return value
    return str(value) if value < 10**100 else hex(value)


class Record(Model):
    score: Annotated[str, Field(pattern=r"^([0-9]{1,100}|0x[0-9a-f]+)$"), BeforeValidator(_as_text)]
    """Text, because long chains outgrow the numbers that SQLite takes."""
    ticks: Count
    rows: Count
    longest_chain: Count
    won: bool
    day: str = ""
    replay: str = ""
    """The name of its file."""
    height: Annotated[float, Field(ge=0, le=1e9)] | None = None
    """The best of a tower."""
    pieces: Count | None = None
    """The first release did not keep them."""
    player: str | None = None
    """Of a friend's result."""
    game: str = ""
    """Tells its game from all others, however often that is left and resumed."""
    key: str = ""
    """Of its level, with the opponent."""
    name: str = ""
    ranked_by: str = BY_SCORE
    players: Count | None = None
    """Of an online round."""
    place: Count | None = None
    """In that round, unless it was broken off before the place was known."""
    is_draw: bool = False
    """It shares the first place of a match, online or not."""

    @classmethod
    def of(cls, attempt: Attempt, **fields: object) -> "Record":
        return cls.model_validate(attempt._asdict() | {"day": date.today().isoformat()} | fields)

    @property
    def title(self) -> str:
        return title_of(self.key, self.name)

    @property
    def is_a_win(self) -> bool:
        """In an online race, all who finish have `won`, but only against the level."""
        return not self.is_draw and (self.place == 1 if self.players else self.won)

    @property
    def points(self) -> int:
        return int(self.score, 16 if self.score.startswith("0x") else 10)

    @property
    def attempt(self) -> Attempt:
        pieces, chain = self.pieces or 0, self.longest_chain
        return Attempt(self.won, self.ticks, self.points, self.rows, pieces, chain, self.height)

    @property
    def result(self) -> tuple[object, ...]:
        """As plain values. Stored ids follow from them, so they must not change."""
        return self.won, self.ticks, self.score, self.rows, self.pieces, self.height


def game_id(*facts: object) -> str:
    """For a game that came without an id. The same facts give the same one."""
    return sha256(ascii(facts).encode()).hexdigest()[:20]


def as_friends(record: Record, player: str) -> Record:
    """A challenge that arrives again is the same game."""
    game = game_id(record.key, player.casefold(), *record.result)
    return record.changed(player=player, game=game)


class Table(NamedTuple):
    key: str
    name: str
    ranked_by: str
    records: Sequence[Record]
    """The best comes first."""

    @property
    def best(self) -> Record | None:
        return next(iter(self.records), None)


class Totals(Model):
    games: Count = 0
    """Those with a result. The rest counts games that were given up too."""
    wins: Count = 0
    ticks: Count = 0
    pieces: Count = 0
    rows: Count = 0
    keys: Count = 0
    spins: Count = 0
    all_clears: Count = 0

    @classmethod
    def of(cls, attempt: Attempt, moment: Moment) -> "Totals":
        return cls(
            ticks=attempt.ticks,
            pieces=attempt.pieces,
            rows=attempt.rows if attempt.height is None else 0,
            keys=moment.keys,
            spins=moment.spins,
            all_clears=moment.all_clears,
        )
