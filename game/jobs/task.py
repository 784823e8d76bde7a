"""One call that is made in a worker process, while the window goes on drawing.

A thread carries the call there and its result back. Pickling a large document takes Python's
lock for as long as several frames, and each OpenGL call would wait its turn for it. So the
thread goes on only while the window's thread waits in `poll`.
"""

import gc
import pickle
import sys
import traceback
from collections.abc import Callable
from io import BytesIO
from multiprocessing.connection import Connection
from threading import Event, Lock, Thread
from typing import Any, ClassVar, Generic, TypeVar, cast

from game.formats.documents import bundled_mode
from game.formats.problems import BadInputError
from game.formats.sources import looks_shared, read_text, write_code
from game.jobs.pool import Worker, WorkerError
from game.language import tr

T = TypeVar("T")
U = TypeVar("U")
Failure = BadInputError | OSError
"""What is told to the user. Anything else is a fault of the program, and is raised."""

_AT_ONCE = 32 << 10
"""Bytes of a pickle that need not wait for a turn."""
_LARGE = 256 << 10
"""A result of more bytes is hidden from the garbage collector. A full pass over a few large packs
takes longer than a frame may. Documents have no cycles, so they are freed all the same."""
_LOOK_EVERY = 0.05

_pipe_to_window: Connection | None = None


class _CancelledError(Exception):
    pass


def report(share: float) -> None:
    """Says how far the call has come."""
    if _pipe_to_window:
        _pipe_to_window.send(share)


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except MemoryError:
        failure: Exception = OSError(tr("there is not enough memory for it"))
    except (BadInputError, OSError) as error:
        failure = error.with_traceback(None)
    except Exception:
        failure = RuntimeError(f"In a worker:\n{traceback.format_exc()}")
    return pickle.dumps((None, failure))


def _serve(pipe: Connection, call: bytes) -> None:
    global _pipe_to_window
    _pipe_to_window = pipe
    pipe.send(_answer(call))


def _load_readers(_: Connection) -> None:
    looks_shared("")
    read_text(write_code(bundled_mode("sprint")))


def keep_a_worker_ready() -> None:
    """The first document then waits neither for a process nor for its imports."""
    Worker(_load_readers, is_brief=True).release()


class _PacedStream(BytesIO):
    """Pickle reads and writes 64 KiB at a time, which is a few milliseconds of work."""

    def __init__(self, wait_for_turn: Callable[[], None], data: bytes = b"") -> None:
        super().__init__(data)
        self._wait_for_turn = wait_for_turn

    def _pace(self) -> None:
        if self.tell() > _AT_ONCE:
            self._wait_for_turn()

    def read(self, size: int | None = -1) -> bytes:
        if self.tell() > _LARGE:
            gc.freeze()
        self._pace()
        return super().read(size)

    def write(self, data: Any) -> int:
        self._pace()
        return super().write(data)


class Task(Generic[T]):
    """Make one with `in_worker`, `writing`, `in_thread` or `in_turns`."""

    patience: ClassVar[float | None] = 0.025
    """Seconds that the constructor waits, so that small work is done within the same frame."""

    def __init__(self, call: Callable[[], Any] | None, write: Callable[[Any], T] | None) -> None:
        self.share: float | None = None
        """How far it has come, if the call reports that."""
        self.writes = write is not None
        self._is_cancelled = self._is_committed = self._wants_turn = False
        self._deciding, self._turn, self._done = Lock(), Event(), Event()
        self._value: Any = None
        self._error: Exception | None = None
        Thread(target=self._run, args=(call, write), daemon=True).start()
        self._had_turn = not self.wait(self.patience)

    @property
    def is_done(self) -> bool:
        return self._done.is_set()

    @property
    def can_be_cancelled(self) -> bool:
        return not self._is_committed

    def wait(self, seconds: float | None = None) -> bool:
        self._turn.set()
        self._done.wait(seconds)
        self._turn.clear()
        return self.is_done

    def poll(self, seconds: float) -> bool:
        """Call it once a frame. It waits up to `seconds`, and only if there is pickling to do."""
        had_turn, self._had_turn = self._had_turn, False  # In the frame that made it.
        return self.wait(seconds) if self._wants_turn and not had_turn else self.is_done

    def cancel(self) -> bool:
        """False if it is too late, because the writing has begun."""
        with self._deciding:
            self._is_cancelled = not self._is_committed
        return self._is_cancelled

    def result(self) -> T:
        """Once it is done. Raises what the work raised."""
        if self._error:
            raise self._error
        return cast(T, self._value)

    def _run(self, call: Callable[[], Any] | None, write: Callable[[Any], T] | None) -> None:
        try:
            value = call and self._call(call)
            with self._deciding:
                self._stop_if_cancelled()
                self._is_committed = self.writes
            self._value = write(value) if write else value
        except Exception as error:
            self._error = error
        finally:
            self._done.set()

    def _call(self, call: Callable[[], Any]) -> Any:
        pickle.dump(call, stream := _PacedStream(self._wait_for_turn))
        self._wants_turn = False
        value, error = pickle.load(_PacedStream(self._wait_for_turn, self._ask(stream.getvalue())))
        self._wants_turn = False
        if error:
            raise error
        return value

    def _ask(self, call: bytes) -> bytes:
        worker = Worker(_serve, call, is_brief=True)
        try:
            while not isinstance(message := worker.receive(_LOOK_EVERY), bytes):
                self._stop_if_cancelled()
                self.share = self.share if message is None else message
        except (WorkerError, _CancelledError) as error:
            worker.cancel()
            keep_a_worker_ready()
            raise OSError(str(error)) from None
        worker.release()
        return message

    def _wait_for_turn(self) -> None:
        self._wants_turn = True
        while not self._turn.wait(_LOOK_EVERY):
            self._stop_if_cancelled()

    def _stop_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise _CancelledError


def in_worker(call: Callable[[], T]) -> Task[T]:
    """`call` must be picklable, and change nothing: to cancel it, its process is killed."""
    return Task(call, None)


def writing(call: Callable[[], U], write: Callable[[U], T]) -> Task[T]:
    """`write` gets the result of `call` in a thread, and once begun is not cancelled."""
    return Task(call, write)


def in_thread(use_disk: Callable[[], T]) -> Task[T]:
    """For what only waits for the disk, and so leaves Python's lock free."""
    return Task(None, lambda _: use_disk())


class _InTurns(Task[T]):
    def _call(self, call: Callable[[], Any]) -> Any:
        def pause(*_: object) -> None:
            if not is_turn():
                self._wait_for_turn()

        is_turn = self._turn.is_set
        sys.setprofile(pause)
        try:
            return call()
        finally:
            sys.setprofile(None)


def in_turns(call: Callable[[], T]) -> Task[T]:
    """For filling caches that are of use only in this process. It runs in a thread, at about
    half speed, and stops at each function that it calls until the window waits again."""
    return _InTurns(call, None)
