"""Files that other programs have open."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

_Result = TypeVar("_Result")
_PAUSES = 0.01, 0.02, 0.04, 0.08, 0.15, 0.2, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25
"""Two seconds in all."""


def patiently(act: Callable[[], _Result]) -> _Result:
    """Windows refuses to move a file while a scanner or sync tool is looking at it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def move(path: Path, to: Path) -> Path:
    return patiently(lambda: path.rename(to))


def mark_in_use(file: BinaryIO) -> None:
    """Raises if another process has marked it. Windows deletes no open file, so needs none."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # This file system has no locks.
            return


def make_movable(file: BinaryIO) -> None:
    if sys.platform == "win32":
        file.close()
