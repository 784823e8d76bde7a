"""Bot games as shared work, with one task for each game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from game.engine.rules.level import Level
from game.search.shared_work import SharedWork

T = TypeVar("T")
GameSteps = Callable[[Level, int, int], Iterator[int | T]]
"""A module's function, such as `game_steps`."""


class Games(SharedWork, Generic[T]):
    """Each task yields the pieces that it has placed so far, and at last its result."""

    memory, most_processes, seconds_alone = 0, 64, 0.05

    def __init__(
        self, tasks: Sequence[Callable[[], Iterator[int | T]]], pieces: Sequence[int]
    ) -> None:
        """`pieces` are about as many as each task will place."""
        super().__init__()
        self._tasks, self._pieces = tasks, pieces
        self.results: list[T | None] = [None] * len(tasks)
        self._placed = [0] * len(tasks)

    @property
    def tasks(self) -> int:
        return len(self._tasks)

    def do(self, task: int) -> Iterator[tuple[int, int | T] | None]:
        for step in self._tasks[task]():
            yield task, step
            yield None

    def take(self, finding: tuple[int, int | T]) -> None:
        task, step = finding
        if isinstance(step, int):
            self._placed[task] = max(self._placed[task], min(step, self._pieces[task] - 1))
        else:
            self._placed[task], self.results[task] = self._pieces[task], step

    @property
    def progress(self) -> float:
        return sum(self._placed) / sum(self._pieces) if self.tasks else 1


class Playtests(Games[T]):
    """Every level is played on every seed."""

    def __init__(
        self, play: GameSteps[T], levels: Sequence[Level], seeds: Sequence[int], pieces: int
    ) -> None:
        games = [partial(play, level, seed, pieces) for level in levels for seed in seeds]
        super().__init__(games, [pieces] * len(games))

    def outcomes(self) -> list[T]:
        """Of the games that are over, in the order of their levels and seeds."""
        return [one for one in self.results if one]
