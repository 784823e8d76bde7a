"""What `-o FILE` means on the command line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.formats.problems import BadInputError
from game.storage.files import explain
from game.storage.part_files import clear_leftovers
from game.storage.versioned import FileVersion, write_file


def is_source(path: Path, source: str) -> bool:
    """Under any name: through a link, or as standard input."""
    with suppress(OSError, ValueError):
        given = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(given, path.stat())
    return False


def target_of(name: str) -> FileVersion | None:
    """Naming a file asks for it to be replaced as it is now. None for a device or a pipe."""
    path = Path(name)
    if path.is_dir() or os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119
        raise BadInputError("it names a folder; add the name of a file", name)
    return None if path.exists() and not path.is_file() else FileVersion.now(path)


def write_to(name: str, target: FileVersion | None, data: bytes) -> None:
    if target:
        write_file(target, data)
        clear_leftovers([target.path.resolve().parent])
    else:
        Path(name).write_bytes(data)


@contextmanager
def writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"it cannot be written: {explain(error)}", name) from None
