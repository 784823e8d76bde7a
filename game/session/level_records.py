"""The records and medals of one level against one opponent: the player's own, and friends'."""

from contextlib import suppress
from functools import partial

from game.engine.ranking import Attempt, ranking
from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.play.record_keys import play_key
from game.formats.problems import BadInputError
from game.replays.review import Review
from game.search.bot.registry import VERSUS_BOTS
from game.session.medals import MedalCase, campaign_case, medal_case
from game.storage.folder import Library
from game.storage.opponents import key_against, opponent_in, opponents_in_key, title_against
from game.storage.records.entries import enter_friend
from game.storage.records.record import Record, Table, as_friends
from game.storage.replay_files import ResultSave, replay_at

LONGEST_NAME = 30


class LevelRecords:
    def __init__(
        self,
        library: Library,
        doc: LevelDoc,
        level: Level,
        opponent: str = "",
        is_in_campaign: bool = False,
    ) -> None:
        self._case_of = campaign_case if is_in_campaign else medal_case
        self.library, self.doc, self.level = library, doc, level
        self.level_key = play_key(level)
        self.key = key_against(self.level_key, opponent)
        bots = [bot for bot in VERSUS_BOTS if bot in opponents_in_key(opponent)]
        self.medal_key = key_against(self.level_key, bots[-1]) if bots else self.key
        """A game against several bots earns the medals of one against the best of them."""
        self._title, self.ranked_by = title_against(doc.name, opponent), ranking(level)
        self._reviewed_best: Record | None = None
        self._best_game: Review | None = None

    @classmethod
    def of(cls, library: Library, review: Review) -> "LevelRecords":
        return cls(library, review.doc.level, review.level, opponent_in(review.doc))

    def record_of(self, attempt: Attempt, game: str = "") -> Record:
        return Record.of(
            attempt, game=game, key=self.key, name=self._title, ranked_by=self.ranked_by
        )

    @property
    def table(self) -> Table:
        return self.library.records.table(self.key, self.ranked_by)

    @property
    def friends(self) -> Table:
        """With the player's own best in its place."""
        return self.library.records.friends(self.key, self.ranked_by)

    @property
    def medals(self) -> MedalCase:
        return self._case_of(self.library, self.doc, self.level_key)

    @property
    def wins_and_losses(self) -> tuple[int, int]:
        return self.library.records.duels(self.key)

    def best(self, other_than: str | None = None) -> Record | None:
        """A resumed game may have a record from when it was left, which is no best to beat."""
        return next((one for one in self.table.records if one.game != other_than), None)

    def best_game(self, other_than: str | None = None) -> Review | None:
        """If its replay is still there. It may be yet to be played through."""
        if (best := self.best(other_than)) != self._reviewed_best:
            self._reviewed_best, self._best_game = best, None
            with suppress(OSError, BadInputError):
                folder = self.library.folder_for(ReplayDoc)
                if best and (doc := replay_at(folder, best, best.replay)):
                    self._best_game = Review(doc)
        return self._best_game

    def is_own(self, attempt: Attempt) -> bool:
        return self.library.records.own_with(self.key, attempt) is not None

    def enter_challenge(self, review: Review, content: bytes | None = None) -> None:
        """Puts a friend's challenge in the table, with the result that it gave here."""
        doc = review.doc
        if not doc.challenge or not review.is_verified or self.is_own(review.attempt):
            return
        record = as_friends(self.record_of(review.attempt), doc.author[:LONGEST_NAME])
        if not ((stored := self.library.records.of_game(record.game)) and stored.replay):
            save = ResultSave(self.library, partial(enter_friend, record=record), doc, content)
            self.library.pending.attempt(record.game, "challenge", save)
