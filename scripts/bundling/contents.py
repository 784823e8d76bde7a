"""What goes into the download, and what stays out."""

import posixpath
import re
from importlib.util import find_spec
from pathlib import Path

from babel.core import get_global

from game.language.choice import CATALOGUES, codes
from game.language.compiling import compiled

ROOT = Path(__file__).parents[2]
Entry = tuple[str, str, str]
"""PyInstaller's: the place in the bundle, the source and the kind."""

UNUSED_MODULES = [
    *("tkinter", "unittest", "pydoc", "doctest", "pdb", "readline", "curses"),
    *("ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_uuid"),
    *("setuptools", "pkg_resources", "distutils", "pip", "pycparser"),
    *("mypy", "hypothesis", "pytest", "rich", "pygments"),
    *("PIL.ImageTk", "PIL.ImageQt", "PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingcms"),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "pydantic.mypy"),
]
UNSEEN_MODULES = ["_cffi_backend", "font_manrope", "arcade.gl.backends.opengl.provider"]
"""Imported from C, or by name."""
_UNUSED_FILES = re.compile(
    r"arcade/(lib|resources/system/(fonts|gui_basic_assets))/"  # Arcade's FFmpeg, fonts and art
    r"|arcade/VERSION/|_chipmunk\."  # What its hook puts in the wrong place
    r"|api-ms-win-|ucrtbase\."  # Part of Windows 10
    r"|uniseg/docs/|.*\.po$"
)
_LOCALE_DATA = re.compile(r"babel/locale-data/([a-z]+)\w*\.dat")
CARRIED_LIBRARIES = ["libffi*", "libpython*", "libmpdec*", "libexpat*", "libsqlite3*"]
"""Linux has these in differing versions. Any other of its libraries must be the user's own:
an older one beside the game can keep their graphics driver from loading."""


def own_modules() -> list[str]:
    """All of them, since commands and screens are imported by name."""
    files = (path for top in ("game", "editor", "levels") for path in (ROOT / top).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files)
    return sorted(name.removesuffix(".__init__") for name in names)


def compile_catalogues() -> None:
    """A language whose source has gone must not come along."""
    for old in CATALOGUES.glob("*.mo"):
        old.unlink()
    for source in CATALOGUES.glob("*.po"):
        source.with_suffix(".mo").write_bytes(compiled(source))


def arcade_data() -> list[tuple[str, str]]:
    """Its own hook is skipped wherever it cannot be imported, as without a display's libraries."""
    spec = find_spec("arcade")
    assert spec and spec.origin
    arcade, system = Path(spec.origin).parent, "resources/system"
    return [(str(arcade / "VERSION"), "arcade"), (str(arcade / system), f"arcade/{system}")]


def _languages() -> set[str]:
    """Those with a catalogue, and those from which they inherit, as Bokmål does from Norwegian."""
    own = {code.partition("_")[0] for code in codes()}
    parents = get_global("parent_exceptions")
    inherited = (parent for child, parent in parents.items() if child.partition("_")[0] in own)
    return {"root", *own, *(parent.partition("_")[0] for parent in inherited)}


def kept(entries: list[Entry]) -> list[Entry]:
    """Without the unused files, and without PyInstaller's links to them."""
    languages = _languages()

    def is_unused_file(place: str) -> bool:
        locale = _LOCALE_DATA.fullmatch(place)
        return locale[1] not in languages if locale else bool(_UNUSED_FILES.match(place))

    def is_unused(place: str, source: str, kind: str) -> bool:
        path = Path(place)
        places = [path, path.parent / source] if kind == "SYMLINK" else [path]
        return any(is_unused_file(posixpath.normpath(one.as_posix())) for one in places)

    return [entry for entry in entries if not is_unused(*entry)]


def dangling_links(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_symlink() and not path.exists())
