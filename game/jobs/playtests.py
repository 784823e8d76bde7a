"""Bot games as shared work, with one task for each game."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.rules.level import Level
from game.search.shared_work import SharedWork

T = TypeVar("T")
_STEP = 0.005
"""Seconds."""


class _Progress(NamedTuple):
    game: int
    pieces: int
    outcome: Any = None


class Playtests(SharedWork, Generic[T]):
    """Every level is played on every seed. `play` is a module's function, like `play_out`."""

    memory, most_processes, seconds_alone = 0, 64, 0.05

    def __init__(
        self, play: Callable[..., T], levels: Sequence[Level], seeds: Sequence[int], pieces: int
    ) -> None:
        super().__init__()
        self._play, self._levels, self._seeds, self._pieces = play, levels, seeds, pieces
        self._outcomes: list[T | None] = [None] * self.tasks
        self._placed = [0] * self.tasks

    @property
    def tasks(self) -> int:
        return len(self._levels) * len(self._seeds)

    def do(self, task: int) -> Iterator[_Progress | None]:
        """`play` returns only at the end of its game, so it runs in a thread."""
        level, seed = divmod(task, len(self._seeds))
        arguments = self._levels[level], self._seeds[seed], self._pieces
        placed, is_wanted = 0, True

        def progress(pieces: int) -> None:
            nonlocal placed
            if not is_wanted:
                raise CancelledError
            placed = pieces

        with ThreadPoolExecutor(1) as thread:
            try:
                game = thread.submit(self._play, *arguments, progress=progress)
                while wait([game], _STEP).not_done:
                    yield _Progress(task, placed)
                    yield None
            finally:
                is_wanted = False
        yield _Progress(task, self._pieces, game.result())

    def take(self, finding: _Progress) -> None:
        self._placed[finding.game] = max(self._placed[finding.game], finding.pieces)
        if finding.outcome:
            self._outcomes[finding.game] = finding.outcome

    @property
    def progress(self) -> float:
        return sum(self._placed) / (self._pieces * self.tasks) if self.tasks else 1

    def outcomes(self, level: int = 0) -> list[T]:
        """Of that level's games that are over, in the order of their seeds."""
        games = len(self._seeds)
        return [one for one in self._outcomes[level * games : (level + 1) * games] if one]
