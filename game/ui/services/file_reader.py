"""Reading the files that a list shows, without holding up a frame."""

from functools import partial
from time import perf_counter

from game.formats.problems import BadInputError
from game.jobs.task import Task, in_worker
from game.language import tr
from game.storage.files import explain
from game.storage.folder import Listed, Opened, open_document

_SECONDS_A_FRAME = 0.006
_REMEMBERED = 64
_SMALL = 64 << 10
"""Bytes. One small file and one large one are read at a time, so that neither waits."""

Content = Opened | BadInputError


class FileReader:
    def __init__(self) -> None:
        self._known: dict[Listed, Content] = {}
        """The latest used comes last."""
        self._reading: dict[Listed, Task[Opened]] = {}
        self._spent = 0.0

    def get(self, file: Listed, first: bool = False) -> Content | None:
        """None until it has been read: ask again in a later frame. `first` skips the queue."""
        is_new = file not in self._known and file not in self._reading
        if is_new and self._has_room_for(file) and (first or self._spent < _SECONDS_A_FRAME):
            start = perf_counter()
            self._reading[file] = in_worker(partial(open_document, file.path))
            self._collect()
            self._spent += perf_counter() - start
        if content := self._known.pop(file, None):
            self._remember(file, content)
        return content

    def _has_room_for(self, file: Listed) -> bool:
        alike = (other for other in self._reading if (other.size > _SMALL) == (file.size > _SMALL))
        return not any(alike)

    def _remember(self, file: Listed, content: Content) -> None:
        self._known[file] = content
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]

    def _collect(self) -> None:
        for file in [file for file, task in self._reading.items() if task.is_done]:
            try:
                self._remember(file, self._reading.pop(file).result())
            except BadInputError as error:
                self._remember(file, error.with_traceback(None))
            except OSError as error:
                cause = tr("it could not be read: {cause}", cause=explain(error))
                self._remember(file, BadInputError(cause))

    def keep_up(self) -> None:
        self._spent = 0
        for task in self._reading.values():
            task.poll(_SECONDS_A_FRAME)
        self._collect()

    def close(self) -> None:
        for task in self._reading.values():
            task.cancel()
        self._reading = {}
