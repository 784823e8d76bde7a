"""The languages that the user has told the system that they read."""

# not shown: its strings name settings of the system
import ctypes
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path


def _of_the_desktop() -> list[str]:
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        # A program that is started from the Finder gets no LANG.
        with suppress(OSError, ValueError, KeyError):
            file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"  # not shown
            return list(plistlib.loads(file.read_bytes())["AppleLanguages"])
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    return [next(filter(None, map(os.environ.get, names)), "")]


def type_in_utf8() -> None:
    """Before pyglet's windows are imported, which on X11 read only ASCII in any other locale. The
    user's may be C, an old one, or one that is not installed."""
    if sys.platform != "linux":
        return
    with suppress(ValueError):  # A name that Python does not know.
        if locale.getlocale()[1] == "UTF-8":
            return
    with suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "C.UTF-8")


def system_languages() -> tuple[str, ...]:
    """Tags such as `ja_JP.UTF-8`, the most wanted first."""
    return tuple(filter(None, [*os.environ.get("LANGUAGE", "").split(":"), *_of_the_desktop()]))
