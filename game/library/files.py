"""Where the user's files live, and writing them safely."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from secrets import token_hex

from platformdirs import user_data_path

from game.formats.problems import BadInputError

_UNSAFE = re.compile(r'[<>:"/\\|?*.\s]+')
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d)", re.IGNORECASE)


def data_folder() -> Path:
    home = os.environ.get("BLOCKFALL_HOME")
    return Path(home).expanduser().absolute() if home else user_data_path("BlockFall", False)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds the whole old content or the whole new one."""
    path = path.resolve()  # Write through a link rather than replace it.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def write_elsewhere(text: str, suffix: str) -> Path | None:
    """A last resort for when the data folder cannot be written: the system's temporary one."""
    from tempfile import gettempdir

    with suppress(OSError):
        path = Path(gettempdir()) / f"blockfall-{token_hex(4)}{suffix}"
        write_atomically(path, text.encode(errors="backslashreplace"))
        return path
    return None


def safe_stem(name: str) -> str:
    """A file name, without ending, that stays in its folder on every system."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", name[:200]) if c.isprintable())
    stem = _UNSAFE.sub(" ", visible).strip().encode()[:80].decode(errors="ignore").strip()
    return f"{stem} file" if _RESERVED.fullmatch(stem) else stem or "Untitled"


def unused_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    stem = safe_stem(name)
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps another running copy of the game from changing `path` meanwhile."""
    from filelock import FileLock  # Slow to load, and not needed to start.

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=3):
        yield


def explain(error: OSError | BadInputError) -> str:
    if isinstance(error, BadInputError):
        return str(error.problems[0]).rstrip(".")
    return (error.strerror or str(error)).rstrip(".")
