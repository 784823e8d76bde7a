"""The command line, and how to be heard without one."""

# not shown: it speaks only where there is no window.

import ctypes
import io
import os
import shutil
import sys
from contextlib import suppress
from errno import EINVAL
from glob import glob

_PARENTS_CONSOLE, _ERROR_ICON = -1, 0x10
_GRAPHICS_ADVICE = {
    "linux": "Update the graphics driver; on Debian or Ubuntu, install libgl1 libgl1-mesa-dri "
    "libglx-mesa0 libegl1 fontconfig.",
    "win32": "Install the driver from the maker of your graphics card. A remote desktop or a "
    "virtual machine may have no OpenGL.",
    "darwin": "Update macOS. A virtual machine may have no OpenGL.",
}


def is_bundled() -> bool:
    return hasattr(sys, "frozen")


def graphics_advice() -> str:
    return _GRAPHICS_ADVICE.get(sys.platform, _GRAPHICS_ADVICE["linux"])


def expanded(argument: str) -> list[str]:
    """Windows leaves * and ? to the program. What matches no file stays as it is."""
    if os.path.lexists(argument) or not {"*", "?"} & set(argument):
        return [argument]
    with suppress(ValueError, RecursionError):
        # A bracket is an ordinary sign of a name there.
        return sorted(glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
    return [argument]


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to one an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def prepare_streams(borrow_console: bool) -> None:
    _find_streams(borrow_console)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32" and not stream.isatty():
                # A file or a pipe gets the same bytes as on any other system.
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")


def _find_streams(borrow_console: bool) -> None:
    """A Windows program without a console starts with none, unless they are redirected."""
    has_console = False
    if sys.platform == "win32" and not (sys.stdout and sys.stderr):
        has_console = borrow_console and ctypes.windll.kernel32.AttachConsole(_PARENTS_CONSOLE)
    for name, mode, console in (
        ("stdin", "r", "CONIN$"),
        ("stdout", "w", "CONOUT$"),
        ("stderr", "w", "CONOUT$"),
    ):
        if getattr(sys, name) is None:
            device = console if has_console else os.devnull
            setattr(sys, name, open(device, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def say(text: str) -> None:
    """To the terminal, which may have been closed."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        # Or Python's last flush would fail too, and change the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def alert(text: str) -> None:
    """Says why there is no window, also to someone who started the game by its icon."""
    import subprocess

    say(text)
    if sys.platform == "win32":
        if sys.stderr.name == os.devnull:
            ctypes.windll.user32.MessageBoxW(None, text, "BlockFall", _ERROR_ICON)
    elif is_bundled() and not (sys.stdin.isatty() or sys.stderr.isatty()):
        script = "on run said", 'display alert "BlockFall" message (item 1 of said)', "end run"
        on_a_mac = ["osascript", *(word for line in script for word in ("-e", line))]
        command = on_a_mac if sys.platform == "darwin" else ["notify-send", "BlockFall"]
        if shutil.which(command[0]):
            quiet = subprocess.DEVNULL
            subprocess.Popen([*command, text], stdout=quiet, stderr=quiet)
