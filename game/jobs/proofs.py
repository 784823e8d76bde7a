"""The prover, away from the window."""

import pickle
from collections.abc import Callable
from multiprocessing.connection import Connection
from time import monotonic

from game.engine.level import Level
from game.engine.match import Match
from game.jobs.worker import Worker, WorkerError
from game.search.prover import Verdict, prove, prove_from


def _timer(seconds: float) -> Callable[[], bool]:
    deadline = monotonic() + seconds
    return lambda: monotonic() < deadline


def _prove(line: Connection, level: Level, seconds: float) -> None:
    line.send(prove(level, _timer(seconds)))


def _hint(line: Connection, match: bytes, seconds: float) -> None:
    line.send(prove_from(pickle.loads(match), _timer(seconds)))


class Proof:
    """Of a whole level, or, for a hint, of a game in progress."""

    def __init__(self, subject: Level | Match, seconds: float) -> None:
        if isinstance(subject, Match):
            # Copied now, because the game goes on changing.
            self._worker = Worker(_hint, pickle.dumps(subject), seconds)
        else:
            self._worker = Worker(_prove, subject, seconds)
        self._began, self._seconds = monotonic(), seconds

    @property
    def progress(self) -> float:
        """The share of its time that has gone."""
        return min(1.0, (monotonic() - self._began) / self._seconds)

    def poll(self) -> Verdict | None:
        try:
            verdict: Verdict | None = self._worker.receive()
        except WorkerError as error:
            verdict = Verdict("unknown", note=str(error))
        if verdict:
            self.cancel()
        return verdict

    def cancel(self) -> None:
        self._worker.cancel()
