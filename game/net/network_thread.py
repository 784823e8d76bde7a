"""The one thread in which all network calls run, so that no frame waits for them."""

import asyncio
import atexit
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

_EXIT_SECONDS = 2.0
_Result = TypeVar("_Result")


class NetworkThread:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._jobs: dict[asyncio.Task[None], Callable[[], None]] = {}
        threading.Thread(target=self._loop.run_forever, name="network", daemon=True).start()
        atexit.register(self._finish)

    def call(self, callback: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(callback)

    def start(self, job: Coroutine[Any, Any, None], close: Callable[[], None]) -> None:
        """`close` asks the job to end. It is called if the program exits first."""

        def begin() -> None:
            task = self._loop.create_task(job)
            self._jobs[task] = close
            task.add_done_callback(self._jobs.pop)

        self.call(begin)

    def _finish(self) -> None:
        """Goodbyes get a moment to arrive. After that, the library must not call back into a
        Python that is being taken apart."""
        with suppress(TimeoutError, KeyboardInterrupt):
            asyncio.run_coroutine_threadsafe(self._end_jobs(), self._loop).result(_EXIT_SECONDS + 1)

    async def _end_jobs(self) -> None:
        for close in list(self._jobs.values()):
            close()
        if self._jobs:
            await asyncio.wait(self._jobs, timeout=_EXIT_SECONDS)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=0.05)


@cache
def network_thread() -> NetworkThread:
    """It starts with the first room, and sleeps between rooms."""
    return NetworkThread()


async def first_of(*rivals: Awaitable[_Result]) -> _Result:
    """The result or error of whichever ends first. The others are cancelled."""
    tasks = [asyncio.ensure_future(rival) for rival in rivals]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
    finally:
        while tasks:  # An error's traceback leads back here, and a cycle would keep sockets open.
            tasks.pop().cancel()
