"""Many bot games at once, on all cores."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import product
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from game.engine.rules.level import Level
from game.jobs.worker import Worker
from game.systems.capacity import real_cores

T = TypeVar("T")


def _serve(
    line: Connection, play: Callable[..., object], levels: Sequence[Level], pieces: int
) -> None:
    while True:
        number, seed = line.recv()
        line.send(play(levels[number], seed, pieces, progress=line.send))


class Playtests(Generic[T]):
    """Every level is played on every seed. `play` is a module's function, like `play_out`."""

    def __init__(
        self, play: Callable[..., T], levels: Sequence[Level], seeds: Sequence[int], pieces: int
    ) -> None:
        self._pieces, self._games_each = pieces, len(seeds)
        games = len(levels) * len(seeds)
        self._outcomes: list[T | None] = [None] * games
        self._waiting = deque(enumerate(product(range(len(levels)), seeds)))
        self._placed = [0] * games
        cores = range(real_cores(games))
        self._busy = {Worker(_serve, play, levels, pieces): deque[int]() for _ in cores}
        """The games that each has been given."""
        for worker in list(self._busy):
            self._give_work(worker)

    def _give_work(self, worker: Worker) -> None:
        """With a game in reserve it need not wait for a poll. The last go to whoever is free."""
        given = self._busy[worker]
        while self._waiting and len(given) < 1 + (len(self._waiting) > 2 * len(self._busy)):
            number, game = self._waiting.popleft()
            given.append(number)
            worker.send(game)
        if not given:
            del self._busy[worker]
            worker.cancel()

    @property
    def done(self) -> bool:
        return not self._busy

    @property
    def progress(self) -> float:
        return sum(self._placed) / (self._pieces * len(self._placed)) if self._placed else 1

    def outcomes(self, level: int = 0) -> list[T]:
        """Of that level's games that are over, in the order of their seeds."""
        own = self._outcomes[level * self._games_each : (level + 1) * self._games_each]
        return [outcome for outcome in own if outcome]

    def poll(self) -> None:
        for worker in list(self._busy):
            while worker in self._busy and (message := worker.receive()):
                game = self._busy[worker][0]
                if isinstance(message, int):
                    self._placed[game] = message
                else:
                    self._outcomes[game], self._placed[game] = message, self._pieces
                    self._busy[worker].popleft()
                    self._give_work(worker)

    def cancel(self) -> None:
        while self._busy:
            self._busy.popitem()[0].cancel()
