"""The process pool. All worker processes are started, kept, handed out and ended here.

A `Task`, a `Scheduler` and the bot each get their process by making a `Worker`.
"""

import atexit
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from game.language import tr
from game.systems.capacity import real_cores, real_memory
from game.systems.processes import give_way, shield_children

CONTEXT = multiprocessing.get_context("spawn")
"""A forked copy of a process with a window and threads is not safe."""
_MOST_IDLE = 2
_BARE_PROCESS_BYTES = 85 << 20
_MOST_BYTES = 1000 << 20
"""For all the processes of one piece of work."""
_SHARE_OF_MEMORY = 0.4
_STOP = object()


class WorkerError(Exception):
    """The worker ended before it had finished."""


def allowed_processes(most: int, bytes_of_first: int, bytes_of_others: int) -> int:
    """Where memory is short there are fewer. With less for each, a count could be cut short."""
    room = min(_MOST_BYTES, int(real_memory() * _SHARE_OF_MEMORY)) - _BARE_PROCESS_BYTES
    others = (room - bytes_of_first) // (_BARE_PROCESS_BYTES + bytes_of_others)
    return real_cores(max(1, min(most, 1 + others)))


def _end_with_parent() -> None:
    """The game may be killed while this process is busy and does not read its pipe."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _worker_main(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    give_way()
    with suppress(EOFError, ConnectionError):  # The game has gone.
        while True:
            serve, arguments = pipe.recv()
            serve(pipe, *arguments)


class _Process(NamedTuple):
    pipe: Connection
    outbox: SimpleQueue[object]


_idle: list[_Process] = []
"""Starting a process takes half a second, so they are used again."""
_starting = Lock()
# A process whose parent exits half way through starting it complains. So the exit waits for
# that start, and lets no other begin.
atexit.register(_starting.acquire, timeout=5)


def _start_process() -> _Process:
    pipe, far_end = CONTEXT.Pipe()
    outbox: SimpleQueue[object] = SimpleQueue()

    def tend() -> None:
        """Starting and sending can both block, so a thread does them."""
        process = CONTEXT.Process(target=_worker_main, args=(far_end,), daemon=True)
        with far_end, _starting:
            shield_children()
            process.start()
        while (message := outbox.get()) is not _STOP:
            with suppress(OSError):
                pipe.send(message)
        process.kill()
        process.join()
        pipe.close()

    Thread(target=tend, daemon=True).start()
    return _Process(pipe, outbox)


def _take_process(leave_idle: int) -> _Process:
    with suppress(IndexError):  # Another thread took the last one.
        while len(_idle) > leave_idle:
            process = _idle.pop()
            with suppress(OSError):
                if not process.pipe.poll():
                    return process
            process.outbox.put(_STOP)  # It was killed while it was idle.
    return _start_process()


class Worker:
    """Runs `serve(pipe, *arguments)`, a module's function, in a process of the pool. No method
    waits unless it is given a time.

    Only work that `is_brief` may take the last idle process. So a search or a bot never makes
    the next save wait for a process to start.
    """

    def __init__(
        self, serve: Callable[..., None], *arguments: object, is_brief: bool = False
    ) -> None:
        self._process = _take_process(leave_idle=0 if is_brief else 1)
        self.send((serve, arguments))

    def send(self, message: object) -> None:
        self._process.outbox.put(message)

    def receive(self, seconds: float = 0) -> Any:
        """The next message, or None if there is none within that time."""
        pipe = self._process.pipe
        try:
            return pipe.recv() if pipe.poll(seconds) else None
        except (EOFError, OSError):
            raise WorkerError(tr("the background work stopped unexpectedly")) from None

    def release(self) -> None:
        """Gives the process back. `serve` must return by itself, and send nothing more."""
        if len(_idle) < _MOST_IDLE:
            _idle.append(self._process)
        else:
            self.cancel()

    def cancel(self) -> None:
        """Kills the process, whatever it is doing."""
        self.send(_STOP)
