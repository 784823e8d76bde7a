"""A match as each piece locked, to go back to."""

from collections import deque
from copy import copy

from game.engine.match import Match

_MOST_UNDOS = 200


class UndoStack:
    def __init__(self, match: Match, player: int) -> None:
        """It goes by that player's pieces."""
        self._player = player
        self._turns: deque[tuple[Match, list[int]]] = deque(maxlen=_MOST_UNDOS + 1)
        """Without their logs, which only grow: their lengths are enough."""
        self._keep(match, [*map(len, match.logs)])

    def _keep(self, match: Match, inputs: list[int]) -> None:
        bare = copy(match)
        bare.logs = []
        self._turns.append((bare.copy(), inputs))

    def _pieces(self, match: Match) -> int:
        return match.games[self._player].play.tally.pieces

    def note(self, match: Match, inputs: list[int] | None = None) -> None:
        """Keeps it if a piece has locked since. `inputs` is for a match that keeps no log."""
        latest, _ = self._turns[-1]
        if self._pieces(match) > self._pieces(latest):
            self._keep(match, [*(inputs or map(len, match.logs))])

    def before_last_piece(self, now: Match) -> Match:
        if len(self._turns) > 1:
            self._turns.pop()
        earlier, inputs = self._turns[-1]
        match = earlier.copy()
        match.logs = [log[:count] for log, count in zip(now.logs, inputs, strict=True)]
        for player, game in enumerate(match.games):
            game.handling = now.games[player].handling
            match.release_all(player)
        while match.games[self._player].step:
            match.tick()
        for game in match.games:
            game.take_events()
        return match
