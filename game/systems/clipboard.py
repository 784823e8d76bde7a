"""What the interface needs of the system's clipboard."""

from collections.abc import Callable
from typing import Protocol

from game.language import tr

NOT_COPIED = tr("Nothing was copied: another program is holding the clipboard. Try again.")


class ClipboardError(Exception):
    """Why nothing was copied or there is nothing to paste, and what to do, in the user's words."""


class Clipboard(Protocol):
    def ask_clipboard(self, take: Callable[[str | bytes], object]) -> None:
        """`take` gets text or the bytes of a picture: at once, or in a later frame if their owner
        is slow. Where there is nothing to take, the user is told why."""

    def set_clipboard_text(self, text: str) -> None:
        """Raises `ClipboardError` if the text did not reach the clipboard."""

    def set_clipboard_picture(self, png: bytes) -> None:
        """Raises `ClipboardError` likewise."""
