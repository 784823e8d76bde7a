"""The desktop entry of Linux, which puts the game in the menu and under "Open with"."""

# not shown: it writes a file for the desktop.

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from game.systems.terminal import is_bundled

_TYPES = "application/json", "image/png", "image/jpeg", "image/webp"
_ENTRY = """[Desktop Entry]
Type=Application
Name=BlockFall
Comment=Draw your own shapes and choose how they fall
Exec={command} %F
Icon={icon}
Terminal=false
Categories=Game;BlocksGame;
MimeType={types};
StartupWMClass=BlockFall
"""


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _quoted(word: str) -> str:
    if not re.fullmatch(r"[\w./-]+", word):
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return _escaped(word).replace("%", "%%")


def desktop_entry(command: Sequence[str], icon: str) -> str:
    words = " ".join(map(_quoted, command))
    return _ENTRY.format(command=words, icon=_escaped(icon), types=";".join(_TYPES))


def own_command() -> list[str]:
    """What starts this copy of the game, from any folder."""
    return [sys.executable] if is_bundled() else [sys.executable, "-P", "-m", "game.cli.main"]


def launcher_files() -> tuple[Path, Path] | None:
    """Where the user's entry and its icon go. None where the system has no such thing."""
    if sys.platform in ("win32", "darwin"):
        return None
    shared = user_data_path()
    return shared / "applications/blockfall.desktop", shared / "icons/blockfall.png"


def _output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def _opener_of(kind: str) -> str:
    return _output_of("xdg-mime", "query", "default", kind)


@contextmanager
def telling_the_desktop(entry: Path) -> Iterator[None]:
    """Of a change to `entry`. A user's own entry outranks the system's, so what a double click
    opened before is then made their choice."""
    if not (shutil.which("xdg-mime") and shutil.which("update-desktop-database")):
        yield
        return
    # Where nothing claims JSON, the text editor opens it.
    before = {kind: _opener_of(kind) or _opener_of("text/plain") for kind in _TYPES}
    yield
    _output_of("update-desktop-database", entry.parent)
    user_config_path(ensure_exists=True)
    for kind, opener in before.items():
        if opener and _opener_of(kind) == entry.name:
            _output_of("xdg-mime", "default", opener, kind)
