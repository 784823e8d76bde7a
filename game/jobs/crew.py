"""A `SharedWork` on all cores."""

import pickle
import time
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from game.search.work import MEMORY_BYTES, SharedWork
from game.systems.processes import usable_cores

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from game.jobs.worker import Worker

W = TypeVar("W", bound=SharedWork)

_MOST_PROCESSES = 8
"""Each costs some 50 MiB before it remembers anything."""
_TASKS_AT_ONCE = 64
_REPORT_EVERY = 0.04
_REPORTS_A_POLL = 4
_ALONE_FOR = 1.0
"""Seconds. A shorter search is over before other processes have started."""


class _Report(NamedTuple):
    findings: list[Any]
    finished: list[int]
    given_back: list[int]


def cores() -> int:
    return min(_MOST_PROCESSES, usable_cores())


def _reports(work: SharedWork, tasks: list[int]) -> Iterator[_Report]:
    """Quick tasks are done many at a time. Once one takes long, the rest go back for others."""
    report, due = _Report([], [], []), time.monotonic() + _REPORT_EVERY
    while tasks and not (report.finished and time.monotonic() > due):
        task = tasks.pop(0)
        for finding in work.do(task):
            if finding is not None:
                report.findings.append(finding)
            if time.monotonic() > due:
                if tasks or any(report):
                    yield report._replace(given_back=tasks)
                report, due, tasks = (
                    _Report([], [], []),
                    time.monotonic() + _REPORT_EVERY,
                    [],
                )
        report.finished.append(task)
    yield report._replace(given_back=tasks)


def _serve(line: "Connection", pickled: bytes, memory: int) -> None:
    work = pickle.loads(pickled)
    work.memory = memory
    while True:
        for report in _reports(work, line.recv()):
            line.send(report)


class Crew(Generic[W]):
    """`work` leads. No method but `finish` waits. `poll` raises `WorkerError` if one dies."""

    def __init__(self, work: W, workers: int | None = None) -> None:
        self.work = work
        self._next, self._given_back = 0, list[int]()
        self._workers: dict[Worker, list[int]] = {}
        """The tasks that each has."""
        self._hire(cores() if workers is None else workers)

    def _hire(self, count: int) -> None:
        if not count or self.work.is_settled:
            return
        from game.jobs.worker import Worker  # Most commands never need one.

        pickled = pickle.dumps(self.work)  # Now, since a game in progress goes on changing.
        for _ in range(min(count, self.work.tasks)):
            self._workers[Worker(_serve, pickled, MEMORY_BYTES // cores())] = []
        self._hand_out()

    def _take_task(self) -> int | None:
        work = self.work
        while self._given_back or self._next < work.tasks:
            if self._given_back:
                task = heappop(self._given_back)
            else:
                task, self._next = self._next, self._next + 1
            if work.wants(task):
                return task
        return None

    def _hand_out(self) -> None:
        for worker, own in self._workers.items():
            # The first task goes alone, so that no other waits while its worker starts.
            most = 0 if own else _TASKS_AT_ONCE if self.work.finished else 1
            if tasks := [*islice(iter(self._take_task, None), most)]:
                worker.send(tasks)
                self._workers[worker] = tasks

    @property
    def is_done(self) -> bool:
        work = self.work
        if work.is_settled:
            return True
        held = (task for own in self._workers.values() for task in own)
        return not any(
            map(work.wants, chain(held, self._given_back, range(self._next, work.tasks)))
        )

    def poll(self) -> bool:
        """Takes in what has been found. Gives whether there was any news."""
        work, has_news = self.work, False
        for worker in list(self._workers):
            for _ in range(_REPORTS_A_POLL):
                if work.is_settled or not (report := worker.receive()):
                    break
                has_news = True
                for finding in report.findings:
                    work.take(finding)
                for task in report.finished:
                    work.finish(task)
                for task in report.given_back:
                    heappush(self._given_back, task)
                gone = {*report.finished, *report.given_back}
                self._workers[worker] = [t for t in self._workers[worker] if t not in gone]
        if not work.is_settled:
            self._hand_out()
        return has_news

    def cancel(self) -> None:
        while self._workers:
            self._workers.popitem()[0].cancel()

    def _own_steps(self) -> Iterator[None]:
        while not self.is_done:
            if (task := self._take_task()) is None:
                time.sleep(_REPORT_EVERY / 8)
            else:
                yield from self.work.steps_of(task)
            yield None

    def finish(self, keep_going: Callable[[], bool]) -> W:
        """Works in this process too, and hires others once that has taken a while."""
        self.work.memory = MEMORY_BYTES // cores()
        hire_at: float | None = time.monotonic() + _ALONE_FOR
        try:
            for _ in self._own_steps():
                if hire_at and time.monotonic() > hire_at:
                    hire_at = None
                    self._hire(cores() - 1)
                if self._workers:
                    self.poll()
                if not keep_going():
                    break
        finally:
            self.cancel()
        return self.work


def finished(work: W, keep_going: Callable[[], bool] = lambda: True) -> W:
    return Crew(work, workers=0).finish(keep_going)
