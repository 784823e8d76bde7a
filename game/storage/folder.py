"""The user's data folder as a whole."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from game.formats.documents import MendableError, write_json
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Problem
from game.formats.sources import naming, read_bytes
from game.storage.files import exclusive, safe_stem, unused_path
from game.storage.part_files import clear_leftovers
from game.storage.pending_saves import RETRY_EVERY, PendingSaves
from game.storage.records.database import PATIENCE, Database
from game.storage.records.imports import files_to_import, import_now
from game.storage.records.queries import Records
from game.storage.settings import Settings
from game.storage.settings_file import SettingsFile
from game.storage.versioned import FileVersion, read_versioned, write_file
from game.text.made_up_names import with_level_words

_FOLDERS = {ShapeSetDoc: "shapes", LevelDoc: "levels", PackDoc: "packs", ReplayDoc: "replays"}
_OTHER_FOLDERS = ("", "recovery", "music", "logs", "daily", "unfinished")
_REMEMBERED_FOLDERS = 20
_SAVE_AFTER, _LOOK_EVERY = 0.3, 0.5
"""Seconds."""
_IMPORTED_AT_ONCE = 512 << 10
"""Bytes. More is left to a worker."""


class Listed(NamedTuple):
    """A file as its folder lists it. A write makes it another value."""

    path: Path
    changed: float
    size: int
    identity: tuple[int, int]

    @classmethod
    def of(cls, path: Path, facts: os.stat_result) -> "Listed":
        return cls(path, facts.st_mtime, facts.st_size, (facts.st_ino, facts.st_ctime_ns))


class Opened(NamedTuple):
    document: Document
    warnings: list[Problem]
    version: FileVersion


def open_document(path: Path, to_edit: bool = False) -> Opened:
    """The editor also takes a design that is refused only for what it mends in one click."""
    data, version = read_versioned(path)
    with naming(str(path)):
        try:
            document, warnings, _ = read_bytes(data)
        except MendableError as refusal:
            if not to_edit:
                raise
            document, warnings = refusal.document, refusal.problems
    if isinstance(document, ReplayDoc):
        document = with_level_words(document)
    return Opened(document, warnings, version)


def document_bytes(doc: Document, keeps_paths: bool = False) -> bytes:
    """Refuses to give anything that would not load again."""
    data = write_json(doc, keeps_paths).encode()
    read_bytes(data)
    return data


def content_or_twin(doc: Document, files: Sequence[Listed], source_size: int = 0) -> bytes | Path:
    """The file that holds the same document already, or else its `document_bytes`.

    Only likely files are read: those named after it, and those as long as it or its source.
    """
    content, stem = document_bytes(doc), safe_stem(doc.name).casefold()
    for file in files:
        if file.size in (len(content), source_size) or file.path.stem.casefold().startswith(stem):
            with suppress(OSError, BadInputError):
                if write_json(open_document(file.path).document).encode() == content:
                    return file.path
    return content


class Library:
    def __init__(self, root: Path, tell: Callable[[str], None], patience: float = PATIENCE) -> None:
        self.root = root
        self.tell = tell
        self.pending = PendingSaves(tell)
        self._database = Database(root, tell, patience)
        self.awaits_import = False
        """There are too many records in other files to bring them over within a frame."""
        self._settings_seen: tuple[Settings | None, float] = None, 0.0
        self._next_look = self._next_retry = 0.0

    @cached_property
    def settings(self) -> SettingsFile:
        return SettingsFile(self.root / "settings.json", self.tell)

    @cached_property
    def records(self) -> Records:
        self._database.check()
        self.import_records(_IMPORTED_AT_ONCE)
        return Records(self._database)

    def import_records(self, most_bytes: float = float("inf")) -> None:
        database = self._database
        files = files_to_import(database)
        if database.is_busy:
            return  # What has been imported is not known yet.
        database.may_lack_imports = False
        self.awaits_import = sum(file.size for file in files) > most_bytes
        for news in import_now(database, files) if files and not self.awaits_import else ():
            self.tell(news)

    def keep_up(self, now: float) -> None:
        """Before each frame. Settings wait for some quiet, so that a slider does not stutter."""
        database, settings = self.records.database, self.settings
        database.release()
        if self._settings_seen[0] is not settings.value:
            self._settings_seen = settings.value, now
        elif now - self._settings_seen[1] > _SAVE_AFTER and not settings.has_failed:
            settings.save()
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY
            database.refresh()
            if database.may_lack_imports:
                self.import_records(_IMPORTED_AT_ONCE)
        if now >= self._next_retry:
            patience, database.patience = database.patience, 0  # A game may be running.
            self._next_retry = now + RETRY_EVERY * (not self.pending.try_next())
            database.patience = patience
            if settings.has_failed:
                settings.save()

    def close(self) -> None:
        self.settings.save()
        with suppress(OSError):
            self.pending.save_all()
        self._database.release()

    def folder_for(self, kind: type[Document]) -> Path:
        return self.root / _FOLDERS[kind]

    def files(self, kind: type[Document]) -> list[Listed]:
        """Newest first."""
        found, folder = [], self.folder_for(kind)
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if entry.name.lower().endswith(".json") and entry.is_file():
                        found.append(Listed.of(folder / entry.name, entry.stat()))
        return sorted(found, key=lambda file: (-file.changed, file.path.name))

    def keep(self, doc: Document, stem: str = "", content: bytes | None = None) -> Path:
        """Save a new file. It never replaces another.

        `content` is its `document_bytes`, where a worker has made them already.
        """
        folder = self.folder_for(type(doc))
        with exclusive(folder / "new"):
            path = unused_path(folder, stem or doc.name)
            return write_file(FileVersion(path), content or document_bytes(doc)).path

    def _folders_written_in(self) -> list[Path]:
        own = (self.root / name for name in (*_FOLDERS.values(), *_OTHER_FOLDERS))
        return [*own, *map(Path, self.settings.value.saved_in)]

    def will_write(self, path: Path) -> None:
        """So that a later start finds what a killed save leaves beside it."""
        folder = os.path.dirname(os.path.realpath(path))  # noqa: PTH120
        if Path(folder) not in self._folders_written_in() and folder.isprintable():
            self.settings.update(
                lambda old: old.changed(saved_in=(folder, *old.saved_in)[:_REMEMBERED_FOLDERS])
            )

    def note_recent(self, path: Path) -> None:
        if (name := os.path.abspath(path)).isprintable():  # noqa: PTH100
            self.settings.change(lambda old: old.with_latest("recent_files", name))

    def recent_files(self) -> list[Path]:
        """Those that are still there, the latest first."""
        return [*map(Path, filter(os.path.isfile, self.settings.value.recent_files))]

    def clear_leftovers(self) -> None:
        """In a thread, because a folder may be on a drive that is asleep or gone."""
        Thread(target=clear_leftovers, args=(self._folders_written_in(),), daemon=True).start()
