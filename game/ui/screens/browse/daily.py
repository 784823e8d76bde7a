"""Playing today's puzzle."""

from collections.abc import Callable
from datetime import date

from game.formats.model.level import LevelDoc
from game.jobs.job import Job
from game.library.daily import keep_puzzle, kept_puzzle
from game.render import theme
from game.ui.screens.dialogs.questions import CANCEL, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, work_bar

_USUAL_SECONDS = 3


class _Making(Dialog):
    focus = "cancel"

    def __init__(self, host: Host, day: date, use: Callable[[LevelDoc], object]) -> None:
        # Here, so that the menu starts without the generator.
        from game.puzzles.daily import generation_for, puzzle_of

        super().__init__(host)
        self._day, self._use, self._began = day, use, host.ui.time
        self._job = Job(generation_for(day))
        self._puzzle_of = puzzle_of

    def update(self, seconds: float) -> None:
        job = self._job
        if not job.poll() or job.is_running:
            return
        self.close()
        if job.failure:
            self.host.warn(f"Today's puzzle could not be made: {job.failure}.")
        else:
            keep_puzzle(self.host.library, self._day, level := self._puzzle_of(self._day, job.work))
            self._use(level)

    def removed(self) -> None:
        self._job.cancel()

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, "Today's puzzle", theme.DIALOG_M, 230).cut_bottom(theme.BUTTON)
        text, bar = body.cut_top(theme.lines(2, theme.BODY))
        ui.p.paragraph("It is being made from the date, so everyone gets the same one.", text)
        spent = ui.time - self._began
        work_bar(ui, bar, spent / (spent + _USUAL_SECONDS))
        self.buttons(ui, row, CANCEL)


def with_daily_puzzle(host: Host, day: date, use: Callable[[LevelDoc], object]) -> None:
    if level := kept_puzzle(host.library, day):
        use(level)
    else:
        host.push(_Making(host, day, use))
