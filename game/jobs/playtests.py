"""Bot games as shared work, with one task for each game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from game.engine.rules.level import Level
from game.search.shared_work import SharedWork

T = TypeVar("T")
GameSteps = Callable[[Level, int, int], Iterator[int | T]]
"""A module's function, such as `game_steps`."""


class Playtests(SharedWork, Generic[T]):
    """Every level is played on every seed."""

    memory, most_processes, seconds_alone = 0, 64, 0.05

    def __init__(
        self, play: GameSteps[T], levels: Sequence[Level], seeds: Sequence[int], pieces: int
    ) -> None:
        super().__init__()
        self._play, self._levels, self._seeds, self._pieces = play, levels, seeds, pieces
        self._outcomes: list[T | None] = [None] * self.tasks
        self._placed = [0] * self.tasks

    @property
    def tasks(self) -> int:
        return len(self._levels) * len(self._seeds)

    def do(self, task: int) -> Iterator[tuple[int, int | T] | None]:
        level, seed = divmod(task, len(self._seeds))
        for step in self._play(self._levels[level], self._seeds[seed], self._pieces):
            yield task, step
            yield None

    def take(self, finding: tuple[int, int | T]) -> None:
        game, step = finding
        if isinstance(step, int):
            self._placed[game] = max(self._placed[game], step)
        else:
            self._placed[game], self._outcomes[game] = self._pieces, step

    @property
    def progress(self) -> float:
        return sum(self._placed) / (self._pieces * self.tasks) if self.tasks else 1

    def outcomes(self, level: int = 0) -> list[T]:
        """Of that level's games that are over, in the order of their seeds."""
        games = len(self._seeds)
        return [one for one in self._outcomes[level * games : (level + 1) * games] if one]
