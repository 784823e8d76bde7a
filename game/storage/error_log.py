"""The record of an unexpected error."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from game import __version__
from game.language import tr
from game.storage.files import unused_path
from game.storage.versioned import FileVersion, write_elsewhere, write_file


def log_error(root: Path, error: BaseException) -> str:
    """Gives a sentence that says where the log is."""
    text = (  # not shown
        f"BlockFall {__version__}, Python {platform.python_version()} on {platform.platform()}\n\n"
        f"{''.join(traceback.format_exception(error))}"
    )
    stem = f"error {datetime.now():%Y-%m-%d %H-%M-%S}"  # not shown
    path: Path | None
    try:
        path = unused_path(root / "logs", stem, ".log")
        write_file(FileVersion(path), text.encode(errors="backslashreplace"))
    except OSError:
        path = write_elsewhere(text, ".log")
    if path:
        return tr("The details are in {path}", path=str(path))
    return tr("No log could be written: {error}", error=repr(error))
