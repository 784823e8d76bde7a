"""Reading a file for the user."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.jobs.task import Failure, in_worker
from game.jobs.window_language import in_window_language
from game.language import tr
from game.storage.folder import Opened, open_document
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.screen import Host


def open_file(
    host: Host,
    path: Path,
    then: Callable[[Opened], object],
    failed: Callable[[Failure], object] | None = None,
    to_edit: bool = False,
) -> None:
    task = in_worker(partial(in_window_language(open_document), path.absolute(), to_edit))
    await_task(host, tr("Reading {file}", file=path.name), task, then, failed)
