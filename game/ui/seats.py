"""From held keys and buttons to the players' inputs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from game.engine.inputs import Action
from game.library.bindings import action_for
from game.ui.keys import Key

if TYPE_CHECKING:
    from game.ui.app import App


class Seats:
    def __init__(
        self,
        app: "App",
        names: Sequence[str],
        hovers: bool,
        send: Callable[[int, Action, bool], object],
    ) -> None:
        self._app, self._names, self._hovers, self._send = app, names, hovers, send
        self._down: dict[tuple[int, str], tuple[int, Action]] = {}

    def meaning(self, key: Key) -> tuple[int, str] | None:
        bindings = self._app.settings.bindings
        if key.pad:
            action = action_for(bindings("pad"), key.position, self._hovers)
            # With fewer controllers than players, the first player keeps the keyboard.
            without = max(0, len(self._names) - len(self._app.pads.connected))
            return (min(without + key.pad, len(self._names)) - 1, action) if action else None
        # The place of a key comes first; its letter serves where the place has no use.
        for name in (key.position, key.name):
            for player, seat in enumerate(self._names):
                if action := action_for(bindings(seat), name, self._hovers):
                    return player, action
        return None

    def action_of(self, key: Key) -> str | None:
        meaning = self.meaning(key)
        return meaning[1] if meaning else None

    def press(self, key: Key) -> str | None:
        """Sends a move on. Gives the name of the key's action, if it has one."""
        meaning = self.meaning(key)
        if meaning is None:
            return None
        player, name = meaning
        if name in tuple(Action):
            held = player, Action(name)
            if held in self._down.values():  # A second key for it is a new press.
                self._send(*held, False)
            self._down[key.pad, key.position] = held
            self._send(*held, True)
        return name

    def release(self, key: Key) -> None:
        held = self._down.pop((key.pad, key.position), None)
        if held and held not in self._down.values():
            self._send(*held, False)

    def release_all(self) -> None:
        for held in dict.fromkeys(self._down.values()):
            self._send(*held, False)
        self._down.clear()
