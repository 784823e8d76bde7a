"""Work beside the window, within a time."""

from time import monotonic
from typing import Generic

from game.jobs.pool import Pool, W
from game.jobs.worker import WorkerError


class Job(Generic[W]):
    """Its `work` holds what has been found so far."""

    def __init__(self, work: W, seconds: float = float("inf"), workers: int | None = None) -> None:
        self.work = work
        self.failure = ""
        self._crew: Pool[W] | None = Pool(work, workers)
        self._crew.start()
        self._began, self._seconds = monotonic(), seconds

    @property
    def is_running(self) -> bool:
        return self._crew is not None

    @property
    def progress(self) -> float:
        """By its work or by its time, whichever is nearer the end."""
        return min(1.0, max(self.work.progress, (monotonic() - self._began) / self._seconds))

    def poll(self) -> bool:
        """Gives whether it has found something, or has just ended."""
        if not self._crew:
            return False
        try:
            has_news = self._crew.poll()
        except WorkerError as error:
            self.failure, has_news = str(error), True
        if self.failure or self._crew.is_done or monotonic() > self._began + self._seconds:
            self.cancel()
        return has_news or not self._crew

    def cancel(self) -> None:
        if self._crew:
            self._crew.cancel()
        self._crew = None
