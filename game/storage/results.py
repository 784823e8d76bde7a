"""Saving a result with its replay: one's own, or a friend's."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from game.engine.ranking import Attempt, ranking
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.replays.review import Review
from game.storage.files import explain
from game.storage.folder import Library
from game.storage.opponents import key_against, opponent_in, title_against
from game.storage.records.entries import enter_friend
from game.storage.records.record import Record, as_friends
from game.storage.replay_files import keep_replay

LONGEST_NAME = 30


class ResultSave:
    """It can be called until it succeeds, and leaves one replay and one record."""

    def __init__(
        self,
        library: Library,
        enter: Callable[[Connection, str], object] | None,
        replay: ReplayDoc | None,
        content: bytes | None = None,
    ) -> None:
        """`enter` is given the name of the replay's file, which is empty while there is none."""
        self._library, self._enter, self._replay, self._content = library, enter, replay, content
        self.replay_file = ""

    def __call__(self) -> None:
        """Raises `OSError`, once it has saved what it can."""
        try:
            if self._replay and not self.replay_file:
                self.replay_file = keep_replay(self._library, self._replay, self._content)
        except BadInputError as error:
            self._replay = None
            self._library.tell(f"The game cannot be saved as a replay: {explain(error)}.")
        finally:
            if enter := self._enter:
                self._library.records.database.write(lambda db: enter(db, self.replay_file))


def key_of(review: Review) -> str:
    return key_against(play_key(review.level), opponent_in(review.doc))


def is_own(library: Library, key: str, attempt: Attempt) -> bool:
    return library.records.own_with(key, attempt) is not None


def _enter(record: Record, db: Connection, replay: str) -> None:
    enter_friend(db, record.changed(replay=replay))


def receive(library: Library, review: Review, content: bytes | None = None) -> None:
    """Puts a friend's challenge in its level's table, with the result that it gave here."""
    doc, key = review.doc, key_of(review)
    if not doc.challenge or not review.is_verified or is_own(library, key, review.attempt):
        return
    name, ranked_by = title_against(doc.level.name, opponent_in(doc)), ranking(review.level)
    record = Record.of(review.attempt, key=key, name=name, ranked_by=ranked_by)
    record = as_friends(record, doc.author[:LONGEST_NAME])
    if not ((stored := library.records.of_game(record.game)) and stored.replay):
        save = ResultSave(library, partial(_enter, record), doc, content)
        library.pending.attempt(record.game, "Your friend's result", save)
