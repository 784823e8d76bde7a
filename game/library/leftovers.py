"""The part file that a save writes first, and clearing those that a killed save left."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

_PART = re.compile(r"\.[0-9a-f]{16}\.part")


def _lock(file: BinaryIO) -> None:
    """Marks a part file as in use. Windows needs no mark: it deletes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # This file system has no locks.
            return


@contextmanager
def part_file(folder: Path, data: bytes) -> Iterator[Path]:
    """Holds `data`, safely on the disk, and is gone afterwards."""
    part = folder / f".{token_hex(8)}.part"
    try:
        with part.open("xb") as file:
            _lock(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # It cannot be renamed while open.
            yield part
    finally:
        with suppress(OSError):
            part.unlink()


def clear_leftovers(folders: Iterable[Path]) -> None:
    """A save that another running copy is making is left alone."""
    for folder in folders:
        with suppress(OSError, ValueError):
            for name in filter(_PART.fullmatch, os.listdir(folder)):  # noqa: PTH208
                with suppress(OSError):
                    with (folder / name).open("rb") as file:
                        _lock(file)
                    (folder / name).unlink()
