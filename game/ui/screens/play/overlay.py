"""The base of the dialogs that lie over a game."""

from functools import partial
from typing import Protocol

from game.engine.inputs import Action
from game.session.options import PlayOptions
from game.session.session import Session
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Command, Do

TEST_KEY = "F5"
UNDO_KEYS = ("U", "Backspace", "Ctrl+Z")
PRACTICE_TIP = "With undo, and kept out of the records"
_MOMENT = 0.9
"""Seconds without a key of play, after which the players have seen that the game has stopped."""


class StoppedGame(Protocol):
    """What the dialogs need of the game's screen."""

    host: Host
    session: Session
    seats: Seats
    ticks_since_end: int

    def animate(self, seconds: float) -> None: ...

    def undo(self) -> None: ...

    def restart(self, seed: int | None = None) -> None: ...

    def finish_later(self) -> None: ...

    def before_leaving(self, leave: Do) -> None: ...

    def close(self) -> None: ...


class GameOverlay(Dialog):
    """A dialog that can restart or leave the game beneath it."""

    def __init__(self, game: StoppedGame) -> None:
        super().__init__(game.host)
        self.game, self.session = game, game.session
        self._ignores_keys_until = self.host.ui.time + _MOMENT if self.comes_unasked else 0
        self._meant_for_play = {key for key in self.host.devices.keys_down if self.comes_unasked}

    @property
    def comes_unasked(self) -> bool:
        """Whether somebody may still be playing as it appears."""
        return True

    def key_up(self, key: Key) -> None:
        if key.identity in self._meant_for_play and self._is_of_play(key):
            self._meant_for_play.remove(key.identity)
            self._ignores_keys_until = self.host.ui.time + _MOMENT

    def _is_of_play(self, key: Key) -> bool:
        return self.game.seats.action_of(key) in tuple(Action)

    def again(self) -> None:
        self.answer(self.game.restart)

    @property
    def leave_label(self) -> str:
        return "Back to editor" if self.session.options.is_test else "Leave"

    def after_leaving(self, do: Do) -> None:
        def leave() -> None:
            self.game.close()
            do()

        self.game.before_leaving(leave)

    def _practise(self) -> None:
        now = self.session.options
        options = PlayOptions(now.players, now.own, seed=now.seed, is_practice=True)
        self.after_leaving(partial(self.host.play, self.session.doc, options))

    def other_tries(self) -> list[Command]:
        """Ways to play again, beside a plain restart."""
        session, options = self.session, self.session.options
        is_fixed = options.seed is not None or (options.start and options.is_practice)
        tries = []
        if session.level.depends_on_chance and not is_fixed:
            retry = partial(self.answer, partial(self.game.restart, session.match.seed))
            tip = "Start again with this deal"
            tries.append(Command("same-pieces", "Same pieces", retry, "redo", tip=tip))
        if options.has_records and not session.doc.is_puzzle:
            tries.append(
                Command("practise", "Practise", self._practise, "target", tip=PRACTICE_TIP)
            )
        return tries

    def key_down(self, key: Key) -> bool:
        if self.host.ui.time < self._ignores_keys_until and self._is_of_play(key):
            self._meant_for_play.add(key.identity)
        elif self.game.seats.action_of(key) == "restart":
            self.again()
        elif key.name == TEST_KEY and self.session.options.is_test:
            self.game.close()
        else:
            return False
        return True
