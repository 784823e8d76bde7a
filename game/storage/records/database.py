"""The database's file: reading that never stops the game, writing that is whole or fails."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from sqlite3 import Connection, Row
from threading import Timer
from typing import Any, TypeVar

from pydantic import ValidationError

from game.language import tr
from game.storage.files import exclusive, explain, unused_path
from game.storage.records import schema
from game.systems.files import move

T = TypeVar("T")

FILE_NAME, DAMAGED_STEM = "records.sqlite", "records damaged"  # not shown
PATIENCE = 1.0
"""Seconds to wait for another window's write, which takes a few thousandths."""
LONG_PATIENCE = 60.0
"""Away from the frames, enough for another window's import."""
_REMEMBERED = 5000
_CHECKED_AT_ONCE = 1 << 20
_CHECKED_AFTER = 1.0
"""Seconds, so that it does not slow the start."""
_CAUSES = {
    "SQLITE_FULL": (errno.ENOSPC, tr("the disk is full")),
    "SQLITE_READONLY": (errno.EROFS, tr("the data folder is read-only")),
    "SQLITE_BUSY": (errno.EBUSY, tr("another program is using the records")),
    "SQLITE_CANTOPEN": (errno.EACCES, tr("{file} cannot be opened", file=FILE_NAME)),
    "SQLITE_IOERR": (errno.EIO, tr("the disk reports an error, or is full")),
}


class _DamageError(Exception):
    """The file is no database of ours."""


_BAD_VALUES = ValidationError, JSONDecodeError, UnicodeDecodeError
_FAULTS = sqlite3.DatabaseError, _DamageError, OSError, *_BAD_VALUES


def _as_os_error(error: Exception) -> OSError | None:
    """None if it is the file's content that is at fault."""
    if isinstance(error, OSError):
        return error
    name = "_".join(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[:2])
    if name in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
        return None
    return OSError(*_CAUSES.get(name, (errno.EIO, str(error))))


def _is_sound(connection: Connection) -> bool:
    if _version(connection):
        connection.execute(f"SELECT {schema.RECORD_COLUMNS} FROM records LIMIT 0")
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def _version(connection: Connection) -> int:
    """0 while it is empty."""
    [[version, parts]] = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    )
    if version > schema.VERSION:
        raise OSError(errno.EPERM, tr("{file} belongs to a newer BlockFall", file=FILE_NAME))
    if parts and version != schema.VERSION:
        raise _DamageError
    return int(version)


def _create_tables(connection: Connection) -> None:
    for statement in schema.STATEMENTS:
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {schema.VERSION}")


def _connect(name: str, patience: float) -> Connection:
    connection = sqlite3.connect(name, patience, isolation_level=None, uri=True)
    connection.row_factory = Row
    return connection


class Database:
    """The file is made by the first write, and is open only within a frame, so that another
    window can set it aside. It has a rollback journal: a write-ahead log would need a local,
    writable folder even to be read."""

    def __init__(self, root: Path, tell: Callable[[str], None], patience: float) -> None:
        self.path, self._tell = root.absolute() / FILE_NAME, tell
        self.patience = patience
        self.revision = 0
        """Rises whenever the content may have changed."""
        self.may_lack_imports = True
        self._reader: Connection | None = None
        self._stand_in: Connection | None = None
        self._answers: dict[tuple[object, ...], Any] = {}
        self._stamp = self._stamp_now()
        self.failure: OSError | None = None
        """Of a read. None is tried again until the next `refresh`."""
        self._told = ""
        self._damaged_file: int | None = None

    @property
    def is_busy(self) -> bool:
        return self.failure is not None and self.failure.errno == errno.EBUSY

    def _stamp_now(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            facts = self.path.stat()
            return facts.st_ino, facts.st_size, facts.st_mtime_ns
        return None

    def _open(self, mode: str) -> Connection:
        return _connect(f"{self.path.as_uri()}?mode={mode}", self.patience)

    def check(self) -> None:
        """Looks for damage in all of the file. A large one is left to a thread."""

        def look(file: int) -> None:
            try:
                with closing(self._open("rw")) as connection:
                    is_sound = _is_sound(connection)
            except _FAULTS as error:
                is_sound = bool(_as_os_error(error))
            self._damaged_file = None if is_sound else file

        if self._stamp and self._stamp[1] > _CHECKED_AT_ONCE:
            later = Timer(_CHECKED_AFTER, look, self._stamp[:1])
            later.daemon = True
            later.start()
        elif self._stamp:
            look(self._stamp[0])
            self.refresh()

    def release(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None

    def _forget(self) -> None:
        self.release()
        self._answers.clear()
        self._stamp, self.failure = self._stamp_now(), None
        self.revision += 1

    def refresh(self) -> None:
        """Notices what other windows have written."""
        if (file := self._damaged_file) is not None:
            self._damaged_file = None
            try:
                self._set_aside(file)
            except OSError as error:
                self._complain(error)
        if (self.failure or self._stamp != self._stamp_now()) and not self._is_locked():
            self._forget()

    def _is_locked(self) -> bool:
        """The answers that are known serve until another's write has ended."""
        try:
            with closing(_connect(f"{self.path.as_uri()}?mode=rw", 0)) as connection:
                connection.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    def _set_aside(self, file: int | None) -> None:
        """`file` is the inode that was found damaged: another window may have been quicker."""
        self.release()
        try:
            with exclusive(self.path):
                if (stamp := self._stamp_now()) and stamp[0] == file:
                    aside = move(self.path, unused_path(self.path.parent, DAMAGED_STEM, ".sqlite"))
                    with suppress(FileNotFoundError):
                        move(Path(f"{self.path}-journal"), Path(f"{aside}-journal"))
                    self._tell(
                        tr(
                            "{file} is damaged, and was set aside as {aside}. "
                            "What can be read of it is kept, but some records may be missing.",
                            file=FILE_NAME,
                            aside=aside.name,
                        )
                    )
        except OSError as error:
            cause = tr(
                "{file} is damaged, and cannot be set aside: {cause}",
                file=FILE_NAME,
                cause=explain(error),
            )
            raise OSError(error.errno, cause) from None
        self.may_lack_imports = True
        self._forget()

    def _complain(self, error: OSError) -> None:
        self.failure = error
        if not self.is_busy and self._told != explain(error):
            self._told = explain(error)
            self._tell(tr("The records cannot be read: {cause}.", cause=self._told))

    def _attempt(self, work: Callable[[], T]) -> T:
        """Once more if the file proves damaged, and has been set aside. Raises `OSError`."""
        stamp = self._stamp_now()
        try:
            return work()
        except _FAULTS as error:
            if failure := _as_os_error(error):
                raise failure from None
            if not stamp:
                raise
        self._set_aside(stamp[0])
        return work()

    def _connection(self) -> Connection | None:
        if not (self._stand_in or self._reader) and os.path.lexists(self.path):
            self._reader = self._open("rw")  # Writing lets it undo a killed write.
            try:
                is_empty = not _version(self._reader)
            except _FAULTS:
                self.release()
                raise
            if is_empty:
                self.release()
        return self._stand_in or self._reader

    def read(self, make: Callable[[Row], T], query: str, *values: object) -> list[T]:
        """What `make` gives for each row; nothing, if the file cannot be read. The answer is
        remembered, so a screen can ask in every frame."""

        def fetch() -> list[T]:
            connection = self._connection()
            rows = connection.execute(query, values).fetchall() if connection else []
            try:
                return [*map(make, rows)]
            except (ValueError, TypeError, LookupError):
                raise _DamageError from None

        if (answer := self._answers.get((query, values))) is None:
            if len(self._answers) > _REMEMBERED:
                self._answers.clear()
            try:
                answer = [] if self.failure else self._attempt(fetch)
            except OSError as error:
                self._complain(error)
                answer = []
            self._answers[query, values] = answer
        return answer

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._open("rwc")) as connection:
            connection.execute("PRAGMA cache_spill = OFF")  # Others read on until the commit.
            connection.execute("BEGIN IMMEDIATE")
            if not _version(connection):
                _create_tables(connection)
            yield connection
            connection.execute("COMMIT")

    def write(self, change: Callable[[Connection], T]) -> T:
        """All of the change is on the disk, or none and `OSError` is raised."""

        def commit() -> T:
            with self._transaction() as connection:
                return change(connection)

        self.release()
        answer = self._attempt(commit)
        if self._stand_in:
            self._stand_in.close()
            self._stand_in, self.may_lack_imports = None, True
        self._forget()
        return answer

    def pretend(self, change: Callable[[Connection], object]) -> None:
        """Shows a change that cannot be written, in a copy in memory, until a write succeeds."""
        if not self._stand_in:
            copy = _connect(":memory:", 0)
            with suppress(*_FAULTS):
                if stored := self._connection():
                    copy.deserialize(stored.serialize())
            if not _version(copy):
                _create_tables(copy)
            self._stand_in = copy
        with suppress(*_FAULTS):
            change(self._stand_in)
        self._forget()
