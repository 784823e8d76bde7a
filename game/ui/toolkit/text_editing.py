"""The text of a field while it is being edited."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from game.formats.problems import plain
from game.language.breaks import character_starts, whole_characters
from game.systems.clipboard import Clipboard
from game.systems.keys import Key
from game.ui.toolkit.controls import Do

_WORD = re.compile(r"\w+|[^\w\s]+")


@dataclass
class TextEdit:
    id: str
    """Of its field."""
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

    def _words(self) -> list[tuple[int, int]]:
        """Their spans. A character counts as its first part, so an accent ends no word."""
        places = character_starts(self.text)
        firsts = "".join(self.text[place] for place in places[:-1])
        return [(places[word.start()], places[word.end()]) for word in _WORD.finditer(firsts)]

    def select_word(self) -> None:
        for start, end in self._words():
            if start <= self.caret <= end:
                self.anchor, self.caret = start, end
                return

    def cleaned(self, text: str) -> str:
        return plain(text)

    def insert(self, text: str) -> None:
        start, end = self.selection
        room = max(0, self.longest - len(self.text) + end - start)
        text = self.cleaned(text[: whole_characters(text, room)])
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)
        if self.live:
            self.commit(self.text)

    def _beside_caret(self, key: Key) -> tuple[int, int]:
        """One character to the left and to the right; with Ctrl, or a Mac's Option, one word."""
        if not (key.ctrl or key.alt):
            places = character_starts(self.text)
            before, after = bisect_left(places, self.caret) - 1, bisect_right(places, self.caret)
            return places[max(0, before)], places[min(after, len(places) - 1)]
        words = self._words()
        return (
            max((start for start, _ in words if start < self.caret), default=0),
            min((end for _, end in words if end > self.caret), default=len(self.text)),
        )

    def key(self, key: Key, clipboard: Clipboard) -> bool:
        """Returns whether the key belongs to typing. A cut that cannot copy raises first."""
        start, end = self.selection
        before, after = self._beside_caret(key)
        targets = {"Left": before, "Right": after, "Home": 0, "End": len(self.text)}  # not shown
        if key.name in targets:
            if start < end and not (key.shift or key.ctrl or key.alt):
                targets |= {"Left": start, "Right": end}  # not shown
            self.caret = targets[key.name]
            self.anchor = self.anchor if key.shift else self.caret
        elif key.name in ("Backspace", "Delete"):
            if start == end:
                self.anchor = before if key.name == "Backspace" else after
            self.insert("")
        elif key.chord == "Ctrl+A":
            self.anchor, self.caret = 0, len(self.text)
        elif key.chord in ("Ctrl+C", "Ctrl+X"):
            if start < end:
                clipboard.set_clipboard_text(self.text[start:end])
            if key.name == "X":
                self.insert("")
        else:
            leaves = key.name in ("Enter", "Esc", "Tab", "Up", "Down")
            is_function_key = key.name[0] == "F" and key.name[1:].isdigit()
            # AltGr arrives as Ctrl+Alt on Windows, and types characters.
            is_shortcut = key.ctrl and not key.alt and len(key.name) == 1
            return not (leaves or is_function_key or is_shortcut)
        return True
