"""Text from the keyboard, and from an input method such as IBus or Fcitx.

pyglet turns input methods off, and fails at more than one character at a time.
"""

import ctypes
import os
from ctypes import byref, c_int, c_long, c_short, c_ulong, c_void_p, cast
from typing import Any

from pyglet.libs.x11 import xlib

_LONGEST_TEXT = 1 << 14
_Callback = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)


class _Handler(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("callback", _Callback))


def _call(name: str, *arguments: object) -> int | None:
    """pyglet declares none of Xlib's functions that take a list of settings."""
    function = xlib._lib[name]
    function.restype = c_void_p
    return function(*arguments, None)  # type: ignore[no-any-return]


class InputMethod:
    """It hears the keys only while a field is open, so it never takes one from a game."""

    def __init__(self, window: Any) -> None:
        self._window, self._plain = window, window._x_ic
        self._method = self._context = None
        self._made_for = 0
        self._on_ended = _Handler(None, _Callback(lambda *_: self._forget()))

    @property
    def is_listening(self) -> bool:
        return self._window._x_ic is not self._plain

    def _forget(self) -> None:
        """Its program has ended, and Xlib has freed both."""
        self._method = self._context = None
        self._window._x_ic = self._plain

    def _connect(self) -> None:
        window = self._window
        if self._plain and not self._method and "@im=" in os.environ.get("XMODIFIERS", ""):
            xlib.XSetLocaleModifiers(b"")
            if method := xlib.XOpenIM(window._x_display, None, None, None):
                self._method = method
                _call("XSetIMValues", method, b"destroyCallback", byref(self._on_ended))
        if self._context and self._made_for != window._window:  # Full screen is a new window.
            xlib.XDestroyIC(self._context)
            self._context = None
        if self._method and not self._context:
            style = c_long(xlib.XIMPreeditNothing | xlib.XIMStatusNothing)
            own = c_ulong(window._window)
            settings = b"inputStyle", style, b"clientWindow", own, b"focusWindow", own
            made = _call("XCreateIC", self._method, *settings)
            self._context, self._made_for = cast(made, xlib.XIC) or None, window._window

    def _hand_keys_to(self, context: Any) -> None:
        xlib.XUnsetICFocus(self._window._x_ic)
        self._window._x_ic = context
        xlib.XSetICFocus(context)

    def listen(self, x: int, y: int) -> None:
        """Its candidates are shown at that place."""
        if not self.is_listening:
            self._connect()
            if self._context:
                self._hand_keys_to(self._context)
        if self._context:
            spot = (c_short * 2)(x, y)
            settings = c_void_p(_call("XVaCreateNestedList", 0, b"spotLocation", spot))
            _call("XSetICValues", self._context, b"preeditAttributes", settings)
            xlib.XFree(settings)

    def stop(self) -> None:
        if self.is_listening:
            xlib.XFree(c_void_p(_call("Xutf8ResetIC", self._context)))
            self._hand_keys_to(self._plain)

    def read(self, event: Any) -> tuple[str, bool]:
        """What a key event types, and whether it is the game's. An input method takes every
        press, and sends those back that it has no use for."""
        is_press = event.type == xlib.KeyPress
        # With the pointer inside, keys come to an inner window, where nothing would compose them.
        event.xany.window = self._window._window
        if xlib.XFilterEvent(event, event.xany.window):
            return "", not (is_press and self.is_listening)
        if not is_press:
            return "", True
        buffer, status = ctypes.create_string_buffer(_LONGEST_TEXT), c_int()
        context, symbol = self._window._x_ic, xlib.KeySym()
        if not context:  # pyglet makes none without a UTF-8 locale.
            xlib.XLookupString(event.xkey, buffer, _LONGEST_TEXT - 1, byref(symbol), None)
            return buffer.value.decode("ascii", "ignore"), True
        xlib.Xutf8LookupString(
            context, event.xkey, buffer, _LONGEST_TEXT - 1, byref(symbol), byref(status)
        )
        return buffer.value.decode(errors="ignore"), True
