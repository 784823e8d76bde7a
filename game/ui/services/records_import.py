"""Bringing a large store of old records over, away from the window."""

from contextlib import suppress
from functools import partial

from game.jobs.task import Task, in_worker
from game.storage.folder import Library
from game.storage.records.database import PATIENCE
from game.storage.records.imports import import_folder


class RecordsImport:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._task: Task[list[str]] | None = None

    def keep_up(self) -> None:
        library = self._library
        if not library.awaits_import:
            return
        database = library.records.database
        if not self._task:
            # It is one transaction, so a kill changes nothing.
            self._task = in_worker(partial(import_folder, library.root.absolute()))
            database.patience = 0  # The worker holds the database for seconds.
        elif self._task.is_done:
            with suppress(OSError):
                for news in self._task.result():
                    library.tell(news)
            self._task, database.patience = None, PATIENCE
            database.refresh()
            library.import_records()  # Whatever the worker could not write is at least shown.

    def close(self) -> None:
        if self._task:
            self._task.cancel()
