"""Reading another program's clipboard on X11.

pyglet waits for its owner for ever, and sees neither pictures nor text that comes in parts.
This has a connection of its own, so that waiting takes no key press from the window.
"""

from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong, sizeof, string_at
from itertools import cycle
from select import select
from struct import iter_unpack
from time import monotonic
from typing import Any

from pyglet.libs.x11 import xlib

from game.language import tr
from game.systems.clipboard import ClipboardError

_PATIENCE, _LONGEST_TRANSFER = 1.0, 1.8
"""Seconds for one answer, and for all of them."""
_TEXTS = {"UTF8_STRING": "utf-8", "text/plain;charset=utf-8": "utf-8", "text/uri-list": "utf-8"}
_TEXTS |= {"text/plain": "utf-8", "STRING": "latin-1"}
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_NO_ANSWER = tr("The program that holds the clipboard does not answer. Copy it again.")
_OTHER_KIND = tr(
    "The clipboard holds neither text nor a PNG picture. Copy a share code, or a file."
)


class X11Clipboard:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._display = xlib.XOpenDisplay(None)
        if not self._display:
            raise ClipboardError(tr("The clipboard cannot be reached."))
        root = xlib.XDefaultRootWindow(self._display)
        self._window = xlib.XCreateSimpleWindow(self._display, root, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSelectInput(self._display, self._window, xlib.PropertyChangeMask)
        # A late answer to an earlier question must not pass for the present one's.
        self._mailboxes = cycle([self._atom(f"BLOCKFALL_PASTE_{n}") for n in range(16)])
        self._deadline = 0.0

    def _atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self._display, name.encode(), False))

    def read(self) -> str | bytes:
        if not xlib.XGetSelectionOwner(self._display, self._atom("CLIPBOARD")):
            return ""
        self._deadline = monotonic() + _LONGEST_TRANSFER
        listed = self._ask("TARGETS") or b""
        offered = {atom for (atom,) in iter_unpack("L", listed[: len(listed) & -sizeof(c_ulong)])}
        # Some programs give text without listing it.
        wanted = [kind for kind in (*_TEXTS, *_PICTURES) if self._atom(kind) in offered]
        has_picture = any(kind in _PICTURES for kind in wanted)
        for kind in wanted or ["UTF8_STRING"] * (not offered):
            if (data := self._ask(kind)) is None:
                continue
            if kind in _PICTURES:
                return data
            # A browser may give a copied picture's address as its text.
            if not (has_picture and data.startswith((b"http:", b"https:", b"blob:"))):
                return data.decode(_TEXTS[kind], "replace")
        raise ClipboardError(_OTHER_KIND)

    def _ask(self, kind: str) -> bytes | None:
        box, target = next(self._mailboxes), self._atom(kind)
        clipboard = self._atom("CLIPBOARD")
        xlib.XConvertSelection(self._display, clipboard, target, box, self._window, 0)
        while True:
            answer = self._next_event(xlib.SelectionNotify).xselection
            if answer.property == box:
                data, given = self._take(box)
                return self._take_parts(box) if given == self._atom("INCR") else data
            if not answer.property and answer.target in (target, 0):
                return None

    def _take_parts(self, box: int) -> bytes:
        """All are taken, or their sender would wait for ever; only enough to refuse is kept."""
        whole = bytearray()
        while True:
            change = self._next_event(xlib.PropertyNotify).xproperty
            if change.atom == box and change.state == xlib.PropertyNewValue:
                if not (part := self._take(box)[0]):
                    return bytes(whole)
                whole += part if len(whole) <= self._most_bytes else b""

    def _next_event(self, kind: int) -> Any:
        event, deadline = xlib.XEvent(), min(self._deadline, monotonic() + _PATIENCE)
        while (left := deadline - monotonic()) > 0:
            if xlib.XPending(self._display):
                xlib.XNextEvent(self._display, byref(event))
                if event.type == kind:
                    return event
            else:
                select([xlib.XConnectionNumber(self._display)], [], [], left)
        raise ClipboardError(_NO_ANSWER)

    def _take(self, box: int) -> tuple[bytes, int]:
        """The content of a property and its type. Deleting it asks for the next part."""
        kind, bits, count, left = xlib.Atom(), c_int(), c_ulong(), c_ulong()
        data = POINTER(c_ubyte)()
        results = map(byref, (kind, bits, count, left, data))
        xlib.XGetWindowProperty(self._display, self._window, box, 0, 2**28, True, 0, *results)
        size = sizeof(c_ulong) if bits.value == 32 else bits.value // 8
        content = string_at(data, count.value * size) if data else b""
        xlib.XFree(data)
        return content, kind.value
