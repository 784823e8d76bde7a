"""The replays that records name: saving the two together, and finding one that was renamed."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.formats.sources import file_bytes
from game.language import tr
from game.storage.files import explain, own_json
from game.storage.folder import Library, open_document
from game.storage.opponents import opponent_in, record_key
from game.storage.records.record import Record


def _is_replay_of(record: Record, doc: ReplayDoc) -> bool:
    """A name that has become free may since have been given to another game."""
    claim = doc.claim
    return (
        (claim.won, claim.score) == (record.won, record.points)
        and record.pieces in (None, claim.pieces)
        and abs(claim.ticks - record.ticks) <= 1  # A game that was left has begun another.
        and record_key(doc.level, opponent_in(doc)) == record.key
    )


def replay_at(folder: Path, record: Record, name: str) -> ReplayDoc | None:
    """None if that file is not the record's. Raises `BadInputError` if it cannot be read."""
    path = folder / Path(name).name
    doc = open_document(path).document if os.path.isfile(path) else None  # noqa: PTH113
    return doc if isinstance(doc, ReplayDoc) and _is_replay_of(record, doc) else None


def find_replay(
    folder: Path, record: Record, report: Callable[[float], object]
) -> tuple[str, ReplayDoc] | None:
    """With its file's name, which may have been changed outside the game."""
    if doc := replay_at(folder, record, record.replay):
        return record.replay, doc
    with suppress(OSError):
        # Renaming a file sets this date, except on Windows.
        paths = sorted(folder.iterdir(), key=lambda path: -path.lstat().st_ctime)
        for number, path in enumerate(paths):
            if not number % 100:
                report(number / len(paths))
            with suppress(BadInputError, LookupError, TypeError):
                if (
                    path.name.isprintable()
                    and own_json(file_bytes(path))["result"]["score"] == record.points
                    and (doc := replay_at(folder, record, path.name))
                ):
                    return path.name, doc
    return None


class ResultSave:
    """It can be called until it succeeds, and leaves one replay and one record."""

    def __init__(
        self,
        library: Library,
        enter: Callable[..., object] | None,
        replay: ReplayDoc | None,
        content: bytes | None = None,
    ) -> None:
        """`enter` is given the database, and as `replay` the name of that file, if there is one."""
        self._library, self._enter, self._replay, self._content = library, enter, replay, content
        self.replay_file = ""

    def __call__(self) -> None:
        """Raises `OSError`, once it has saved what it can."""
        try:
            if (replay := self._replay) and not self.replay_file:
                now = datetime.now()
                stem = f"{now:%Y-%m-%d %H-%M-%S} {replay.name} {replay.author}"  # not shown
                self.replay_file = self._library.keep(replay, stem, self._content).name
        except BadInputError as error:
            self._replay = None
            self._library.tell(
                tr("The game cannot be saved as a replay: {cause}.", cause=explain(error))
            )
        finally:
            if enter := self._enter:
                self._library.records.database.write(partial(enter, replay=self.replay_file))
