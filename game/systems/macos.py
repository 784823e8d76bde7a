"""macOS."""

import sys
from importlib import import_module
from typing import Any

import pyglet

from game.systems.desktop import Desktop
from game.systems.key_symbols import MAC_POSITIONS, key_from
from game.systems.keys import Key

_KEY_DOWN, _KEY_UP, _WHEEL = 10, 11, 22
"""Types of NSEvent."""
_MENU_TITLE_AND_DOCK = 130
_LABELS = {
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
        return key

    def printed_at(self, position: str) -> str | None:
        """A letter is known once its key has been pressed."""
        return self._labels.get(position)

    def notches(self, amount: float) -> float:
        # A slow notch of a real wheel arrives as a tenth, as a trackpad's least move does.
        event = self._event(_WHEEL)
        if event is None or event.hasPreciseScrollingDeltas():
            return amount
        return max(amount, 1) if amount > 0 else min(amount, -1)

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
