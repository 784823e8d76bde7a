"""Watching a replay, and taking a clip from it."""

from functools import partial

from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from game.jobs.clips import make_clip
from game.jobs.worker import Worker, WorkerError
from game.library.versioned import FileVersion
from game.render import theme, words
from game.ui.screens.dialogs.browser import SaveAs
from game.ui.screens.dialogs.questions import CANCEL, Dialog
from game.ui.screens.dialogs.share import Share, export, export_folder
from game.ui.screens.play.watch import Watch
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, labelled, work_bar

_LONGEST_CLIP = 30


class ReplayScreen(Watch):
    def __init__(self, host: Host, doc: ReplayDoc) -> None:
        super().__init__(
            host, doc.name, to_level(doc.level), doc.recording(), [p.name for p in doc.players]
        )
        self.doc = doc

    def build_extras(self, ui: Ui, bar: Stack) -> None:
        share, clip = bar.right(theme.BUTTON_S), bar.right(theme.BUTTON_S)
        button(
            ui,
            clip,
            "clip",
            "Clip",
            lambda: self.host.push(Clip(self)),
            "picture",
            shortcut="G",
            tip="Save an animated GIF",
        )
        button(
            ui,
            share,
            "share",
            "Share",
            lambda: self.host.push(Share(self.host, self.doc)),
            "share",
            shortcut="Ctrl+E",
        )


class Clip(Dialog):
    focus = "save-the-gif"

    def __init__(self, screen: ReplayScreen) -> None:
        super().__init__(screen.host)
        self._playback, self._name = screen.playback, screen.doc.name
        self._total = -(-self._playback.length // TICKS_PER_SECOND)
        self.seconds = min(10, self._total)
        self.start = max(0, self._playback.tick // TICKS_PER_SECOND + 1 - self.seconds)
        self._job: tuple[Worker, FileVersion] | None = None
        self._done = 0.0

    def _begin(self, target: FileVersion) -> None:
        playback, start = self._playback, self.start * TICKS_PER_SECOND
        end = min(playback.length, start + self.seconds * TICKS_PER_SECOND)
        self._job = Worker(make_clip, playback.match.level, playback.recording, start, end), target

    def update(self, seconds: float) -> None:
        try:
            while self._job and (message := self._job[0].receive()) is not None:
                if isinstance(message, bytes):
                    self.answer(partial(export, self.host, self._job[1], message))
                else:
                    self._done = message
        except WorkerError as error:
            self.host.warn(f"The clip failed: {error}.")
            self.close()

    def removed(self) -> None:
        if self._job:
            self._job[0].cancel()
        self._job = None

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, "Save a clip", theme.DIALOG_S, 270), theme.S)
        row = column.bottom(theme.BUTTON)
        if self._job:
            work_bar(ui, column.rest, self._done)
            self.buttons(ui, row, CANCEL)
            return
        place, shown = (
            labelled(ui.p, column.top(theme.CONTROL), "From"),
            words.clock(self.start * TICKS_PER_SECOND, False),
        )
        number_field(
            ui,
            place,
            "from",
            "From",
            self.start,
            partial(setattr, self, "start"),
            0,
            self._total - 1,
            shown=shown,
        )
        place = labelled(ui.p, column.top(theme.CONTROL), "Seconds")
        number_field(
            ui,
            place,
            "seconds",
            "Seconds",
            self.seconds,
            partial(setattr, self, "seconds"),
            1,
            _LONGEST_CLIP,
        )

        def choose() -> None:
            self.host.push(
                SaveAs(self.host, "Save the clip", export_folder(), self._begin, self._name, ".gif")
            )

        button(ui, row, "save-the-gif", "Save the GIF", choose, "picture", primary=True)
