"""The daily puzzles that have been made, so that each is made only once."""

from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.storage.folder import Library, document_bytes, open_document
from game.storage.versioned import FileVersion, write_file


def today() -> date:
    """In UTC, so that it turns for everyone at once."""
    return datetime.now(UTC).date()


def _path(library: Library, day: date) -> Path:
    return library.root / "daily" / f"{day.isoformat()}.json"


def kept_puzzle(library: Library, day: date) -> LevelDoc | None:
    with suppress(BadInputError, OSError):
        doc = open_document(_path(library, day)).document
        return doc if isinstance(doc, LevelDoc) and doc.is_puzzle else None
    return None


def keep_puzzle(library: Library, day: date, level: LevelDoc) -> None:
    """If it cannot be written, it is made again next time."""
    with suppress(BadInputError, OSError):
        write_file(FileVersion.now(_path(library, day)), document_bytes(level))
