"""The prover, away from the window."""

import pickle
from collections.abc import Callable
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from time import monotonic

from game.engine.level import Level
from game.engine.play import Play
from game.jobs.worker import Worker, WorkerError
from game.search.prover import Verdict, prove, winning_lines


def _timer(seconds: float) -> Callable[[], bool]:
    deadline, parent = monotonic() + seconds, parent_process()
    return lambda: monotonic() < deadline and (parent is None or parent.is_alive())


def _prove(line: Connection, level: Level, seconds: float) -> None:
    line.send(prove(level, _timer(seconds)))


def _hint(line: Connection, play: bytes, seconds: float) -> None:
    keep_going = _timer(seconds)
    for moves in winning_lines(pickle.loads(play)):
        if moves or not keep_going():
            line.send(Verdict("solved", moves) if moves else Verdict("unknown"))
            return
    line.send(Verdict("impossible"))


class Proof:
    """Of a whole level, or, for a hint, of a game in progress."""

    def __init__(self, subject: Level | Play, seconds: float) -> None:
        if isinstance(subject, Play):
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
