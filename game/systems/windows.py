"""Windows."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from io import BytesIO
from threading import Lock
from time import monotonic, sleep
from typing import Any

from game.language import tr
from game.systems.clipboard import NOT_COPIED, ClipboardError
from game.systems.desktop import Desktop, measured_in
from game.systems.key_symbols import PC_POSITIONS, SCAN_CODES, capital, key_from
from game.systems.keys import Key
from game.systems.shutdown import Shutdown

_KEY_MESSAGES = 0x100, 0x101, 0x104, 0x105
"""WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP."""
_SCAN_CODE_TO_VIRTUAL_KEY, _VIRTUAL_KEY_TO_CHARACTER = 1, 2
_MAXIMISED_WIDTH, _MAXIMISED_HEIGHT, _TITLE_HEIGHT = 16, 17, 4
"""For GetSystemMetrics. The first two leave out the task bar and the window's frame."""
_BORDER = 8
_UNICODE_TEXT, _BITMAP = 13, 8
_MOVEABLE = 2
_BITMAP_FILE_HEADER = 14
_COMPOSING = 0xE5
"""VK_PROCESSKEY, which stands for any key that an input method has taken."""
_USUAL_CONTEXT, _AT_A_POINT = 0x10, 2
_END_SESSION = 0x16
_CONSOLE_CLOSED = 2
"""Console events before it are Ctrl+C and Ctrl+Break; those after it are log-off and shutdown."""
_CLIPBOARD_PAUSE, _WAIT_TO_COPY, _WAIT_TO_PASTE = 0.005, 0.06, 1.0
"""Seconds. Only a copy waits in the window's thread."""
_NOT_PASTED = tr("Another program is holding the clipboard. Try again.")


class Windows(Desktop):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._position: str | None = None
        self._using_clipboard = Lock()
        # pyglet passes on only the key's letter; its place is in the message.
        handlers = window._event_handlers
        for message in _KEY_MESSAGES:
            handlers[message] = partial(self._note_position, handlers[message])

    @cached_property
    def user32(self) -> Any:
        return getattr(ctypes, "WinDLL")("user32")  # noqa: B009 - mypy runs on any system

    @cached_property
    def kernel32(self) -> Any:
        return getattr(ctypes, "WinDLL")("kernel32")  # noqa: B009

    @cached_property
    def imm32(self) -> Any:
        library = getattr(ctypes, "WinDLL")("imm32")  # noqa: B009
        library.ImmGetContext.restype = ctypes.c_void_p
        return library

    def follow_caret(self, caret: tuple[int, int] | None) -> None:
        imm = self.imm32
        for handle in map(ctypes.c_void_p, (self.window._hwnd, self.window._view_hwnd)):
            imm.ImmAssociateContextEx(handle, None, _USUAL_CONTEXT if caret else 0)
            if caret and (context := imm.ImmGetContext(handle)):
                # A COMPOSITIONFORM. What is being composed is drawn downwards from its point.
                form = (ctypes.c_int32 * 7)(_AT_A_POINT, *caret)
                imm.ImmSetCompositionWindow(ctypes.c_void_p(context), form)
                imm.ImmReleaseContext(handle, ctypes.c_void_p(context))

    def report_endings(self, shutdown: Shutdown) -> None:
        """Windows may end the process as soon as either handler returns."""

        def on_end_session(message: int, is_ending: int, reason: int) -> None:
            if is_ending:
                shutdown.end_now()

        def on_console_event(event: int) -> bool:
            if event < _CONSOLE_CLOSED:
                return False  # It then comes as a signal.
            shutdown.request()
            return shutdown.is_rescued.wait()  # This has a thread of its own.

        self.window._event_handlers[_END_SESSION] = on_end_session
        # 64-bit Windows has only this calling convention.
        self._on_console_event = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        self.kernel32.SetConsoleCtrlHandler(self._on_console_event, True)

    def _note_position(self, handle: Callable[..., Any], *message: int) -> Any:
        if message[:2] == (_KEY_MESSAGES[0], _COMPOSING):
            return None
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

    @contextmanager
    def _open_clipboard(self, seconds: float, refusal: str) -> Iterator[None]:
        """One program at a time can open it, and clipboard managers and remote desktops do so
        after every copy. pyglet tries once; for the window that has it open, that succeeds."""
        deadline, view = monotonic() + seconds, ctypes.c_void_p(self.window._view_hwnd)
        if not self._using_clipboard.acquire(timeout=seconds):
            raise ClipboardError(refusal)
        try:
            while not self.user32.OpenClipboard(view):
                if monotonic() >= deadline:
                    raise ClipboardError(refusal)
                sleep(_CLIPBOARD_PAUSE)
            yield
        finally:
            self.user32.CloseClipboard()
            self._using_clipboard.release()

    def copy(self, text: str) -> None:
        with self._open_clipboard(_WAIT_TO_COPY, NOT_COPIED):
            self._copy_unchecked(measured_in(text, "utf-16-le"))
        if not self.user32.IsClipboardFormatAvailable(_UNICODE_TEXT):
            raise ClipboardError(NOT_COPIED)

    def copy_picture(self, png: bytes) -> None:
        """As a PNG, which keeps a card's data, and as the bitmap that every program takes."""
        from PIL import Image

        Image.open(BytesIO(png)).save(bitmap := BytesIO(), "BMP")
        user32, kernel32, handle = self.user32, self.kernel32, ctypes.c_void_p
        kernel32.GlobalAlloc.restype = kernel32.GlobalLock.restype = handle
        forms = {
            user32.RegisterClipboardFormatW("PNG"): png,
            _BITMAP: bitmap.getvalue()[_BITMAP_FILE_HEADER:],
        }
        with self._open_clipboard(_WAIT_TO_COPY, NOT_COPIED):
            user32.EmptyClipboard()
            for kind, data in forms.items():
                if memory := handle(kernel32.GlobalAlloc(_MOVEABLE, ctypes.c_size_t(len(data)))):
                    ctypes.memmove(kernel32.GlobalLock(memory), data, len(data))
                    kernel32.GlobalUnlock(memory)
                    user32.SetClipboardData(kind, memory)
        if not user32.IsClipboardFormatAvailable(_BITMAP):
            raise ClipboardError(NOT_COPIED)

    def fetch_clipboard(self, most_bytes: int) -> str | bytes:
        with self._open_clipboard(_WAIT_TO_PASTE, _NOT_PASTED):
            text: str = self.window.get_clipboard_text()
        return text or super().fetch_clipboard(most_bytes)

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
