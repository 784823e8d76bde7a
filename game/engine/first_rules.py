"""Where `rules_version` 1 differs. Stored games depend on every line, faults included."""

from game.engine.game import TURNS, Event, Game, Happened
from game.engine.inputs import Action


class FirstRulesGame(Game):
    def _start_piece(self) -> None:
        super()._start_piece()
        self._shift_cut_due = False

    def _hold(self) -> None:
        """A dropped piece without room ends the game."""
        if self.play.hold(needs_room=self.play.hovers):
            self._events.append(Event(Happened.HOLD))
            self._start_piece()

    def _fall_between_steps(self) -> None:
        """An instant shift jumps gaps."""

    def _apply_early_keys(self) -> None:
        """Only turn and hold keys that are still down count; taps are lost."""
        keys = self._keys
        early, keys.early = keys.early, []
        wanted = keys.held if self._ticks_since_clearing else early
        for action in (Action.HOLD, *TURNS):
            if action in wanted and action in keys.held and self.in_control:
                self._act(action)
