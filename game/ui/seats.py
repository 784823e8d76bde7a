"""From held keys to the players' inputs."""

from collections.abc import Callable, Sequence

from game.engine.inputs import Action
from game.library.bindings import Bindings, action_for
from game.ui.keys import Key


class Seats:
    def __init__(
        self,
        bindings: Sequence[Bindings],
        hovers: bool,
        send: Callable[[int, Action, bool], object],
    ) -> None:
        self._bindings, self._hovers, self._send = bindings, hovers, send
        self._down: dict[str, tuple[int, Action]] = {}

    def meaning(self, key: Key) -> tuple[int, str] | None:
        # The place of a key comes first; its letter serves where the place has no use.
        for name in (key.position, key.name):
            for player, bindings in enumerate(self._bindings):
                if action := action_for(bindings, name, self._hovers):
                    return player, action
        return None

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
            self._down[key.position] = held
            self._send(*held, True)
        return name

    def release(self, key: Key) -> None:
        held = self._down.pop(key.position, None)
        if held and held not in self._down.values():
            self._send(*held, False)

    def release_all(self) -> None:
        for held in dict.fromkeys(self._down.values()):
            self._send(*held, False)
        self._down.clear()
