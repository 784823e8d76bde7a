"""The records of one level, and the entries that its games make."""

from contextlib import suppress
from typing import NamedTuple

from game.engine.ranking import Attempt, rank, ranking
from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.replays.review import Review
from game.storage.folder import Library
from game.storage.medals import MedalCase, medal_case
from game.storage.opponents import key_against, title_against
from game.storage.records.record import Record, Table
from game.storage.replay_files import replay_at


class Placing(NamedTuple):
    """A result, beside those before it."""

    record: Record
    best_before: Record | None = None
    new_medal: int = 0

    @property
    def is_new_best(self) -> bool:
        best, by = self.best_before, self.record.ranked_by
        return best is not None and rank(by, self.record.attempt) < rank(by, best.attempt)


class Bookkeeper:
    def __init__(self, library: Library, doc: LevelDoc, level: Level, opponent: str = "") -> None:
        self._library, self._doc = library, doc
        self.level_key = play_key(level)
        self.key = key_against(self.level_key, opponent)
        self._title, self.ranked_by = title_against(doc.name, opponent), ranking(level)
        self.game_in_play = ""
        """It may have a record from when it was left, which is no best to compare it with."""
        self._best: tuple[Record | None, Review | None] = None, None

    def record_of(self, attempt: Attempt, game: str = "") -> Record:
        return Record.of(
            attempt, game=game, key=self.key, name=self._title, ranked_by=self.ranked_by
        )

    @property
    def table(self) -> Table:
        return self._library.records.table(self.key, self.ranked_by)

    @property
    def best(self) -> Record | None:
        return next((one for one in self.table.records if one.game != self.game_in_play), None)

    @property
    def friends(self) -> Table:
        """With the player's own best in its place."""
        return self._library.records.friends(self.key, self.ranked_by)

    @property
    def medals(self) -> MedalCase:
        return medal_case(self._library, self._doc, self.level_key)

    @property
    def wins_and_losses(self) -> tuple[int, int]:
        return self._library.records.duels(self.key)

    def best_game(self) -> Review | None:
        """If its replay is still there. It may be yet to be played through."""
        if (best := self.best) != self._best[0]:
            self._best = best, None
            with suppress(OSError, BadInputError):
                folder = self._library.folder_for(ReplayDoc)
                if best and (doc := replay_at(folder, best, best.replay)):
                    self._best = best, Review(doc)
        return self._best[1]
