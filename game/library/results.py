"""Keeping a game: one's own, a friend's, or one that is to be resumed."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.engine.ranking import Attempt, ranking
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.library.folder import Library, document_bytes, open_document
from game.library.opponents import key_against, opponent_in, title_against
from game.library.scores import Record, Table
from game.library.versioned import FileVersion, write_file
from game.replays.review import Review

LONGEST_NAME = 30


def keep_replay(library: Library, replay: ReplayDoc, content: bytes | None = None) -> str:
    """Gives its file's name."""
    stem = f"{datetime.now():%Y-%m-%d %H-%M-%S} {replay.name} {replay.author}"
    return library.keep(replay, stem, content).name


def _replay_at(path: Path) -> ReplayDoc:
    doc = open_document(path).document
    if not isinstance(doc, ReplayDoc):
        raise BadInputError("it is not a replay", str(path))
    return doc


def replay_of(library: Library, record: Record) -> ReplayDoc:
    """Raises `BadInputError`."""
    return _replay_at(library.folder_for(ReplayDoc) / Path(record.replay).name)


def key_of(review: Review) -> str:
    return key_against(play_key(review.level), opponent_in(review.doc))


def is_own(library: Library, key: str, attempt: Attempt) -> bool:
    table = library.scores.value.tables.get(key, Table())
    history = (one for one in library.career.value.history if one.key == key)
    return any(one.attempt == attempt for one in (*table.records, *history))


def receive(library: Library, review: Review, content: bytes | None = None) -> None:
    """Puts a friend's challenge in its level's table, with the result that it gave here."""
    doc, key = review.doc, key_of(review)
    if not doc.challenge or review.false_claims or is_own(library, key, review.attempt):
        return
    record = Record.of(review.attempt).changed(player=doc.author[:LONGEST_NAME])
    about = key, title_against(doc.level.name, opponent_in(doc)), ranking(review.level)
    before = library.career.value
    if before.with_friend(*about, record).friends[key] != before.friends.get(key):
        with suppress(OSError, BadInputError):  # Its line then has nothing to watch.
            record = record.changed(replay=keep_replay(library, doc, content))
        library.career.update(lambda career: career.with_friend(*about, record))


class Unfinished:
    """The games that were left to be resumed: replays, one for each key."""

    def __init__(self, library: Library) -> None:
        self._folder = library.root / "unfinished"

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def keep(self, key: str, replay: ReplayDoc) -> None:
        write_file(FileVersion.now(self._path(key)), document_bytes(replay))

    def has(self, key: str) -> bool:
        return os.path.isfile(self._path(key))  # noqa: PTH113

    def game(self, key: str) -> ReplayDoc | None:
        """Raises `BadInputError` if there is one that cannot be read."""
        return _replay_at(self._path(key)) if self.has(key) else None

    def paths(self) -> list[Path]:
        """The latest comes first."""
        try:
            return sorted(self._folder.glob("*.json"), key=os.path.getmtime, reverse=True)
        except OSError:
            return []

    def latest(self) -> ReplayDoc | None:
        for path in self.paths():
            with suppress(OSError, BadInputError):
                return _replay_at(path)
        return None

    def set_aside(self, key: str) -> None:
        """One that cannot be read."""
        with suppress(OSError):
            self._path(key).replace(self._path(key).with_suffix(".damaged"))

    def forget(self, key: str) -> None:
        with suppress(OSError):
            self._path(key).unlink()
