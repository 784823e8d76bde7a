"""Adding a music file to the library."""

from functools import partial
from pathlib import Path

from game.jobs.task import writing
from game.language import tr
from game.storage.music import add_track, track_bytes
from game.ui.screens.dialogs.progress import await_task, warning
from game.ui.screens.screen import Host
from game.ui.services.audio import check_music


def add_music(host: Host, source: Path) -> None:
    """It is copied, and then played."""

    def copy(_: None) -> Path:
        return add_track(host.library.root, source, track_bytes(source))

    task = writing(partial(check_music, source.absolute()), copy)
    await_task(
        host,
        tr("Adding {file}", file=source.name),
        task,
        host.audio.choose,
        warning(host, tr("{file} cannot be added", file=source.name)),
    )
