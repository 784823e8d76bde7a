"""A `SharedWork` that runs in worker processes while the window goes on drawing."""

from time import monotonic
from typing import Generic

from game.jobs.pool import WorkerError
from game.jobs.scheduler import Scheduler, W


class Job(Generic[W]):
    """It stops after `seconds`. Its `work` holds what has been found so far."""

    def __init__(
        self, work: W, seconds: float = float("inf"), processes: int | None = None
    ) -> None:
        self.work = work
        self.failure = ""
        self._scheduler: Scheduler[W] | None = Scheduler(work, processes)
        self._scheduler.start()
        self._began, self._seconds = monotonic(), seconds

    @property
    def is_running(self) -> bool:
        return self._scheduler is not None

    @property
    def progress(self) -> float:
        """By its work or by its time, whichever is nearer the end."""
        return min(1.0, max(self.work.progress, (monotonic() - self._began) / self._seconds))

    def poll(self) -> bool:
        """Returns whether it has found something, or has just ended."""
        if not self._scheduler:
            return False
        try:
            has_news = self._scheduler.poll()
        except WorkerError as error:
            self.failure, has_news = str(error), True
        if self.failure or self._scheduler.is_done or monotonic() > self._began + self._seconds:
            self.cancel()
        return has_news or not self._scheduler

    def cancel(self) -> None:
        if self._scheduler:
            self._scheduler.cancel()
        self._scheduler = None
