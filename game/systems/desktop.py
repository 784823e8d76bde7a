"""What the window needs of a desktop. Each system's class mends what pyglet does otherwise."""

from contextlib import suppress
from io import BytesIO
from typing import Any

import pyglet

from game.systems.key_labels import key_label
from game.systems.key_symbols import key_from
from game.systems.keys import Key
from game.systems.shutdown import Shutdown

_USUAL_DPI = 96


class Desktop:
    scaling: Any = "real"
    """pyglet's `dpi_scaling`. Under its "stretch", some positions and sizes stay in pixels."""
    text_comes_first = False
    """Whether a typed character arrives before the press of its key."""

    def __init__(self, window: Any) -> None:
        self.window = window

    def key(self, symbol: int | None, modifiers: int) -> Key:
        """Of the event that is being handled."""
        return key_from(symbol, modifiers)

    def printed_at(self, position: str) -> str | None:
        return None

    def label_of(self, position: str) -> str:
        return key_label(self.printed_at(position) or position)

    def follow_caret(self, caret: tuple[int, int] | None) -> None:
        """An input method works at the foot of the caret, in pixels, and is off without one."""

    def composes_with_key(self) -> bool:
        """Whether an input method has used the key of the event that is being handled."""
        return False

    def notches(self, amount: float) -> float:
        return amount

    def copy(self, text: str) -> None:
        """Raises `ClipboardError` unless the text is then on the clipboard."""
        raise NotImplementedError

    def copy_picture(self, png: bytes) -> None:
        """Raises `ClipboardError` likewise."""
        raise NotImplementedError

    def _copy_unchecked(self, text: str) -> None:
        """pyglet says nothing when this fails."""
        pyglet.window.Window.set_clipboard_text(self.window, text)

    def clipboard_at_hand(self) -> str | bytes | None:
        """What can be had without waiting for another program."""
        return None

    def fetch_clipboard(self, most_bytes: int) -> str | bytes:
        """Anything else. This runs in a thread of its own. What is larger than `most_bytes` may
        come cut, but never to that size or less."""
        return _copied_file_or_picture()

    @property
    def zoom(self) -> float:
        """How much larger than usual the user has asked windows to be."""
        return float(self.window.dpi / _USUAL_DPI)

    def room(self) -> tuple[int, int]:
        """The largest window that fits."""
        return self.window.screen.width, self.window.screen.height

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self.window.size:
            self.window.set_size(width, height)

    def set_vsync(self, is_on: bool) -> None:
        self.window.set_vsync(is_on)

    def refresh_rate(self) -> float:
        """Of the display that holds the window's middle; 0 if it does not say."""
        window = self.window
        with suppress(Exception):  # Virtual and remote displays fail in many ways.
            left, top = window.get_location()
            x, y = left + window.width / 2, top + window.height / 2
            under = (
                screen
                for screen in window.display.get_screens()
                if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height
            )
            return float(next(under, window.screen).get_mode().rate)
        return 0

    def report_endings(self, shutdown: Shutdown) -> None:
        """Those of this system that are not signals."""

    def run(self) -> None:
        pyglet.app.run(None)


def _copied_file_or_picture() -> str | bytes:
    from PIL import ImageGrab

    with suppress(Exception):  # Whatever cannot be read counts as an empty clipboard.
        content = ImageGrab.grabclipboard()
        if isinstance(content, list):
            return content[0]
        if content is not None:
            # A card's own bytes keep its data, which the picture alone may not.
            file = getattr(content, "fp", None)
            if content.format == "PNG" and isinstance(file, BytesIO):
                return file.getvalue()
            content.save(picture := BytesIO(), "PNG")
            return picture.getvalue()
    return ""


def measured_in(text: str, encoding: str) -> str:
    """pyglet takes `len(text)` for the number of units to copy, which cuts wider signs short."""
    units = len(text.encode(encoding, "replace")) // len("a".encode(encoding))
    name = "Measured"  # not shown
    return type(name, (str,), {"__len__": lambda _: units})(text)  # type: ignore[no-any-return]
