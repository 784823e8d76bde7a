"""The one way to write a file: by naming the version of it that is being replaced.

A version comes from reading the file, from writing it, or from asking the user about it. So
nothing that the user has not seen, or agreed to lose, is ever written over.
"""

import errno
import os
import stat
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from game.formats.sources import file_bytes
from game.language import tr
from game.storage.part_files import part_file
from game.systems.files import patiently


class FileVersion(NamedTuple):
    path: Path
    digest: str = ""
    """Of the content; dates are too coarse, and sync tools change them. Empty for no file."""

    @classmethod
    def of(cls, path: Path, data: bytes) -> "FileVersion":
        return cls(path, sha256(data).hexdigest())

    @classmethod
    def now(cls, path: Path) -> "FileVersion":
        """Whatever is there. It serves only once the user has agreed to replace that."""
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise OSError(errno.EISDIR, tr("it is not an ordinary file"))
            with path.open("rb") as file:
                return cls(path, file_digest(file, "sha256").hexdigest())
        except (FileNotFoundError, NotADirectoryError):
            return cls(path)


class FileChangedError(OSError):
    def __init__(self, now: FileVersion) -> None:
        super().__init__(errno.EEXIST, tr("it has changed since it was read"))
        self.now = now


class ReadOnlyError(OSError):
    def __init__(self) -> None:
        super().__init__(errno.EACCES, tr("it is read-only"))


def read_versioned(path: Path) -> tuple[bytes, FileVersion]:
    """Raises `BadInputError` if it cannot be read."""
    data = file_bytes(path)
    return data, FileVersion.of(path, data)


def _check(seen: FileVersion, even_if_read_only: bool) -> None:
    now = FileVersion.now(seen.path)
    if not now.digest:
        return
    if now != seen:
        raise FileChangedError(now)
    is_writable = seen.path.stat().st_mode & 0o222 and os.access(seen.path, os.W_OK)
    if not (is_writable or even_if_read_only):
        raise ReadOnlyError


def write_file(seen: FileVersion, data: bytes, even_if_read_only: bool = False) -> FileVersion:
    """Whatever happens, the file holds the whole old content or the whole new one."""
    path = Path(os.path.realpath(seen.path))  # Write through a link rather than replace it.
    with suppress(FileExistsError):  # It is a file, and the next step says so more clearly.
        path.parent.mkdir(parents=True, exist_ok=True)
    with part_file(path.parent, data) as part:

        def replace() -> None:
            # After the slow part, so that another program has only an instant to get in between.
            _check(seen, even_if_read_only)
            with suppress(OSError):
                part.chmod(path.stat().st_mode)
            part.replace(path)

        patiently(replace)
    return FileVersion.of(seen.path, data)


def write_elsewhere(text: str, suffix: str) -> Path | None:
    """A last resort for when the data folder cannot be written: the system's temporary one."""
    from tempfile import gettempdir

    with suppress(OSError):
        path = Path(gettempdir()) / f"blockfall-{token_hex(4)}{suffix}"
        return write_file(FileVersion(path), text.encode(errors="backslashreplace")).path
    return None
