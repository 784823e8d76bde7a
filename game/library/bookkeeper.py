"""Entering the games of one level in the scores and the career."""

from contextlib import suppress
from typing import NamedTuple

from game.engine.level import Level
from game.engine.ranking import Attempt, ranking
from game.formats.model.level import LevelDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.library.career import Career, Played, Totals
from game.library.folder import Library
from game.library.medals import MedalCase, medal_case
from game.library.opponents import key_against, title_against
from game.library.results import replay_of
from game.library.scores import Record, Scores, Table
from game.replays.review import Review
from game.replays.statistics import Moment


class Placing(NamedTuple):
    """A result, beside those before it."""

    record: Record
    best_before: Record | None = None
    is_new_best: bool = False
    new_medal: int = 0


class Bookkeeper:
    def __init__(self, library: Library, doc: LevelDoc, level: Level, opponent: str = "") -> None:
        self._library, self._doc, self._level = library, doc, level
        self._level_key = play_key(level)
        self.key = key_against(self._level_key, opponent)
        self._title, self.ranked_by = title_against(doc.name, opponent), ranking(level)
        # Read now, so that the end of a game does not wait for them.
        self._scores, self._career = library.scores, library.career
        self._best: tuple[Record | None, Review | None] = None, None
        self.begin()

    def begin(self, resumed: Review | None = None) -> None:
        """What a resumed game had achieved was entered when it was left."""
        self._entered = resumed.attempt if resumed else None
        self._counted = Totals.of(resumed.attempt, resumed.totals) if resumed else Totals()

    @property
    def table(self) -> Table:
        table = self._scores.value.tables.get(self.key, Table())
        return table if table.ranked_by == self.ranked_by else table.ranked(self.ranked_by)

    @property
    def best(self) -> Record | None:
        return next(iter(self.table.without(self._entered).records), None)

    @property
    def friends(self) -> Table:
        return self._career.value.friends.get(self.key, Table())

    @property
    def medals(self) -> MedalCase:
        return medal_case(self._library, self._doc, self._level_key)

    @property
    def wins_and_losses(self) -> tuple[int, int]:
        return self._career.value.duels.get(self.key, (0, 0))

    def best_game(self) -> Review | None:
        """If its replay is still there. It may be yet to be played through."""
        if (best := self.best) != self._best[0]:
            self._best = best, None
            with suppress(OSError, BadInputError):
                if best and best.replay and (doc := replay_of(self._library, best)):
                    review = Review(doc)
                    self._best = best, review if play_key(review.level) == self._level_key else None
        return self._best[1]

    def count(self, attempt: Attempt, moment: Moment) -> None:
        """Towards the totals, with or without a result. The file waits for `save` or `enter`."""
        totals = Totals.of(attempt, moment)
        added, self._counted = totals.plus(self._counted, -1), totals
        if attempt.pieces:
            self._career.change(lambda career: career.with_totals(added))

    def save(self) -> None:
        self._career.save()

    def enter(self, record: Record, puzzle_medal: int = 0) -> Placing:
        key, replaced, best, medal = self.key, self._entered, self.best, self.medals.earned
        played = Played(**record.__dict__, key=key, name=self._title, ranked_by=self.ranked_by)

        def in_scores(scores: Scores) -> Scores:
            scores = scores.with_record(key, self._title, self.ranked_by, record, replaced)
            return scores.with_solved(key).with_solved(self._level_key) if record.won else scores

        def in_career(career: Career) -> Career:
            career = career.with_game(played, replaced)
            return career.with_puzzle_medal(key, puzzle_medal) if puzzle_medal else career

        self._scores.update(in_scores)
        self._career.update(in_career)
        self._entered, earned = None, self.medals.earned
        return Placing(record, best, self.table.is_new_best(record), earned * (earned > medal))

    def enter_duel(self, won: bool) -> None:
        self._career.update(lambda career: career.with_duel(self.key, won))
