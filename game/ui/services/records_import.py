"""Bringing a large store of old records over, away from the window."""

from game.jobs.worker import Worker, WorkerError
from game.library.folder import Library
from game.library.records.database import PATIENCE
from game.library.records.imports import serve_import


class RecordsImport:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._worker: Worker | None = None

    def keep_up(self) -> None:
        library = self._library
        if not library.awaits_import:
            return
        database = library.records.database
        if not self._worker:
            self._worker = Worker(serve_import, library.root)
            database.patience = 0  # The worker holds the database for seconds.
        try:
            news = self._worker.receive()
        except WorkerError:
            news = []
        if news is not None:
            self.close()
            database.patience = PATIENCE
            database.refresh()
            library.import_records()  # Whatever the worker could not write is at least shown.
            for text in news:
                library.tell(text)

    def close(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker = None
