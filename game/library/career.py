"""All of a player's games together: totals, history, bests, duels and friends' results."""

from typing import Literal

from pydantic import Field

from game.engine.ranking import MEASURES, Attempt
from game.formats import limits
from game.formats.model.fields import Model
from game.library.scores import Record, Table
from game.replays.statistics import Moment

HISTORY = 500


class Totals(Model):
    games: int = 0
    """Those with a result. The rest counts games that were given up too."""
    wins: int = 0
    ticks: int = 0
    pieces: int = 0
    rows: int = 0
    keys: int = 0
    spins: int = 0
    all_clears: int = 0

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

    def plus(self, other: "Totals", times: int = 1) -> "Totals":
        names = Totals.model_fields
        return self.changed(**{n: getattr(self, n) + times * getattr(other, n) for n in names})


class Played(Record):
    key: str
    name: str
    ranked_by: str


class Career(Model):
    version: Literal[1] = 1
    totals: Totals = Field(default_factory=Totals)
    history: tuple[Played, ...] = ()
    """The latest comes first."""
    bests: dict[str, dict[str, int]] = Field(default_factory=dict)
    """For each level's key, the best by each measure. Medals follow from them, so that they
    hold for whatever targets the level is given."""
    puzzle_medals: dict[str, int] = Field(default_factory=dict)
    duels: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """Wins and losses, for each level's key with its opponent."""
    friends: dict[str, Table] = Field(default_factory=dict)

    def with_totals(self, added: Totals) -> "Career":
        return self.changed(totals=self.totals.plus(added))

    def with_game(self, game: Played, replaced: Attempt | None = None) -> "Career":
        """`replaced` is how far the same game had come when it was left."""
        others = [one for one in self.history if one.key != game.key or one.attempt != replaced]
        counted = Totals(games=int(len(others) == len(self.history)), wins=int(game.won))
        bests = dict(self.bests.get(game.key, {}))
        for name, measure in MEASURES.items():
            if (value := measure.of(game.attempt)) is not None:
                bests[name] = min(measure.better(value, bests.get(name, value)), limits.COUNT)
        return self.with_totals(counted).changed(
            history=(game, *others)[:HISTORY], bests=self.bests | {game.key: bests}
        )

    def with_puzzle_medal(self, key: str, medal: int) -> "Career":
        best = max(medal, self.puzzle_medals.get(key, 0))
        return self.changed(puzzle_medals=self.puzzle_medals | {key: best})

    def with_duel(self, key: str, won: bool) -> "Career":
        wins, losses = self.duels.get(key, (0, 0))
        return self.changed(duels=self.duels | {key: (wins + won, losses + (not won))})

    def with_friend(self, key: str, name: str, ranked_by: str, record: Record) -> "Career":
        """Each friend who gave a name has one line, their best."""
        table = self.friends.get(key, Table()).changed(name=name).ranked(ranked_by, record)
        lines: dict[object, Record] = {}
        for one in table.records:
            lines.setdefault((one.player or "").casefold() or one.attempt, one)
        return self.changed(friends=self.friends | {key: table.changed(records=(*lines.values(),))})
