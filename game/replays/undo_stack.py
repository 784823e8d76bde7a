"""A match as each piece locked, to go back to."""

from collections import deque
from copy import copy

from game.engine.match import Match

_MOST_UNDOS = 200


class UndoStack:
    def __init__(self, match: Match) -> None:
        self._turns: deque[tuple[Match, list[int]]] = deque(maxlen=_MOST_UNDOS + 1)
        """Without their logs, which only grow: their lengths are enough."""
        self._keep(match, [*map(len, match.logs)])

    def _keep(self, match: Match, inputs: list[int]) -> None:
        bare = copy(match)
        bare.logs = []
        self._turns.append((bare.copy(), inputs))

    @property
    def can_go_back(self) -> bool:
        return len(self._turns) > 1

    def note(self, match: Match, inputs: list[int] | None = None) -> bool:
        """Gives whether a piece has locked since. `inputs` is for a match that keeps no log."""
        if (
            is_new := match.games[0].play.tally.pieces
            > self._turns[-1][0].games[0].play.tally.pieces
        ):
            self._keep(match, [*(inputs or map(len, match.logs))])
        return is_new

    def before_last_piece(self, now: Match) -> Match:
        if self.can_go_back:
            self._turns.pop()
        earlier, inputs = self._turns[-1]
        match = earlier.copy()
        match.logs = [log[:count] for log, count in zip(now.logs, inputs, strict=True)]
        for player, game in enumerate(match.games):
            game.handling = now.games[player].handling
            match.release_all(player)
        while match.games[0].step:
            match.tick()
        for game in match.games:
            game.take_events()
        return match
