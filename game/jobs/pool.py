"""A `SharedWork` on all cores, and never slower than on one.

One process, the runner, works as if it were alone: it has all the memory that one search may
use, and it never waits. With no free task left, it takes up one that a helper still has, and
the first to end it counts. So helpers can only take work away from it.
"""

import pickle
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from game.search.shared_work import MEMORY_BYTES, SharedWork

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from game.jobs.worker import Worker

W = TypeVar("W", bound=SharedWork)

_MOST_PROCESSES = 8
_PROCESS_BYTES = MEMORY_BYTES + (50 << 20)
_SHARE_OF_MEMORY = 0.4
_TASKS_AT_ONCE = 64
_REPORT_EVERY = 0.04
_REPORTS_A_POLL = 4
_ALONE_FOR = 1.0
"""Seconds. A shorter search is over before helpers have started."""


class _Report(NamedTuple):
    findings: list[Any]
    finished: list[int]
    given_back: list[int]


def processes() -> int:
    """Where memory is short there are fewer. With less for each, a count could be cut short."""
    from game.systems.capacity import real_cores, real_memory

    fitting = int(real_memory() * _SHARE_OF_MEMORY) // _PROCESS_BYTES
    return real_cores(max(1, min(_MOST_PROCESSES, fitting)))


def _reports(work: SharedWork, tasks: list[int]) -> Iterator[_Report]:
    """Quick tasks are done many at a time. Once one takes long, the rest go back for others."""
    report, due = _Report([], [], []), time.monotonic() + _REPORT_EVERY
    while tasks and not (report.finished and time.monotonic() > due):
        task = tasks.pop(0)
        for finding in work.do(task):
            if finding is not None:
                report.findings.append(finding)
            if time.monotonic() > due:
                yield report._replace(given_back=tasks)
                report, due, tasks = _Report([], [], []), time.monotonic() + _REPORT_EVERY, []
        report.finished.append(task)
    yield report._replace(given_back=tasks)


def _serve(line: "Connection", pickled: bytes) -> None:
    """New tasks take the place of those in hand."""
    work = pickle.loads(pickled)
    line.send(_Report([], [], []))
    while True:
        for report in _reports(work, line.recv()):
            if any(report):
                line.send(report)
            if line.poll():
                break


class Pool(Generic[W]):
    """`work` leads. After `start`, `poll` it: that never waits, and raises `WorkerError` if the
    runner dies. Or else `finish` it, with this process as the runner."""

    def __init__(self, work: W, most: int | None = None) -> None:
        """`most` is of processes, where it is not to follow from the machine."""
        self.work, self._most = work, most
        self._next, self._given_back = 0, list[int]()
        self._runner: Worker | None = None
        self._workers: dict[Worker, list[int] | None] = {}
        """The tasks that each has. A helper gets none until it has started."""
        self._hire_at: float | None = time.monotonic() + _ALONE_FOR

    @cached_property
    def _pickled(self) -> bytes:
        """Once, since a game in progress goes on changing."""
        return pickle.dumps(self.work)

    def _hire(self) -> "Worker":
        from game.jobs.worker import Worker  # Most commands never need one.

        self._workers[worker := Worker(_serve, self._pickled)] = None
        return worker

    def start(self) -> None:
        if not self.is_done:
            self._runner = self._hire()
            self._workers[self._runner] = []
            self._hand_out()

    def _hire_helpers(self) -> None:
        if not self._hire_at or time.monotonic() < self._hire_at:
            return
        free = len(self._given_back) + self.work.tasks - self._next
        if free and self.work.may_be_shared:
            self._hire_at = None
            for _ in range(min(free, (self._most or processes()) - 1)):
                self._hire()

    def _free_task(self) -> int | None:
        while self._given_back or self._next < self.work.tasks:
            if self._given_back:
                task = heappop(self._given_back)
            else:
                task, self._next = self._next, self._next + 1
            if self.work.is_open(task):
                return task
        return None

    def _held(self) -> Iterator[int]:
        return (task for own in self._workers.values() for task in own or ())

    def _runners_task(self) -> int | None:
        if (task := self._free_task()) is not None:
            return task
        return min(filter(self.work.is_open, self._held()), default=None)

    def _hand_out(self) -> None:
        for worker, own in self._workers.items():
            if own is None or any(map(self.work.is_open, own)):
                continue
            first = self._runners_task() if worker is self._runner else self._free_task()
            if first is not None:
                tasks = [first, *islice(iter(self._free_task, None), _TASKS_AT_ONCE - 1)]
                worker.send(tasks)
                self._workers[worker] = tasks.copy()

    @property
    def is_done(self) -> bool:
        work = self.work
        if work.is_settled:
            return True
        left = chain(self._held(), self._given_back, range(self._next, work.tasks))
        return not any(map(work.is_open, left))

    def _take(self, worker: "Worker", report: _Report) -> None:
        for finding in report.findings:
            self.work.take(finding)
        for task in report.finished:
            self.work.finish(task)
        own = self._workers[worker] or []
        for task in set(report.given_back).intersection(own):
            heappush(self._given_back, task)
        gone = {*report.finished, *report.given_back}
        self._workers[worker] = [task for task in own if task not in gone]

    def _report_of(self, worker: "Worker") -> _Report | None:
        from game.jobs.worker import WorkerError

        try:
            report: _Report | None = worker.receive()
        except WorkerError:
            if worker is self._runner:
                raise
            worker.cancel()
            for task in self._workers.pop(worker) or ():
                heappush(self._given_back, task)
            return None
        return report

    def poll(self) -> bool:
        """Takes in what has been found. Gives whether there was any news."""
        has_news = False
        for worker in list(self._workers):
            for _ in range(_REPORTS_A_POLL):
                if self.work.is_settled or not (report := self._report_of(worker)):
                    break
                has_news |= any(report)
                self._take(worker, report)
        if not self.work.is_settled:
            self._hire_helpers()
            self._hand_out()
        return has_news

    def cancel(self) -> None:
        while self._workers:
            self._workers.popitem()[0].cancel()

    def _own_steps(self) -> Iterator[None]:
        while not self.work.is_settled and (task := self._runners_task()) is not None:
            yield from self.work.steps_of(task)
            yield None

    def finish(self, keep_going: Callable[[], bool]) -> W:
        poll_at = 0.0
        try:
            for _ in self._own_steps():
                if (now := time.monotonic()) > poll_at:
                    poll_at = now + _REPORT_EVERY / 8
                    self.poll()
                if not keep_going():
                    break
        finally:
            self.cancel()
        return self.work


def finished(work: W, keep_going: Callable[[], bool] = lambda: True) -> W:
    return Pool(work).finish(keep_going)
