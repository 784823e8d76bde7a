"""Where `rules_version` 1 differs. Stored games depend on every line, faults included."""

from game.engine.inputs import TURNS, Action
from game.engine.timing.events import Event, EventKind
from game.engine.timing.game import Game


class FirstRulesGame(Game):
    def _note_new_piece(self) -> None:
        """There is no shift cut."""

    def _hold(self) -> None:
        """A dropped piece without room ends the game. Stages came later."""
        if self.play.hold(needs_room=self.play.hovers or bool(self.play.whole.stages)):
            self._events.append(Event(EventKind.HOLD))
            self._start_piece()

    def _fall_between_steps(self) -> None:
        """An instant shift jumps gaps."""

    def _apply_early_keys(self) -> None:
        """Only turn and hold keys that are still down count; taps are lost."""
        keys = self._keys
        early = keys.drain_early()
        wanted = keys.held if self._ticks_since_clearing else early
        for action in (Action.HOLD, *TURNS):
            if action in wanted and action in keys.held and self.in_control:
                self._act(action)
