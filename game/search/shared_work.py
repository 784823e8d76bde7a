"""Long work as numbered tasks, which any process can do in any order."""

from collections.abc import Callable, Generator, Iterator
from itertools import islice, takewhile
from typing import Any, Self

SHARES = 32
"""How finely a search is split where several processes may take part."""
LITTLE_MEMORY = 64 << 20
"""Enough for a batch, and for any search of a few hundred steps."""


class SharedWork:
    """Each process has a copy and can `do` any task. The original is given all findings by `take`,
    and holds the result. Two processes may do the same task, so a finding must count only once."""

    memory = 360 << 20
    """Bytes that a search may remember. It decides how a search goes, and whether a count is
    exact, so it is the same on every machine."""
    helper_memory: int | None = None
    """In place of that in all processes but the first, for work that is then only slower."""
    most_processes = 8
    seconds_alone = 1.0
    """Before more processes are started. A shorter search is over before they could help."""

    def __init__(self) -> None:
        self.finished: set[int] = set()

    @property
    def tasks(self) -> int:
        raise NotImplementedError

    def do(self, task: int) -> Iterator[Any]:
        """Yields findings, and None now and then so that it can be interrupted."""
        raise NotImplementedError

    def take(self, finding: Any) -> None:
        raise NotImplementedError

    def finish(self, task: int) -> None:
        """Called when all the task's findings have been taken."""
        self.finished.add(task)

    def wants(self, task: int) -> bool:
        """False once the task can no longer change the result."""
        return True

    def is_open(self, task: int) -> bool:
        return task not in self.finished and self.wants(task)

    @property
    def may_be_shared(self) -> bool:
        """False while the task in hand may make all others needless."""
        return True

    @property
    def is_settled(self) -> bool:
        """Whether no task can change the result."""
        return False

    @property
    def progress(self) -> float:
        return len(self.finished) / max(1, self.tasks)

    def steps(self) -> Iterator[None]:
        """Does all of it in this process, a little for each step."""
        for task in takewhile(lambda task: not self.is_settled, range(self.tasks)):
            yield from self.steps_of(task)

    def steps_of(self, task: int) -> Iterator[None]:
        for finding in self.do(task) if self.is_open(task) else ():
            if finding is not None:
                self.take(finding)
            if self.is_settled or not self.is_open(task):
                return
            if finding is None:
                yield None
        if self.wants(task):
            self.finish(task)

    def within(self, steps: int) -> Generator[None, None, Self]:
        """Stops after so many steps. Unlike a time, that is the same on every machine."""
        yield from islice(self.steps(), steps)
        return self

    def run(self, keep_going: Callable[[], bool] = lambda: True) -> Self:
        for _ in self.steps():
            if not keep_going():
                break
        return self
