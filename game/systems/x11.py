"""Linux."""

from ctypes import POINTER, byref, c_ubyte, cast
from threading import Lock
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window.key import user_key

from game.language import tr
from game.systems.clipboard import NOT_COPIED, ClipboardError
from game.systems.desktop import Desktop, measured_in
from game.systems.key_symbols import PC_POSITIONS, SCAN_CODES, capital, key_from
from game.systems.keys import Key
from game.systems.shutdown import Shutdown
from game.systems.terminal import say
from game.systems.x11_clipboard import X11Clipboard
from game.systems.x11_input import InputMethod

FIRST_CODE = 8
"""X11's key codes are scan codes that start from here."""
_REQUEST_HEADER = 28
_LIST_OF_ATOMS = 4
"""XA_ATOM."""
_TOO_LONG = tr("Nothing was copied: it is too long for the clipboard. Save it as a file instead.")


def printed_on(x11_symbol: int) -> str | None:
    """The character of a Latin or Cyrillic key."""
    if 0x6C0 <= x11_symbol <= 0x6FF:  # These symbols are laid out as KOI8-R is.
        return bytes([x11_symbol & 0xFF]).decode("koi8_r").upper()
    code = x11_symbol - 0x1000000 if x11_symbol > 0x1000000 else x11_symbol
    if 32 < code < 256 or (code != x11_symbol and code < 0x10000):
        return capital(chr(code))
    return None


class X11(Desktop):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._clipboard: X11Clipboard | None = None
        self._fetching = Lock()
        self._input_method = InputMethod(window)
        window._event_text_symbol = self._text_and_code
        # A key released while the window is unfocused would have its next press swallowed.
        window.push_handlers(on_deactivate=lambda: window.pressed_keys.clear())
        window._event_handlers[xlib.SelectionClear] = self._forget_copied_text
        self._picture: bytes | None = None
        self._hand_over_text = window._event_handlers[xlib.SelectionRequest]
        window._event_handlers[xlib.SelectionRequest] = self._hand_over

    def _text_and_code(self, event: Any) -> tuple[str | None, int | None]:
        # Symbols change with Shift and the layout, so a key could be pressed as one and released
        # as another. The key's code does not change.
        text, is_ours = self._input_method.read(event)
        code = event.xkey.keycode
        if text and not code:  # It was composed, and the key that ended that may have had Ctrl.
            self.window.dispatch_event("on_text", text)
            return None, None
        return text if text >= " " else None, user_key(code) if code and is_ours else None

    def follow_caret(self, caret: tuple[int, int] | None) -> None:
        if caret:
            self._input_method.listen(*caret)
        else:
            self._input_method.stop()

    def _symbol_at(self, code: int) -> int:
        return int(xlib.XKeycodeToKeysym(self.window._x_display, code, 0))

    def key(self, symbol: int | None, modifiers: int) -> Key:
        if code := (symbol or 0) >> 32:
            return key_from(self._symbol_at(code), modifiers, PC_POSITIONS.get(code - FIRST_CODE))
        return key_from(symbol, modifiers)

    def printed_at(self, position: str) -> str | None:
        code = SCAN_CODES.get(position)
        return printed_on(self._symbol_at(code + FIRST_CODE)) if code else None

    def report_endings(self, shutdown: Shutdown) -> None:
        def on_lost_display(display: object) -> None:
            # Xlib ends the process as soon as this returns.
            say("BlockFall has lost its display.")  # not shown
            shutdown.end_now()

        def on_destroyed(event: Any) -> None:
            if event.xdestroywindow.window == self.window._window:
                shutdown.request()

        self._on_lost_display = xlib.XIOErrorHandler(on_lost_display)
        xlib.XSetIOErrorHandler(self._on_lost_display)
        # pyglet would go on drawing into a window that another program has destroyed.
        self.window._event_handlers[xlib.DestroyNotify] = on_destroyed

    def clipboard_is_anothers(self) -> bool:
        """The server is asked, as the news of a change may still be on its way."""
        window = self.window
        owner = xlib.XGetSelectionOwner(window._x_display, window._clipboard_atom)
        return bool(owner != window._window)

    def _forget_copied_text(self, event: Any) -> None:
        # This news can come after a newer copy. pyglet would forget that, and fail at its paste.
        if self.clipboard_is_anothers():
            self.window._clipboard_str = self._picture = None

    def _check_length(self, data: bytes) -> None:
        """It is handed over in one request, and the server drops one that is too long."""
        display = self.window._x_display
        words = xlib.XExtendedMaxRequestSize(display) or xlib.XMaxRequestSize(display)
        if len(data) > 4 * words - _REQUEST_HEADER:
            raise ClipboardError(_TOO_LONG)

    def copy_picture(self, png: bytes) -> None:
        self._check_length(png)
        self.copy("")
        self._picture = png

    def _hand_over(self, event: Any) -> None:
        """Answers another program's paste. pyglet offers only text."""
        if self._picture is None:
            self._hand_over_text(event)
            return
        asked, display, answer = event.xselectionrequest, self.window._x_display, xlib.XEvent()
        png, targets = (
            xlib.XInternAtom(display, name, False) for name in (b"image/png", b"TARGETS")
        )
        offers: dict[int, tuple[int, int, Any]] = {
            targets: (_LIST_OF_ATOMS, 32, (xlib.Atom * 2)(targets, png)),
            png: (png, 8, (c_ubyte * len(self._picture)).from_buffer_copy(self._picture)),
        }
        reply = answer.xselection
        reply.type, reply.requestor, reply.time = xlib.SelectionNotify, asked.requestor, asked.time
        reply.selection, reply.target = asked.selection, asked.target
        if asked.target in offers:
            kind, bits, data = offers[asked.target]
            reply.property = asked.property or asked.target
            where, content = (asked.requestor, reply.property), cast(data, POINTER(c_ubyte))
            xlib.XChangeProperty(
                display, *where, kind, bits, xlib.PropModeReplace, content, len(data)
            )
        xlib.XSendEvent(display, asked.requestor, 0, 0, byref(answer))
        xlib.XFlush(display)

    def copy(self, text: str) -> None:
        self._check_length(text.encode(errors="replace"))
        self._picture = None
        self._copy_unchecked(measured_in(text, "utf-8"))
        if self.clipboard_is_anothers():
            raise ClipboardError(NOT_COPIED)

    def clipboard_at_hand(self) -> str | bytes | None:
        if self.clipboard_is_anothers():
            return None
        return self._picture or "".join(self.window.get_clipboard_text())

    def fetch_clipboard(self, most_bytes: int) -> str | bytes:
        with self._fetching:
            self._clipboard = self._clipboard or X11Clipboard(most_bytes)
            return self._clipboard.read()
