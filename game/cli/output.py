"""What `-o FILE` means on the command line."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.formats.problems import BadInputError
from game.storage.files import explain
from game.storage.part_files import clear_leftovers
from game.storage.versioned import FileVersion, write_file


def _is_source(path: Path, source: str) -> bool:
    """Under any name: through a link, or as standard input."""
    with suppress(OSError, ValueError):
        given = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(given, path.stat())
    return False


def write_output(options: Namespace, make: Callable[[bool], bytes]) -> None:
    """`make` is told whether its bytes will replace the source, so that it can refuse."""
    name = options.output
    if name in (None, "-"):
        sys.stdout.buffer.write(make(False))
        return
    path = Path(name)
    try:
        if path.is_dir() or os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119
            raise BadInputError("it names a folder; add the name of a file", name)
        if path.exists() and not path.is_file():  # A device or a pipe.
            path.write_bytes(make(False))
        else:  # Naming a file asks for it to be replaced as it is before the work begins.
            write_file(FileVersion.now(path), make(_is_source(path, options.source)))
            clear_leftovers([path.resolve().parent])
    except OSError as error:
        raise BadInputError(f"it cannot be written: {explain(error)}", name) from None
