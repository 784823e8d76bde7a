"""Opening the replay of a record, wherever it has been renamed to."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.library.records.record import Record
from game.library.replay_files import replay_of, search_replay
from game.render import theme
from game.ui.screens.dialogs.questions import CANCEL, Dialog, refuse
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, work_bar

_WORK_A_FRAME = 0.02
"""Seconds."""
_Use = Callable[[ReplayDoc], object]


class _Searching(Dialog):
    focus = "cancel"

    def __init__(self, host: Host, record: Record, use: _Use) -> None:
        super().__init__(host)
        self._record, self._use, self._share = record, use, 0.0
        self._search = search_replay(host.library, record)

    def update(self, seconds: float) -> None:
        deadline = perf_counter() + _WORK_A_FRAME
        for found in self._search:
            if isinstance(found, Path):
                self.close()
                with_replay_of(self.host, self._record.changed(replay=found.name), self._use)
                return
            self._share = found
            if perf_counter() > deadline:
                return
        self.close()
        self.host.warn("The replay of this game is no longer in your library.")

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, "Looking for the replay", theme.DIALOG_M, 200).cut_bottom(
            theme.BUTTON
        )
        work_bar(ui, body, self._share)
        self.buttons(ui, row, CANCEL)


def with_replay_of(host: Host, record: Record, use: _Use) -> None:
    if not record.replay:
        host.warn("This game has no replay.")
        return
    try:
        doc = replay_of(host.library, record)
    except BadInputError as error:
        refuse(host, error)
        return
    if doc:
        use(doc)
    else:
        host.push(searching := _Searching(host, record, use))
        searching.update(0)
