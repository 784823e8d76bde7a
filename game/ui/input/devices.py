"""The state of the keyboard and the controllers, whichever screen is on top."""

from collections.abc import Callable

from game.language import tr
from game.storage.bindings import Bindings, action_for
from game.storage.settings_file import SettingsFile
from game.systems.key_labels import key_label
from game.systems.keys import ARROWS, Key

_IN_MENUS = {  # not shown
    "Pad A": "Enter",
    "Pad B": "Esc",
    "Pad Start": "Esc",
    "Pad Y": "F1",
    "Left Bumper": "Shift+Tab",
    "Right Bumper": "Tab",
    "Left Trigger": "PageUp",
    "Right Trigger": "PageDown",
} | {f"{part} {way}": way for part in ("Pad", "Stick", "Right Stick") for way in ARROWS}


def as_menu_key(key: Key) -> Key | None:
    chord = _IN_MENUS.get(key.name)
    return Key.named(chord)._replace(position=key.position, pad=key.pad) if chord else None


class Devices:
    def __init__(self, settings: SettingsFile, now: Callable[[], float]) -> None:
        self._settings, self.now = settings, now
        self.keys_down: dict[tuple[int, str], Key] = {}
        """By `Key.identity`, in the order pressed."""
        self.pads: list[int] = []
        """The numbers of the controllers that are connected, in order."""
        self.label_of: Callable[[str], str] = key_label
        """What the user's keyboard has printed on the key in a given place."""
        self._first_keys: tuple[object, dict[tuple[str, bool, str], str | None]] = None, {}
        """The settings, and the answers that they gave. Each frame asks again."""

    def bindings(self, seat: str) -> Bindings:
        return self._settings.value.bindings(seat)

    def key_in_play(self, seat: str, hovers: bool, action: str) -> str:
        """The first that does it. Where pieces hover, Up no longer turns."""
        if self._first_keys[0] is not self._settings.value:
            self._first_keys = self._settings.value, {}
        known, asked = self._first_keys[1], (seat, hovers, action)
        if asked not in known:
            bindings = self.bindings(seat)
            keys = (key for key in bindings[action] if action_for(bindings, key, hovers) == action)
            known[asked] = next(keys, None)
        return self.label_of(key) if (key := known[asked]) else tr("No key")
