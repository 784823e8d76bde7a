"""Opening the replay of a record, wherever it has been renamed to."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.formats.model.replay import ReplayDoc
from game.jobs.task import in_worker, report
from game.storage.records.entries import link_replay
from game.storage.records.record import Record
from game.storage.replay_files import find_replay
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.screen import Host


def with_replay_of(host: Host, record: Record, use: Callable[[ReplayDoc], object]) -> None:
    def show(found: tuple[str, ReplayDoc] | None) -> None:
        if not found:
            host.warn("The replay of this game is no longer in your library.")
            return
        name, doc = found
        if name != record.replay:
            with suppress(OSError):  # It is then searched for again.
                link = partial(link_replay, game=record.game, replay=name)
                host.library.records.database.write(link)
        use(doc)

    if record.replay:
        folder = host.library.folder_for(ReplayDoc).absolute()
        task = in_worker(partial(find_replay, folder, record, report))
        await_task(host, "Reading the replay", task, show)
    else:
        host.warn("This game has no replay.")
