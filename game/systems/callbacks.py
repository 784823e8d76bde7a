"""Windows and macOS call the game from C, where an error is printed and then forgotten."""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def modules_in(error: BaseException) -> list[str]:
    """Those that it passed through."""
    steps = traceback.walk_tb(error.__traceback__)
    return [str(frame.f_globals.get("__name__")) for frame, _ in steps]


def _is_the_games(lost: Any) -> bool:
    """A library's own slip in a callback has always been survived, and still is."""
    if "ctypes callback" not in (lost.err_msg or ""):
        return False
    is_ours = any(name.startswith(("game.", "editor.")) for name in modules_in(lost.exc_value))
    on_main_thread = threading.current_thread() is threading.main_thread()
    return on_main_thread and is_ours


@contextmanager
def raising_lost_errors(stop: Callable[[], None]) -> Iterator[None]:
    """At such an error `stop` is called to end the block, which then raises it."""
    errors: list[BaseException] = []
    usual = sys.unraisablehook

    def catch(lost: Any) -> None:
        if _is_the_games(lost):
            errors.append(lost.exc_value)
            stop()
        else:
            usual(lost)

    sys.unraisablehook = catch
    try:
        yield
    finally:
        sys.unraisablehook = usual
    if errors:
        raise errors[0]
