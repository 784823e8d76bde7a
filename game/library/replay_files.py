"""The replays that records name, also after they have been renamed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.library.files import own_json
from game.library.folder import Library, open_document
from game.library.opponents import key_against, opponent_in
from game.library.records.entries import link_replay
from game.library.records.record import Record


def keep_replay(library: Library, replay: ReplayDoc, content: bytes | None = None) -> str:
    """Gives its file's name."""
    stem = f"{datetime.now():%Y-%m-%d %H-%M-%S} {replay.name} {replay.author}"
    return library.keep(replay, stem, content).name


def path_of_replay(library: Library, record: Record) -> Path:
    return library.folder_for(ReplayDoc) / Path(record.replay).name


def is_replay_of(record: Record, doc: object) -> bool:
    """A name that has become free may since have been given to another game."""
    if not isinstance(doc, ReplayDoc):
        return False
    claim = doc.claim
    return (
        (claim.won, claim.score) == (record.won, record.points)
        and record.pieces in (None, claim.pieces)
        and abs(claim.ticks - record.ticks) <= 1  # A game that was left has begun another.
        and key_against(play_key(to_level(doc.level)), opponent_in(doc)) == record.key
    )


def replay_of(library: Library, record: Record) -> ReplayDoc | None:
    """None if it is not under its name. Raises `BadInputError` if it cannot be read."""
    path = path_of_replay(library, record)
    doc = open_document(path).document if path.exists() else None
    return doc if isinstance(doc, ReplayDoc) and is_replay_of(record, doc) else None


def search_replay(library: Library, record: Record) -> Iterator[float | Path]:
    """For one that was renamed outside the game. It gives its progress after each file, and at
    last the file, if there is one. The record then names it."""
    with suppress(OSError):
        paths = [one for one in library.folder_for(ReplayDoc).iterdir() if one.name.isprintable()]
        for number, path in enumerate(paths):
            yield number / len(paths)
            with suppress(OSError, BadInputError, LookupError, TypeError):
                if (
                    not library.records.uses_replay(path.name)
                    and own_json(path.read_bytes())["result"]["score"] == record.points
                    and is_replay_of(record, open_document(path).document)
                ):
                    with suppress(OSError):  # It is then searched for again.
                        link = partial(link_replay, game=record.game, replay=path.name)
                        library.records.database.write(link)
                    yield path
                    return
