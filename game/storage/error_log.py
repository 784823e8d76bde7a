"""The record of an unexpected error."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from game import __version__
from game.storage.files import unused_path
from game.storage.versioned import FileVersion, write_elsewhere, write_file


def log_error(root: Path, error: BaseException) -> str:
    """Gives a sentence that says where the log is."""
    system = f"BlockFall {__version__}, Python {platform.python_version()} on {platform.platform()}"
    text = f"{system}\n\n{''.join(traceback.format_exception(error))}"
    path: Path | None
    try:
        path = unused_path(root / "logs", f"error {datetime.now():%Y-%m-%d %H-%M-%S}", ".log")
        write_file(FileVersion(path), text.encode(errors="backslashreplace"))
    except OSError:
        path = write_elsewhere(text, ".log")
    return f"The details are in {path}" if path else f"No log could be written: {error!r}"
