"""The part file that a save writes first, and clearing those that a killed save left."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from game.systems.files import make_movable, mark_in_use

_PART = re.compile(r"\.[0-9a-f]{16}\.part")


@contextmanager
def part_file(folder: Path, data: bytes) -> Iterator[Path]:
    """Holds `data`, safely on the disk, and is gone afterwards."""
    part = folder / f".{token_hex(8)}.part"
    try:
        with part.open("xb") as file:
            mark_in_use(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            make_movable(file)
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
                        mark_in_use(file)
                    (folder / name).unlink()
