"""Keys and text as they arrive, made into presses that all end and characters that are whole."""

from typing import Protocol

from pyglet.window import key as symbols

from game.systems.desktop import Desktop
from game.systems.keys import Key

_COMMAND_KEYS = symbols.LCOMMAND, symbols.RCOMMAND
_MODIFIERS = {
    *_COMMAND_KEYS,
    *(symbols.LSHIFT, symbols.RSHIFT, symbols.LCTRL, symbols.RCTRL),
    *(symbols.LOPTION, symbols.ROPTION),
}
_CTRL_AND_COMMAND = symbols.MOD_CTRL | symbols.MOD_COMMAND


class Typist(Protocol):
    def key_down(self, key: Key, text_follows: bool = True) -> None: ...

    def key_up(self, key: Key) -> None: ...

    def text(self, text: str) -> None: ...


class KeyEvents:
    def __init__(self, desktop: Desktop, typist: Typist) -> None:
        self._desktop, self._typist = desktop, typist
        self._held: dict[str, Key] = {}
        """By position, without the modifiers."""
        self._first_half = ""

    def press(self, symbol: int | None, modifiers: int) -> None:
        if self._desktop.composes_with_key() and not modifiers & symbols.MOD_COMMAND:
            return
        key = self._desktop.key(symbol, modifiers)
        if key.name == "F" and modifiers & _CTRL_AND_COMMAND == _CTRL_AND_COMMAND:
            key = Key.named("F11")  # A Mac keeps F11 for itself, and has this for full screen.
        self._typist.key_down(key, text_follows=not self._desktop.text_comes_first)
        if symbol not in _MODIFIERS:
            self._held[key.position] = key
        # While Cmd is down, a Mac tells of no other key's release.
        if modifiers & symbols.MOD_COMMAND or symbol in _COMMAND_KEYS:
            while self._held:
                self._typist.key_up(self._held.popitem()[1])

    def release(self, symbol: int | None, modifiers: int) -> None:
        key = self._desktop.key(symbol, modifiers)
        self._held.pop(key.position, None)
        self._typist.key_up(key)

    def text(self, text: str) -> None:
        """Windows sends an emoji as two halves."""
        text, self._first_half = self._first_half + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._first_half = text[:-1], text[-1]
        if whole := text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore"):
            self._typist.text(whole)
