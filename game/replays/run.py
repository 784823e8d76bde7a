"""A match that is being played, with its figures and the way back."""

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.playback import as_replayed
from game.engine.ranking import Attempt
from game.engine.timing.events import Event
from game.replays.matches import AnyMatch, attempt_of
from game.replays.review import Review
from game.replays.statistics import Moment, Statistics
from game.replays.undo_stack import UndoStack


class LiveRun:
    def __init__(self, match: AnyMatch, can_undo: bool) -> None:
        self.match = match
        self.statistics = [Statistics(match.level) for _ in match.games]
        self.turns = UndoStack(match) if can_undo and isinstance(match, Match) else None

    @classmethod
    def after(cls, review: Review, can_undo: bool) -> "LiveRun":
        """It uses the review up."""
        run = cls(review.hand_over(), can_undo=False)
        run.statistics, run.turns = review.statistics, review.turns if can_undo else None
        return run

    def _note_turn(self) -> None:
        if self.turns and isinstance(self.match, Match):
            self.turns.note(self.match)

    def apply(self, player: int, action: Action, pressed: bool) -> None:
        self.match.apply(player, action, pressed)
        self._note_turn()

    def tick(self) -> list[list[Event]]:
        match = self.match
        events = match.tick()
        for player, own in enumerate(events):
            if own:
                log = match.logs[player]
                self.statistics[player].note(match.games[player], own, log, len(log))
                self._note_turn()
        return events

    def undo(self) -> None:
        """Back to before the first player's last piece. A tower has to be built again instead."""
        assert self.turns
        assert isinstance(self.match, Match)
        self.match = match = self.turns.before_last_piece(self.match)
        for statistics, game, log in zip(self.statistics, match.games, match.logs, strict=True):
            statistics.rewind(game, log)

    def attempt(self, player: int = 0) -> Attempt:
        return attempt_of(as_replayed(self.match).games[player])

    def totals(self, player: int = 0) -> Moment:
        return self.statistics[player].close(self.match.games[player], self.match.logs[player])
