"""Hands the tasks of a `SharedWork` to the pool's processes. It is never slower than one core.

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

from game.search.shared_work import SharedWork

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from game.jobs.pool import Worker

W = TypeVar("W", bound=SharedWork)

_TASKS_AT_ONCE = 64
_REPORT_EVERY = 0.04
_REPORTS_A_POLL = 4


class _Batch(NamedTuple):
    tasks: list[int]
    interrupts: bool
    """Whether it replaces all that the worker has. If not, it is next in line."""


class _Report(NamedTuple):
    findings: list[Any]
    finished: list[int]
    given_back: list[int]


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


def _serve(pipe: "Connection", pickled: bytes, memory: int) -> None:
    work, waiting = pickle.loads(pickled), list[list[int]]()
    work.memory = memory

    def receive() -> bool:
        batch: _Batch = pipe.recv()
        waiting[:] = [batch.tasks] if batch.interrupts else [*waiting, batch.tasks]
        return batch.interrupts

    pipe.send(_Report([], [], []))
    while True:
        if not waiting:
            receive()
        for report in _reports(work, waiting.pop(0)):
            if any(report):
                pipe.send(report)
            if pipe.poll() and receive():
                break


class Scheduler(Generic[W]):
    """`work` collects the findings. Either `start` a runner and `poll`, as a `Job` does, or
    `finish` the work with this process as the runner."""

    def __init__(self, work: W, processes: int | None = None) -> None:
        """By default there are as many `processes` as the machine allows."""
        self.work, self._processes = work, processes
        self._next, self._given_back = 0, list[int]()
        self._runner: Worker | None = None
        self._workers: dict[Worker, list[int] | None] = {}
        """The tasks that each has. A helper gets none until it has started."""
        self._helpers_due: float | None = time.monotonic() + work.seconds_alone

    @cached_property
    def _pickled(self) -> bytes:
        """Made once, since a game in progress goes on changing."""
        return pickle.dumps(self.work)

    def _add_worker(self, memory: int) -> "Worker":
        from game.jobs.pool import Worker  # Most commands never need one.

        self._workers[worker := Worker(_serve, self._pickled, memory)] = None
        return worker

    def start(self) -> None:
        if not self.is_done:
            self._runner = self._add_worker(self.work.memory)
            self._workers[self._runner] = []
            self._hand_out()

    def _add_helpers(self) -> None:
        if not self._helpers_due or time.monotonic() < self._helpers_due:
            return
        work, free = self.work, self._free
        if free and work.may_be_shared:
            from game.jobs.pool import allowed_processes

            self._helpers_due = None
            memory = min(work.memory, work.helper_memory or work.memory)
            processes = self._processes or allowed_processes(
                work.most_processes, work.memory, memory
            )
            for _ in range(min(free, processes - 1)):
                self._add_worker(memory)

    @property
    def _free(self) -> int:
        return len(self._given_back) + self.work.tasks - self._next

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

    def _free_tasks(self, most: int) -> list[int]:
        return list(islice(iter(self._free_task, None), most))

    def _hand_out(self) -> None:
        processes = len(self._workers) + (self._runner is None)
        for worker, own in self._workers.items():
            if own is None:
                continue
            # If one took all the free tasks, the runner could only repeat that one's work.
            share = min(_TASKS_AT_ONCE, -(-self._free // processes))
            if own and self.work.is_open(own[0]):
                # With a task in reserve it need not wait for the window's next frame.
                if self._runner and len(own) == 1 and share > 2 and (tasks := self._free_tasks(1)):
                    worker.send(_Batch(tasks, interrupts=False))
                    own += tasks
                continue
            tasks = [*filter(self.work.is_open, own)] or self._free_tasks(share)
            if not tasks and worker is self._runner and (task := self._runners_task()) is not None:
                tasks = [task]
            if tasks:
                worker.send(_Batch(tasks, interrupts=True))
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
        from game.jobs.pool import WorkerError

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
        """Takes in new findings without waiting, and returns whether there were any. Raises
        `WorkerError` if the runner has died."""
        has_news = False
        for worker in list(self._workers):
            for _ in range(_REPORTS_A_POLL):
                if self.work.is_settled or not (report := self._report_of(worker)):
                    break
                has_news |= any(report)
                self._take(worker, report)
        if not self.work.is_settled:
            self._add_helpers()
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
