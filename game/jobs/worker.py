"""A function running in a process of its own, with messages both ways."""

import atexit
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from game.systems.processes import give_way, shield_children

_STOP = object()


class WorkerError(Exception):
    """The worker ended before it had finished."""


def _end_with_parent() -> None:
    """The game may be killed while this process is deep in work, and not looking at its line."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run(serve: Callable[..., None], line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    give_way()
    # A closed line means that the game has gone, so there is nobody left to work for.
    with suppress(EOFError, ConnectionError):
        serve(line, *line.recv())


_starting = Lock()
# A process whose parent exits half way through starting it complains. So the exit waits for
# that start, and lets no other begin.
atexit.register(_starting.acquire, timeout=5)


class Worker:
    """`serve(line, *arguments)` must be a module's function. No method here waits unasked."""

    def __init__(self, serve: Callable[..., None], *arguments: object) -> None:
        # A forked copy of a process with a window and threads is not safe.
        context = multiprocessing.get_context("spawn")
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, far_end), daemon=True)
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put(arguments)
        Thread(target=self._tend, args=(far_end,), daemon=True).start()

    def _tend(self, far_end: Connection) -> None:
        """Starting and sending can both block, so a thread does them."""
        try:
            with _starting:
                shield_children()
                self._process.start()
        finally:
            far_end.close()
        while (message := self._outbox.get()) is not _STOP:
            with suppress(OSError):
                self._line.send(message)
        self._process.kill()
        self._process.join()
        self._line.close()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def receive(self, seconds: float = 0) -> Any:
        """The next message, or None if there is none within that time."""
        try:
            return self._line.recv() if self._line.poll(seconds) else None
        except (EOFError, OSError):
            raise WorkerError("the background work stopped unexpectedly") from None

    def cancel(self) -> None:
        self._outbox.put(_STOP)
