"""Many bot games at once, on all cores."""

import os
from collections.abc import Sequence
from multiprocessing.connection import Connection

from game.engine.level import Level
from game.jobs.worker import Worker
from game.search.playtest import Outcome, play_out


def _serve(line: Connection, level: Level, pieces: int) -> None:
    while True:
        line.send(play_out(level, line.recv(), pieces, progress=line.send))


class Playtests:
    def __init__(self, level: Level, seeds: Sequence[int], pieces: int) -> None:
        self.pieces = pieces
        self.outcomes: list[Outcome | None] = [None] * len(seeds)
        self._waiting = iter(enumerate(seeds))
        self._placed = [0] * len(seeds)
        self._busy: dict[Worker, int] = {}
        for _ in range(min(len(seeds), os.cpu_count() or 1)):
            self._give_work(Worker(_serve, level, pieces))

    def _give_work(self, worker: Worker) -> None:
        if game := next(self._waiting, None):
            self._busy[worker] = game[0]
            worker.send(game[1])
        else:
            del self._busy[worker]
            worker.cancel()

    @property
    def done(self) -> bool:
        return not self._busy

    @property
    def progress(self) -> float:
        return sum(self._placed) / (self.pieces * len(self._placed))

    def poll(self) -> None:
        for worker in list(self._busy):
            while worker in self._busy and (message := worker.receive()):
                game = self._busy[worker]
                if isinstance(message, Outcome):
                    self.outcomes[game], self._placed[game] = message, self.pieces
                    self._give_work(worker)
                else:
                    self._placed[game] = message

    def cancel(self) -> None:
        while self._busy:
            self._busy.popitem()[0].cancel()
