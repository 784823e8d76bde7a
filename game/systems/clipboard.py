"""What the interface needs of the system's clipboard."""

from collections.abc import Callable
from typing import Protocol

NOT_COPIED = "Nothing was copied: another program is holding the clipboard. Try again."


class ClipboardError(Exception):
    """Why nothing was copied or there is nothing to paste, and what to do, in the user's words."""


class Clipboard(Protocol):
    def read_clipboard(self) -> str | bytes:
        """Text, or the bytes of a picture. It waits for their owner. Raises `ClipboardError`."""

    def ask_clipboard(self, take: Callable[[str | bytes], object]) -> None:
        """The same, without holding up a frame: `take` is called at once, or in a later frame
        if the owner is slow. Where there is nothing to take, the user is told why."""

    def set_clipboard_text(self, text: str) -> None:
        """Raises `ClipboardError` if the text did not reach the clipboard."""
