"""Reading large documents, away from the window."""

from multiprocessing.connection import Connection

from game.formats.documents import Loaded
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes
from game.jobs.worker import Worker, WorkerError

_LEVELS_A_POLL = 50


def _serve(line: Connection) -> None:
    while True:
        try:
            loaded = read_bytes(line.recv())
        except BadInputError as error:
            line.send(error)
            continue
        if isinstance(pack := loaded.document, PackDoc):
            # One by one, because even unpacking them all at once takes several frames.
            for level in pack.levels:
                line.send(level)
            loaded = loaded._replace(document=pack.changed(levels=()))
        line.send(loaded)


class BackgroundReader:
    """Of one document at a time."""

    def __init__(self) -> None:
        self._worker = Worker(_serve)
        self._levels: list[LevelDoc] = []

    def begin(self, data: bytes) -> None:
        self._levels = []
        self._worker.send(data)

    def poll(self) -> Loaded | BadInputError | None:
        for _ in range(_LEVELS_A_POLL):
            try:
                message = self._worker.receive()
            except WorkerError as error:
                return BadInputError(f"it could not be read: {error}")
            if isinstance(message, LevelDoc):
                self._levels.append(message)
            elif isinstance(message, Loaded) and self._levels:
                pack = message.document.changed(levels=tuple(self._levels))
                return message._replace(document=pack)
            else:
                assert isinstance(message, Loaded | BadInputError | None)
                return message
        return None

    def close(self) -> None:
        self._worker.cancel()
