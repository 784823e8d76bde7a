"""Keys by name, whatever the keyboard's layout."""

import re
import sys
from typing import NamedTuple

from game.language import altered


class Key(NamedTuple):
    name: str
    """What is printed on the key, for shortcuts."""
    position: str
    """What a US keyboard has in that place, for play."""
    ctrl: bool = False
    shift: bool = False
    alt: bool = False
    pad: int = 0
    """The number of the controller that it is on, from 1; 0 is the keyboard."""

    @classmethod
    def named(cls, chord: str) -> "Key":
        *held, name = chord.split("+")
        return cls(name, name, "Ctrl" in held, "Shift" in held, "Alt" in held)

    @property
    def identity(self) -> tuple[int, str]:
        """The same for its press and its release, whatever else is held."""
        return self.pad, self.position

    @property
    def types(self) -> bool:
        """Whether a press of it makes a character."""
        is_sign = len(self.name) == 1 or self.name == "Space" or self.name.startswith("Num ")
        return is_sign and not self.pad and (self.alt or not self.ctrl)  # AltGr is Ctrl+Alt.

    @property
    def chord(self) -> str:
        held = "Ctrl+" * self.ctrl + "Alt+" * self.alt + "Shift+" * self.shift  # not shown
        return held + self.name


ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}  # not shown

_ON_A_MAC = {"Ctrl+": "Cmd+", "Alt+": "Option+", "F11": "Ctrl+Cmd+F"}  # not shown
_RENAMED = re.compile(r"\b(?:Ctrl\+(?=\w)|Alt\+(?=\w)|F11\b)", re.ASCII)
"""Japanese puts no space before a shortcut, so only ASCII counts as a word."""


def _on_a_mac(text: str) -> str:
    return _RENAMED.sub(lambda found: _ON_A_MAC[found[0]], text)


def spelled(text: str) -> str:
    """With its shortcuts as this system's keyboard has them."""
    return altered(text, _on_a_mac) if sys.platform == "darwin" else text
