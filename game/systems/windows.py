"""Windows."""

import ctypes
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from game.systems.desktop import Desktop, measured_in
from game.systems.key_symbols import PC_POSITIONS, SCAN_CODES, capital, key_from
from game.systems.keys import Key

_KEY_MESSAGES = 0x100, 0x101, 0x104, 0x105
"""WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP."""
_SCAN_CODE_TO_VIRTUAL_KEY, _VIRTUAL_KEY_TO_CHARACTER = 1, 2
_MAXIMISED_WIDTH, _MAXIMISED_HEIGHT, _TITLE_HEIGHT = 16, 17, 4
"""For GetSystemMetrics. The first two leave out the task bar and the window's frame."""
_BORDER = 8


class Windows(Desktop):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._position: str | None = None
        # pyglet passes on only the key's letter; its place is in the message.
        handlers = window._event_handlers
        for message in _KEY_MESSAGES:
            handlers[message] = partial(self._note_position, handlers[message])

    @cached_property
    def user32(self) -> Any:
        return getattr(ctypes, "WinDLL")("user32")  # noqa: B009 - mypy runs on any system

    def _note_position(self, handle: Callable[..., Any], *message: int) -> Any:
        # The ninth bit marks the keypad's twins of the main keys.
        self._position = PC_POSITIONS.get(message[2] >> 16 & 0x1FF)
        try:
            return handle(*message)
        finally:
            self._position = None

    def key(self, symbol: int | None, modifiers: int) -> Key:
        return key_from(symbol, modifiers, self._position)

    def printed_at(self, position: str) -> str | None:
        if code := SCAN_CODES.get(position):
            virtual_key = self.user32.MapVirtualKeyW(code, _SCAN_CODE_TO_VIRTUAL_KEY)
            # The top bit marks an accent.
            char = self.user32.MapVirtualKeyW(virtual_key, _VIRTUAL_KEY_TO_CHARACTER) & 0xFFFF
            return capital(chr(char)) if char > 32 else None
        return None

    def for_clipboard(self, text: str) -> str:
        return measured_in(text, "utf-16-le")

    def room(self) -> tuple[int, int]:
        metric, border = self.user32.GetSystemMetrics, round(2 * _BORDER * self.zoom)
        return metric(_MAXIMISED_WIDTH) - border, metric(_MAXIMISED_HEIGHT) - border

    def resize(self, width: int, height: int) -> None:
        super().resize(width, height)
        # Windows places a new window without regard to its size.
        metric = self.user32.GetSystemMetrics
        left = max(0, metric(_MAXIMISED_WIDTH) - width) // 2
        top = max(0, metric(_MAXIMISED_HEIGHT) - height) // 2 + metric(_TITLE_HEIGHT)
        self.window.set_location(left, top)

    def set_vsync(self, is_on: bool) -> None:
        super().set_vsync(is_on)
        self.window.context.set_vsync(is_on)  # pyglet turns it off outside full screen.
