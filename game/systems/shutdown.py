"""Forced exits: a signal arrives, the display is lost, or the user logs out.

A signal's handler raises nothing, as that would cut a write short, or be swallowed by a call from
C. It leaves a request, which the window follows between two frames.
"""

import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from time import sleep
from types import FrameType

Step = Callable[[], object]

_SIGNALS = "SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGXCPU", "SIGBREAK"
_BY_SIGNAL = 128
"""A shell adds the signal's number to this."""
_LONGEST_FRAME, _RETRY = 3.0, 0.1
"""Seconds after which a frame counts as stuck. Windows gives a closing console five."""
_WRITERS = "game.storage."


class Shutdown:
    def __init__(self) -> None:
        self.status = 0
        """The exit status, once an ending has been asked for."""
        self.is_rescued = threading.Event()
        self._plan: Callable[[], Iterable[Step]] = tuple
        self._steps: deque[Step] | None = None
        self._requests: SimpleQueue[None] = SimpleQueue()  # It is safe in a signal's handler.
        self._is_overdue = False
        self._is_saving = False

    def watch(self, plan: Callable[[], Iterable[Step]]) -> None:
        """Takes the signals over. `plan` gives the steps of the rescue, which must not raise."""
        self._plan = plan
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            # nohup asks the game to outlive its terminal.
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                signal.signal(number, self._on_signal)
        threading.Thread(target=self._watch_for_stuck_frame, daemon=True).start()

    def request(self, status: int = 1) -> None:
        """From any thread. The first status holds."""
        self.status = self.status or status
        self._requests.put(None)

    def rescue(self) -> None:
        """Each step runs once, also if the display is lost in the middle of another."""
        with self.saving():
            if self._steps is None:
                self._steps = deque(self._plan())
            while self._steps:
                self._steps.popleft()()
            self.is_rescued.set()

    def end_now(self) -> None:
        """Where the game cannot get back to the end of a frame. It does not return."""
        self.request()
        if threading.current_thread() is not threading.main_thread():
            threading.Event().wait()  # The screens belong to the main thread.
        try:
            self.rescue()
        finally:
            os._exit(self.status)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """However long this takes, it is not taken for a stuck frame."""
        before, self._is_saving = self._is_saving, True
        try:
            yield
        finally:
            self._is_saving = before

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.request(_BY_SIGNAL + number)
        if self._is_overdue and not (self._is_saving or self.is_rescued.is_set()):
            callers = (caller.f_globals for caller, _ in traceback.walk_stack(frame))
            if not any(str(module.get("__name__")).startswith(_WRITERS) for module in callers):
                self.end_now()

    def _watch_for_stuck_frame(self) -> None:
        self._requests.get()
        sleep(_LONGEST_FRAME)
        self._is_overdue = True
        while not self.is_rescued.wait(_RETRY):
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:  # Only a real signal wakes a thread that waits in the system.
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
