"""Reading the files that a list shows, without holding up a frame."""

from time import perf_counter

from game.formats.codecs.codes import PREFIX
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes
from game.jobs.reading import BackgroundReader
from game.library.folder import Listed, Opened
from game.library.versioned import FileVersion, read_versioned

_SECONDS_A_FRAME = 0.006
_QUICK_BYTES, _QUICK_OBJECTS = 64 << 10, 80
_REMEMBERED = 64
_WORKER_RESTS_AFTER = 2.0

Content = Opened | BadInputError


def _is_quick(data: bytes) -> bool:
    """Objects take the time, and a share code can unpack to any number of them."""
    is_small = len(data) <= _QUICK_BYTES and data.count(b"{") <= _QUICK_OBJECTS
    return is_small and PREFIX.encode() not in data


class FileReader:
    def __init__(self) -> None:
        self._known: dict[Listed, Content] = {}
        """The latest used comes last."""
        self._reading: BackgroundReader | None = None
        self._awaited: tuple[Listed, FileVersion] | None = None
        self._spent = self._last_needed = 0.0

    def get(self, file: Listed, first: bool = False) -> Content | None:
        """None until it has been read: ask again in a later frame. `first` skips the queue."""
        content = self._known.pop(file, None)
        if not content and (first or self._spent < _SECONDS_A_FRAME):
            start = perf_counter()
            content = self._read(file)
            self._spent += perf_counter() - start
        if content:
            self._remember(file, content)
        return content

    def _remember(self, file: Listed, content: Content) -> None:
        self._known[file] = content
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]

    def _read(self, file: Listed) -> Content | None:
        if self._awaited and (self._awaited[0] == file or file.size > _QUICK_BYTES):
            return None
        try:
            data, version = read_versioned(file.path)
            if _is_quick(data):
                document, warnings, _ = read_bytes(data)
                return Opened(document, warnings, version)
        except BadInputError as error:
            return error.with_traceback(None)
        if not self._awaited:
            self._reading, self._awaited = self._reading or BackgroundReader(), (file, version)
            self._reading.begin(data)
        return None

    def keep_up(self, now: float) -> None:
        self._spent = 0
        if not self._reading:
            return
        if not self._awaited:
            if now - self._last_needed > _WORKER_RESTS_AFTER:
                self.close()
            return
        (file, version), answer, self._last_needed = self._awaited, self._reading.poll(), now
        if isinstance(answer, BadInputError):
            self._remember(file, answer)
            self.close()  # The fault may be the process's own.
        elif answer:
            self._remember(file, Opened(answer.document, answer.warnings, version))
            self._awaited = None

    def close(self) -> None:
        if self._reading:
            self._reading.close()
        self._reading = self._awaited = None
