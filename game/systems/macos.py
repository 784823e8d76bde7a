"""macOS."""

import os
import sys
from importlib import import_module
from typing import Any

import pyglet

from game.systems.clipboard import NOT_COPIED, ClipboardError
from game.systems.desktop import Desktop
from game.systems.key_symbols import MAC_POSITIONS, key_from
from game.systems.keys import Key

_KEY_DOWN, _KEY_UP, _WHEEL = 10, 11, 22
"""Types of NSEvent."""
_MENU_TITLE_AND_DOCK = 130
_LABELS = {  # not shown
    "Lcommand": "Cmd",
    "Rcommand": "Right Cmd",
    "Loption": "Option",
    "Roption": "Right Option",
}
_TIMER_STEP = 0.001


class MacOS(Desktop):
    scaling = "stretch"
    """Everything is then in points."""
    text_comes_first = True

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._labels = dict(_LABELS)
        self._has_caret = self._was_composing = False
        self._application = self._answer_the_system(import_module("pyglet.app.cocoa"))

    def _answer_the_system(self, cocoa: Any) -> Any:
        """Teaches pyglet's application delegate two more messages. Gives the NSApplication."""
        method = cocoa._AppDelegate_Implementation._AppDelegate.method

        def applicationShouldTerminate_(delegate: Any, sender: Any) -> int:
            # Cmd+Q, the Dock's Quit and logging out would end the process without a question.
            return int(self.window.close_if_agreed())

        def application_openFile_(delegate: Any, sender: Any, name: Any) -> bool:
            path = cocoa.cocoapy.cfstring_to_string(name)
            if path not in sys.argv:  # Each word of the command line comes this way too.
                self.window.dispatch_event("on_file_drop", 0, 0, [path])
            return True

        method("Q@")(applicationShouldTerminate_)
        method("B@@")(application_openFile_)
        application = cocoa.NSApplication.sharedApplication()
        application.setDelegate_(application.delegate())  # It looks at the methods anew.
        return application

    def _event(self, *types: int) -> Any:
        """The one being handled. Asking another type for a key code would end the process."""
        event = self._application.currentEvent()
        return event if event is not None and event.type() in types else None

    def key(self, symbol: int | None, modifiers: int) -> Key:
        event = self._event(_KEY_DOWN, _KEY_UP)
        position = None if event is None else MAC_POSITIONS.get(event.keyCode())
        key = key_from(symbol, modifiers, position)
        if position:
            self._labels[position] = key.name
        if self._event(_KEY_UP) is not None:  # pyglet keeps a held Backspace's repeats to itself.
            self._was_composing = self._is_composing()
        return key

    def _is_composing(self) -> bool:
        return bool(self.window._nsview._textview.hasMarkedText())

    def composes_with_key(self) -> bool:
        """pyglet gives each key to the input method and then to the game. So by now the Enter that
        ends a composition has ended it. Outside a field every key is the game's."""
        if self._event(_KEY_DOWN) is None:
            return False
        was_composing, self._was_composing = self._was_composing, self._is_composing()
        return self._has_caret and (was_composing or self._was_composing)

    def follow_caret(self, caret: tuple[int, int] | None) -> None:
        """Keys that were pressed in play, or in another field, must not turn up in this one."""
        if caret is None and self._is_composing():
            view = self.window._nsview._textview
            if (context := view.inputContext()) is not None:
                context.discardMarkedText()
            view.setString_(view.empty_string)
        # A click on a candidate ends a composition without a key, and moves the caret.
        self._has_caret, self._was_composing = caret is not None, self._is_composing()

    def printed_at(self, position: str) -> str | None:
        """A letter is known once its key has been pressed."""
        return self._labels.get(position)

    def notches(self, amount: float) -> float:
        # pyglet turns the system's sign round, as it must for the pointer but not for the wheel.
        if (event := self._event(_WHEEL)) is None:
            return -amount
        amount = float(event.deltaY())
        if event.hasPreciseScrollingDeltas():
            return amount
        # A slow notch of a real wheel arrives as a tenth, as a trackpad's least move does.
        return max(amount, 1) if amount > 0 else min(amount, -1)

    def copy(self, text: str) -> None:
        self._copy_unchecked(text)
        if self.window.get_clipboard_text() != text:
            raise ClipboardError(NOT_COPIED)

    def copy_picture(self, png: bytes) -> None:
        darwin = import_module("pyglet.libs.darwin")
        named = darwin.cocoapy.ObjCClass
        with darwin.AutoReleasePool():
            pasteboard = named("NSPasteboard").generalPasteboard()
            pasteboard.clearContents()
            data = named("NSData").dataWithBytes_length_(png, len(png))
            if not pasteboard.setData_forType_(data, darwin.cocoapy.get_NSString("public.png")):
                raise ClipboardError(NOT_COPIED)

    def clipboard_at_hand(self) -> str | None:
        """Cocoa's pasteboard belongs to the main thread. The Finder gives a copied file's bare
        name as text, so the file comes first."""
        return self._copied_file() or self.window.get_clipboard_text() or None

    def _copied_file(self) -> str | None:
        """Read as pyglet reads a dropped one. Pillow finds only pictures here."""
        darwin = import_module("pyglet.libs.darwin")
        named = darwin.cocoapy.ObjCClass
        with darwin.AutoReleasePool():
            only_files = named("NSDictionary").dictionaryWithObject_forKey_(
                named("NSNumber").numberWithBool_(True),
                darwin.NSPasteboardURLReadingFileURLsOnlyKey,
            )
            pasteboard = named("NSPasteboard").generalPasteboard()
            kinds = named("NSArray").arrayWithObject_(named("NSURL"))
            files = pasteboard.readObjectsForClasses_options_(kinds, only_files)
            if files is None or not files.count():
                return None
            return os.fsdecode(files.objectAtIndex_(0).fileSystemRepresentation())

    @property
    def zoom(self) -> float:
        return 1

    def room(self) -> tuple[int, int]:
        width, height = super().room()
        return width, height - _MENU_TITLE_AND_DOCK

    def run(self) -> None:
        # On an M1 pyglet polls by a timer, which without a step would keep a core busy.
        polls = hasattr(pyglet.app.event_loop, "platform_event_loop")
        pyglet.app.run(_TIMER_STEP if polls else None)
