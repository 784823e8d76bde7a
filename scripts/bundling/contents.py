"""What goes into the download, and what stays out."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
Entry = tuple[str, str, str]
"""PyInstaller's: the place in the bundle, the source and the kind."""

UNUSED_MODULES = [
    *("tkinter", "unittest", "pydoc", "doctest", "pdb", "readline", "curses", "sqlite3"),
    *("ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_uuid"),
    *("setuptools", "pkg_resources", "distutils", "pip", "pycparser"),
    *("PIL.ImageTk", "PIL.ImageQt", "PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingcms"),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "pydantic.mypy"),
]
UNSEEN_MODULES = ["_cffi_backend", "font_manrope"]
"""Imported from C, or by name."""
# Arcade's own art, fonts and FFmpeg, and the second copy of Chipmunk that its hook adds.
_UNUSED_FILES = re.compile(
    r"arcade/(lib/|resources/system/(fonts|gui_basic_assets|sounds)/)|_chipmunk\."
)
CARRIED_LIBRARIES = ["libffi*", "libpython*", "libmpdec*", "libexpat*"]
"""Linux has these in differing versions. Any other of its libraries must be the user's own:
an older one beside the game can keep their graphics driver from loading."""


def own_modules() -> list[str]:
    """All of them, since commands and screens are imported by name."""
    files = (path for top in ("game", "editor", "levels") for path in (ROOT / top).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files)
    return sorted(name.removesuffix(".__init__") for name in names)


def kept(entries: list[Entry]) -> list[Entry]:
    named = ((Path(place).as_posix(), source, kind) for place, source, kind in entries)
    return [
        # Arcade's hook makes a folder of this file.
        (place.replace("VERSION/VERSION", "VERSION"), source, kind)
        for place, source, kind in named
        if not _UNUSED_FILES.match(place)
    ]
