"""The base of the dialogs that lie over a game."""

from functools import partial
from typing import Protocol

from game.engine.inputs import Action
from game.engine.play.progress import Progress
from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.replays.run import LiveRun
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.play.result_saver import ResultSaver
from game.ui.screens.play_options import PlayOptions
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Command, Do

TEST_KEY = "F5"
UNDO_KEYS = ("U", "Backspace", "Ctrl+Z")
PRACTICE_TIP = "With undo, and kept out of the records"
_MOMENT = 0.9
"""Seconds without a key of play, after which the players have seen that the game has stopped."""


class StoppedGame(Protocol):
    """What they need of the game's screen."""

    host: Host
    doc: LevelDoc
    level: Level
    options: PlayOptions
    keeper: ResultSaver
    run: LiveRun
    seats: Seats
    seat_names: tuple[str, ...]

    @property
    def play(self) -> Progress: ...

    def restart(self, seed: int | None = None) -> None: ...

    def finish_later(self) -> None: ...

    def before_leaving(self, leave: Do) -> None: ...

    def close(self) -> None: ...


class GameOverlay(Dialog):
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

    @property
    def leave_label(self) -> str:
        return "Back to editor" if self.game.options.tested else "Leave"

    def after_leaving(self, do: Do) -> None:
        def leave() -> None:
            self.game.close()
            do()

        self.game.before_leaving(leave)

    def _practise(self) -> None:
        game = self.game
        options = PlayOptions(opponent=game.options.opponent, seed=game.options.seed)
        self.after_leaving(partial(self.host.play, game.doc, options._replace(is_practice=True)))

    def other_tries(self) -> list[Command]:
        """Those that differ from a restart."""
        game, options = self.game, self.game.options
        is_fixed = options.seed is not None or (options.start and options.is_practice)
        tries = []
        if game.level.depends_on_chance and not is_fixed:
            retry = partial(self.answer, partial(game.restart, game.run.match.seed))
            tip = "Start again with this deal"
            tries.append(Command("same-pieces", "Same pieces", retry, "redo", tip=tip))
        if game.keeper.has_records and not game.doc.is_puzzle:
            tries.append(
                Command("practise", "Practise", self._practise, "target", tip=PRACTICE_TIP)
            )
        return tries

    def key_down(self, key: Key) -> bool:
        if self.host.ui.time < self._deaf_until and self._is_of_play(key):
            self._meant_for_play.add(key.identity)
        elif self.game.seats.action_of(key) == "restart":
            self.again()
        elif key.name == TEST_KEY and self.game.options.tested:
            self.game.close()
        else:
            return False
        return True
