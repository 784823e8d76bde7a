"""The desktop entry of Linux, which puts the game in the menu and under "Open with"."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from game.systems.terminal import is_bundled

_ENTRY = """[Desktop Entry]
Type=Application
Name=BlockFall
Comment=Draw your own shapes and choose how they fall
Exec={command} %F
Icon={icon}
Terminal=false
Categories=Game;BlocksGame;
MimeType=application/json;image/png;text/plain;
StartupWMClass=BlockFall
"""


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _quoted(word: str) -> str:
    if not re.fullmatch(r"[\w./-]+", word):
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return _escaped(word).replace("%", "%%")


def desktop_entry(command: Sequence[str], icon: str) -> str:
    return _ENTRY.format(command=" ".join(map(_quoted, command)), icon=_escaped(icon))


def own_command() -> list[str]:
    """What starts this copy of the game, from any folder."""
    return [sys.executable] if is_bundled() else [sys.executable, "-P", "-m", "game.cli.main"]


def launcher_files() -> tuple[Path, Path] | None:
    """Where the user's entry and its icon go. None where the system has no such thing."""
    if sys.platform in ("win32", "darwin"):
        return None
    shared = user_data_path()
    return shared / "applications/blockfall.desktop", shared / "icons/blockfall.png"
