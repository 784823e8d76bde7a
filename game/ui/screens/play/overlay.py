"""The base of the dialogs that lie over a game."""

from functools import partial
from typing import Protocol

from game.language import tr
from game.render.patterns import Patterns
from game.session.options import PlayOptions
from game.session.session import Session
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.screens.dialogs.questions import Answer, Dialog
from game.ui.screens.play.stray_keys import StrayKeys
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Command, Do
from game.ui.views.scenes import Scene

TEST_KEY = "F5"
UNDO_KEYS = ("U", "Backspace", "Ctrl+Z")
REDO_KEYS = ("Y", "Ctrl+Y", "Ctrl+Shift+Z")
PRACTICE_TIP = tr("With undo, and kept out of the records")


class StoppedGame(Protocol):
    """What the dialogs need of the game's screen."""

    host: Host
    session: Session
    seats: Seats
    patterns: Patterns
    ticks_since_end: int
    last_played: float

    @property
    def restart_key(self) -> str: ...

    @property
    def scene(self) -> Scene: ...

    def animate(self, seconds: float) -> None: ...

    def watch_the_rest(self) -> None: ...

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
        since = self.host.ui.time if self.ends_play else game.last_played
        self.stray_keys = StrayKeys(
            self.host, game.seats, self.comes_unasked, self.ends_play, since
        )

    @property
    def comes_unasked(self) -> bool:
        """Whether somebody may still be playing as it appears."""
        return False

    @property
    def ends_play(self) -> bool:
        """Whether the game brought it up, so that no key of play may ever answer it."""
        return False

    def key_up(self, key: Key) -> None:
        self.stray_keys.key_up(key)

    def update(self, seconds: float) -> None:
        self.stray_keys.update()

    def again(self) -> None:
        self.answer(self.game.restart)

    @property
    def leave_label(self) -> str:
        if place := self.session.options.place:
            return place.leave_label
        return tr("Back to editor") if self.session.options.is_test else tr("Leave")

    def to_next_level(self, id: str, label: str) -> list[Answer]:
        """Empty outside a pack, and at its end."""
        place = self.session.options.place
        if not (place and place.play_next):
            return []
        return [Answer(id, label, partial(self.after_leaving, place.play_next))]

    def skip(self) -> list[Answer]:
        return self.to_next_level("skip", tr("Skip this level"))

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
            label, tip = (
                tr("Retry these pieces"),
                tr("Start again, with the same pieces in the same order"),
            )
            tries.append(Command("same-pieces", label, retry, "redo", tip=tip))
        if options.has_records and not session.doc.is_puzzle:
            tries.append(
                Command(
                    "practise", tr("Practise with undo"), self._practise, "target", tip=PRACTICE_TIP
                )
            )
        return tries

    def key_down(self, key: Key) -> bool:
        if self.stray_keys.takes(key):
            return True
        if self.game.seats.action_of(key) == "restart":
            self.again()
        elif key.name == TEST_KEY and self.session.options.is_test:
            self.game.close()
        else:
            return False
        return True
