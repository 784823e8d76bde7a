"""The text of a field while it is being edited."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from game.formats.problems import plain
from game.ui.controls import Do
from game.ui.keys import Key


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


@dataclass
class Typing:
    name: str
    text: str
    commit: Callable[[str], object]
    submit: Do | None = None
    """After Enter."""
    live: bool = False
    """Commit after every change."""
    longest: int = 200

    def __post_init__(self) -> None:
        self.original = self.text
        self.anchor, self.caret = 0, len(self.text)
        self.first_shown = 0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def insert(self, text: str) -> None:
        start, end = self.selection
        text = plain(text[: max(0, self.longest - len(self.text) + end - start)])
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)
        if self.live:
            self.commit(self.text)

    def key(self, key: Key, clipboard: Clipboard) -> bool:
        """Returns whether the key belongs to typing."""
        start, end = self.selection
        targets = {
            "Left": self.caret - 1,
            "Right": self.caret + 1,
            "Home": 0,
            "End": len(self.text),
        }
        if key.name in targets:
            if start < end and not key.shift:
                targets |= {"Left": start, "Right": end}
            self.caret = max(0, min(len(self.text), targets[key.name]))
            self.anchor = self.anchor if key.shift else self.caret
        elif key.name in ("Backspace", "Delete"):
            if start == end:
                self.anchor = max(0, start - 1) if key.name == "Backspace" else start + 1
            self.insert("")
        elif key.chord == "Ctrl+A":
            self.anchor, self.caret = 0, len(self.text)
        elif key.chord in ("Ctrl+C", "Ctrl+X"):
            clipboard.set_clipboard_text(self.text[start:end])
            if key.name == "X":
                self.insert("")
        elif key.chord == "Ctrl+V":
            self.insert(clipboard.get_clipboard_text().strip())
        else:
            leaves = key.name in ("Enter", "Esc", "Tab", "Up", "Down")
            is_function_key = key.name[0] == "F" and key.name[1:].isdigit()
            # AltGr arrives as Ctrl+Alt on Windows, and types characters.
            is_shortcut = key.ctrl and not key.alt and len(key.name) == 1
            return not (leaves or is_function_key or is_shortcut)
        return True
