"""From held keys and buttons to the players' inputs."""

from collections.abc import Callable, Mapping

from game.engine.inputs import DIRECTIONS, Action
from game.storage.bindings import action_for
from game.systems.keys import Key
from game.ui.input.devices import Devices

_BOUNCE = 0.06
"""Seconds. A button that is back sooner has bounced; only directions are tapped that fast."""
_CTRL_KEYS = "Ctrl", "Right Ctrl"  # not shown
_ALT_KEYS = "Alt", "Right Alt", "Loption", "Roption"  # not shown


class Seats:
    def __init__(
        self,
        devices: Devices,
        seats: Mapping[int, str],
        hovers: Callable[[], bool],
        send: Callable[[int, Action, bool], object],
    ) -> None:
        """`seats` has the name of each local player's keys, by the player's number."""
        self._devices, self._seats, self._hovers, self._send = devices, seats, hovers, send
        self._down: dict[tuple[int, str], tuple[int, Action]] = {}
        self._released_at: dict[tuple[int, str], float] = {}
        pads, players = devices.pads, [*seats]
        # With fewer controllers than players, the first player keeps the keyboard.
        without = max(0, len(seats) - len(pads))
        self._players = dict.fromkeys(pads, max(seats)) | dict(
            zip(pads, players[without:], strict=False)
        )

    def _player_of(self, pad: int) -> int:
        """A controller keeps its player. A newcomer takes the last one who has none."""
        if pad not in self._players:
            free = self._seats.keys() - set(self._players.values())
            self._players[pad] = max(free, default=max(self._seats))
        return self._players[pad]

    def _is_chord(self, key: Key) -> bool:
        """Ctrl or Alt makes a shortcut of a key, unless it is itself held as a key of play."""
        for is_held, places in ((key.ctrl, _CTRL_KEYS), (key.alt, _ALT_KEYS)):
            down = (Key(place, place) for place in places if (0, place) in self._devices.keys_down)
            if is_held and not any(map(self.meaning, down)):
                return True
        return False

    def meaning(self, key: Key) -> tuple[int, str] | None:
        bindings = self._devices.bindings
        if key.pad:
            action = action_for(bindings("pad"), key.position, self._hovers())
            return (self._player_of(key.pad), action) if action else None
        if self._is_chord(key):
            return None
        # The place of a key comes first; its letter serves where the place has no use.
        for name in (key.position, key.name):
            for player, seat in self._seats.items():
                if action := action_for(bindings(seat), name, self._hovers()):
                    return player, action
        return None

    @property
    def held(self) -> list[tuple[int, Action]]:
        return list(self._down.values())

    def tap_of(self, player: int, action: Action) -> tuple[bool, ...]:
        """The presses and releases for the mouse. A key that is held must first be let go."""
        return (False, True, False) if (player, action) in self.held else (True, False)

    def action_of(self, key: Key) -> str | None:
        meaning = self.meaning(key)
        return meaning[1] if meaning else None

    def press(self, key: Key) -> str | None:
        """Sends a move on. Gives the name of the key's action, if it has one."""
        meaning = self.meaning(key)
        if meaning is None:
            return None
        player, name = meaning
        if name in tuple(Action) and (name in DIRECTIONS or not self._has_bounced(key)):
            held = player, Action(name)
            if held in self._down.values():  # A second key for it is a new press.
                self._send(*held, False)
            self._down[key.identity] = held
            self._send(*held, True)
        return name

    def _has_bounced(self, key: Key) -> bool:
        released = self._released_at.get(key.identity)
        return released is not None and self._devices.now() - released < _BOUNCE

    def release(self, key: Key) -> None:
        if key.pad:
            self._released_at[key.identity] = self._devices.now()
        held = self._down.pop(key.identity, None)
        if held and held not in self._down.values():
            self._send(*held, False)

    def release_all(self) -> None:
        for held in dict.fromkeys(self._down.values()):
            self._send(*held, False)
        self._down.clear()

    def carry_over(self) -> None:
        """To another match, in which no key is down yet."""
        self._down.clear()
        self.press_held_directions()

    def press_held_directions(self) -> None:
        """Those that went down while this game was not listening."""
        for key in list(self._devices.keys_down.values()):
            if key.identity not in self._down and self.action_of(key) in DIRECTIONS:
                self.press(key)
