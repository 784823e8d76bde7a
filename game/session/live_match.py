"""A match that is being played, with each player's statistics and the way back."""

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.playback import as_replayed
from game.engine.ranking import Attempt
from game.engine.timing.events import Event
from game.replays.any_match import AnyMatch
from game.replays.review import Review
from game.replays.statistics import Moment, Statistics
from game.replays.undo_stack import UndoStack


class LiveMatch:
    def __init__(self, match: AnyMatch, undoer: int | None = None) -> None:
        """`undoer` is the player whose pieces can be taken back."""
        self.match = match
        self.statistics = [Statistics(match.level) for _ in match.games]
        self._undo_stack: UndoStack | None = None
        self._courses: list[list[list[Moment]]] = []
        """Each player's, from before each undo that can be redone."""
        if undoer is not None and isinstance(match, Match):
            self._undo_stack = UndoStack(match, undoer)

    @classmethod
    def after(cls, review: Review, can_undo: bool) -> "LiveMatch":
        """It uses the review up."""
        live = cls(review.hand_over())
        live.statistics = review.all_statistics
        live._undo_stack = review.undo_stack if can_undo else None
        return live

    @property
    def winner(self) -> int | None:
        return self.match.winner

    def _note_turn(self) -> None:
        if self._undo_stack and isinstance(self.match, Match):
            self._undo_stack.note(self.match)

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
        """Back to before the last piece. A tower has to be built again instead."""
        assert self._undo_stack
        assert isinstance(self.match, Match)
        undone = self._undo_stack.undone
        courses = [one.course.copy() for one in self.statistics]
        match = self._undo_stack.before_last_piece(self.match)
        if self._undo_stack.undone > undone:
            self._courses[undone:] = [courses]
        self._go_to(match)

    @property
    def can_redo(self) -> bool:
        return bool(self._undo_stack and self._undo_stack.undone)

    def redo(self) -> None:
        assert self._undo_stack
        assert isinstance(self.match, Match)
        for statistics, course in zip(self.statistics, self._courses.pop(), strict=True):
            statistics.course = course
        self._go_to(self._undo_stack.after_undone_piece(self.match))

    def _go_to(self, match: Match) -> None:
        self.match = match
        for statistics, game, log in zip(self.statistics, match.games, match.logs, strict=True):
            statistics.rewind(game, log)

    def attempt(self, player: int) -> Attempt:
        return as_replayed(self.match).games[player].attempt

    def totals(self, player: int) -> Moment:
        return self.statistics[player].close(self.match.games[player], self.match.logs[player])
