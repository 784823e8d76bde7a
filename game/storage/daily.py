"""The daily puzzles that have been made, so that each is made only once. Another version may
make another puzzle from the same date, and the one that is kept stays."""

from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import islice
from pathlib import Path

from game.formats import limits
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.storage.folder import Library, document_bytes, open_document
from game.storage.opponents import record_key
from game.storage.versioned import FileVersion, write_file
from game.text.made_up_names import with_made_up_words


def today() -> date:
    """In UTC, so that it turns for everyone at once."""
    return datetime.now(UTC).date()


def _path(root: Path, day: date) -> Path:
    return root / "daily" / f"{day.isoformat()}.json"


def _puzzle_at(path: Path) -> LevelDoc | None:
    with suppress(BadInputError, OSError):
        doc = open_document(path).document
        return with_made_up_words(doc) if isinstance(doc, LevelDoc) and doc.is_puzzle else None
    return None


def kept_puzzle(library: Library, day: date) -> LevelDoc | None:
    return _puzzle_at(_path(library.root, day))


def kept_days(root: Path) -> list[date]:
    """The latest first."""
    days = []
    with suppress(OSError):
        for path in (root / "daily").glob("*.json"):
            with suppress(ValueError):
                days.append(date.fromisoformat(path.stem))
    return sorted(days, reverse=True)


def kept_pack(root: Path) -> PackDoc | None:
    """Those that can be read, whichever version made them."""
    puzzles = filter(None, (_puzzle_at(_path(root, day)) for day in kept_days(root)))
    levels = tuple(islice(puzzles, limits.PACK_LEVELS))
    about = tr("The daily puzzles that you have opened, the latest first.")
    return (
        PackDoc(levels=levels).changed(name=tr("Daily puzzles"), description=about)
        if levels
        else None
    )


def is_other_daily(library: Library, level: LevelDoc) -> bool:
    """Whether it has the name of a daily puzzle that is kept here, and is another puzzle."""
    with suppress(ValueError):
        own = kept_puzzle(library, date.fromisoformat(level.name.rpartition(" ")[2]))
        return bool(own and own.name == level.name and record_key(own) != record_key(level))
    return False


def keep_puzzle(library: Library, day: date, level: LevelDoc) -> LevelDoc:
    """Gives the day's puzzle, which another window may have kept meanwhile, with a result on it.
    If it cannot be written, it is made again next time."""
    if kept := kept_puzzle(library, day):
        return kept
    with suppress(BadInputError, OSError):
        write_file(FileVersion.now(_path(library.root, day)), document_bytes(level))
    return with_made_up_words(level)
