"""Where the user's files live, and what they are called."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import (
    user_data_path,
    user_desktop_path,
    user_documents_path,
    user_downloads_path,
    user_music_path,
)

from game.formats.codecs import json_text
from game.formats.problems import BadInputError
from game.language import altered
from game.language.os_errors import cause_of

_UNSAFE = re.compile(r'(?:[<>:"/\\|?*\s]|(?<!\w)\.|\.(?!\w))+')
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d)", re.IGNORECASE)
_USUAL_FOLDERS = {
    "desktop": user_desktop_path,
    "documents": user_documents_path,
    "downloads": user_downloads_path,
    "music": user_music_path,
}


def data_folder() -> Path:
    home = os.environ.get("BLOCKFALL_HOME")
    return Path(home).expanduser().absolute() if home else user_data_path("BlockFall", False)


def is_folder(path: Path) -> bool:
    """Unlike pathlib's test, this one takes a folder that cannot be reached for none."""
    return os.path.isdir(path)  # noqa: PTH112


def usual_folder(name: str) -> Path:
    """Such as Downloads. Linux names these in the language that it was installed in."""
    plain = Path.home() / name
    return plain if is_folder(plain) else _USUAL_FOLDERS[name.lower()]()


def home_folder(*names: str) -> Path:
    """The first of the user's folders with these names that exists, or one that may stand in."""
    from tempfile import gettempdir

    folders = (*map(usual_folder, names), Path.home())
    return next(filter(is_folder, folders), Path(gettempdir()))


def safe_stem(name: str) -> str:
    """A file name, without ending, that stays in its folder on every system."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", name[:200]) if c.isprintable())
    stem = _UNSAFE.sub(" ", visible).strip().encode()[:80].decode(errors="ignore").strip(". ")
    first, dot, rest = stem.partition(".")
    if _RESERVED.fullmatch(first):
        return f"{first} file{dot}{rest}"  # not shown
    return stem or "Untitled"  # not shown


def unused_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    stem = safe_stem(name)
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))  # not shown
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps another running copy of the game from changing `path` meanwhile."""
    from filelock import FileLock  # Slow to load, and not needed to start.

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=3):
        yield


def own_json(data: bytes) -> Any:
    """Whatever the game wrote, it reads, so the limits of a document hold only for a file that
    has been edited into something other than plain JSON. Raises `BadInputError`."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return json_text.parse(json_text.decode(data))


def explain(error: OSError | BadInputError) -> str:
    if isinstance(error, BadInputError):
        return altered(str(error.problems[0]), str.rstrip, ".。")
    return altered(cause_of(error), str.rstrip, ".。")
