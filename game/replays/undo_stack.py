"""A match as each piece locked, to go back to and to come forward to again."""

from collections import deque
from copy import copy
from typing import NamedTuple

from game.engine.inputs import TimedInput
from game.engine.match import Match

_MOST_UNDOS = 200


class _Turn(NamedTuple):
    match: Match
    """Without its logs, which only grow."""
    inputs: list[int]
    """Their lengths."""


class UndoStack:
    def __init__(self, match: Match, player: int) -> None:
        """It goes by that player's pieces."""
        self._player = player
        self._turns: deque[_Turn] = deque(maxlen=_MOST_UNDOS + 1)
        self._undone: list[tuple[_Turn, list[list[TimedInput]]]] = []
        """Each with logs that lead to it. A new piece ends them."""
        self._keep(match, [*map(len, match.logs)])

    def _keep(self, match: Match, inputs: list[int]) -> None:
        bare = copy(match)
        bare.logs = []
        self._turns.append(_Turn(bare.copy(), inputs))
        self._undone.clear()

    def _pieces(self, match: Match) -> int:
        return match.games[self._player].play.tally.pieces

    @property
    def undone(self) -> int:
        """The pieces that can be put back."""
        return len(self._undone)

    def note(self, match: Match, inputs: list[int] | None = None) -> None:
        """Keeps it if a piece has locked since. `inputs` is for a match that keeps no log."""
        if self._pieces(match) > self._pieces(self._turns[-1].match):
            self._keep(match, [*(inputs or map(len, match.logs))])

    def before_last_piece(self, now: Match) -> Match:
        if len(self._turns) > 1:
            self._undone.append((self._turns.pop(), now.logs))
        return self._at_latest_turn(now, now.logs)

    def after_undone_piece(self, now: Match) -> Match:
        turn, logs = self._undone.pop()
        self._turns.append(turn)
        return self._at_latest_turn(now, logs)

    def _at_latest_turn(self, now: Match, logs: list[list[TimedInput]]) -> Match:
        kept, inputs = self._turns[-1]
        match = kept.copy()
        match.logs = [log[:count] for log, count in zip(logs, inputs, strict=True)]
        for player, game in enumerate(match.games):
            game.handling = now.games[player].handling
            match.release_all(player)
        while match.games[self._player].step and not match.over:
            match.tick()
        for game in match.games:
            game.take_events()
        return match
