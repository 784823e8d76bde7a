"""What the interface needs of the system's clipboard."""

from typing import Protocol


class ClipboardError(Exception):
    """Why there is nothing to paste, and what to do, in the user's words."""


class Clipboard(Protocol):
    def read_clipboard(self) -> str | bytes:
        """Text, or the bytes of a picture. Raises `ClipboardError`."""

    def set_clipboard_text(self, text: str) -> None: ...
