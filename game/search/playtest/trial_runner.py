"""Plays the games of one examination, and says which went well."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count
from typing import TypeVar

from game.engine.rules.level import Level
from game.search.playtest.findings import Cause
from game.search.playtest.subject import PlaytestSubject
from game.search.playtest.testers import Tester
from game.search.playtest.trials import Trial, play_trial

T = TypeVar("T")
Steps = Generator[object, None, T]
"""Yields at least once for each piece, so that it can be interrupted."""

TRIES = 3
EARLY = 60
"""Pieces. An endless game that lasts so long has been played."""
LIMITS = {"time": Cause.TIME, "pieces": Cause.PIECES}
"""By the reason for a game's end."""


def counted_steps(steps: Steps[T | None]) -> Iterator[int | T]:
    """As `game_steps`: the steps taken so far, and at last the result if there is one."""
    for taken in count():
        try:
            next(steps)
        except StopIteration as over:
            yield from filter(None, [over.value])
            return
        yield taken


def best_of(games: Sequence[Trial]) -> Trial:
    return max(games, key=lambda g: (g.is_won, not g.is_lost, g.passed, g.share, g.pieces))


class TrialRunner:
    def __init__(self, subject: PlaytestSubject, first_seed: int, pieces: int) -> None:
        self.subject, self._first_seed, self.pieces = subject, first_seed, pieces

    def copes(self, game: Trial) -> bool:
        if game.is_lost and not self.subject.must_end:
            return game.pieces >= min(EARLY, self.pieces) or game.reason in LIMITS
        return not game.is_lost

    def game(self, level: Level, tester: Tester, number: int, pieces: int) -> Steps[Trial]:
        return play_trial(level, self._first_seed + number, pieces, tester, self.subject.dead_end)

    def games(
        self, level: Level, tester: Tester, pieces: int, tries: int = TRIES
    ) -> Steps[list[Trial]]:
        """Until one is not lost."""
        games: list[Trial] = []
        while len(games) < tries and all(game.is_lost for game in games):
            games.append((yield from self.game(level, tester, len(games), pieces)))
        return games
