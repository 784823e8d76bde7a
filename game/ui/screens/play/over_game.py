"""The base of the dialogs that lie over a game."""

from collections.abc import Callable
from typing import Protocol

from game.engine.inputs import Action
from game.engine.playback import Recording
from game.engine.progress import Progress
from game.ui.input.seats import Seats
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.keys import Key

TEST_KEY = "F5"
Tested = Callable[[Recording], object]
"""Marks a trial from the editor: it gets each grid game won, and no record is kept."""
_MOMENT = 0.9
"""Seconds without a key of play, after which the players have seen that the game has stopped."""


class StoppedGame(Protocol):
    """What they need of the game's screen."""

    host: Host
    seats: Seats
    seat_names: tuple[str, ...]
    tested: Tested | None

    @property
    def play(self) -> Progress: ...

    @property
    def leave_label(self) -> str: ...

    def restart(self) -> None: ...

    def close(self) -> None: ...


class OverGame(Dialog):
    """A dialog that can restart or leave the game beneath it."""

    def __init__(self, game: StoppedGame) -> None:
        super().__init__(game.host)
        self.game = game
        self._deaf_until = self.host.ui.time + _MOMENT if self.comes_unasked else 0
        self._meant_for_play = {key for key in self.host.devices.keys_down if self.comes_unasked}

    @property
    def comes_unasked(self) -> bool:
        """Whether somebody may still be playing as it appears."""
        return True

    def key_up(self, key: Key) -> None:
        if key.identity in self._meant_for_play and self._is_of_play(key):
            self._meant_for_play.remove(key.identity)
            self._deaf_until = self.host.ui.time + _MOMENT

    def _is_of_play(self, key: Key) -> bool:
        return self.game.seats.action_of(key) in tuple(Action)

    def again(self) -> None:
        self.answer(self.game.restart)

    def key_down(self, key: Key) -> bool:
        if self.host.ui.time < self._deaf_until and self._is_of_play(key):
            self._meant_for_play.add(key.identity)
        elif self.game.seats.action_of(key) == "restart":
            self.again()
        elif key.name == TEST_KEY and self.game.tested:
            self.game.close()
        else:
            return False
        return True
