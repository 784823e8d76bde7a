"""Playing today's puzzle and today's challenge."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.formats.model.level import LevelDoc, PackDoc
from game.jobs.job import Job
from game.jobs.task import in_worker
from game.language import as_a_sentence, sentences, tr, trn
from game.render import theme
from game.session.daily_challenge import (
    challenge_for,
    days_in_a_row,
    was_played_under_earlier_rules,
)
from game.session.medals import medal_case
from game.storage.daily import keep_puzzle, kept_days, kept_pack, kept_puzzle, today
from game.storage.opponents import record_key
from game.text import difficulty
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import CANCEL, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, work_bar
from game.ui.views.medal_views import draw_medal
from game.ui.views.mode_progress import best_text

_USUAL_SECONDS = 3
_BUTTON = 270
_RISES = tr("The puzzles get harder from Monday to Sunday.")


class _Making(Dialog):
    focus = "cancel"

    def __init__(self, host: Host, day: date, use: Callable[[LevelDoc], object]) -> None:
        # Here, so that the menu starts without the generator.
        from game.puzzles.daily import DailyPuzzle

        super().__init__(host)
        self._day, self._use, self._began = day, use, host.ui.time
        self._job = Job(DailyPuzzle(day))

    def update(self, seconds: float) -> None:
        job = self._job
        if not job.poll() or job.is_running:
            return
        self.close()
        if level := job.work.level:
            self._use(keep_puzzle(self.host.library, self._day, level))
        else:
            self.host.warn(tr("Today's puzzle could not be made: {cause}.", cause=job.failure))

    def removed(self) -> None:
        self._job.cancel()

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, tr("Today's puzzle"), theme.DIALOG_M, 230).cut_bottom(theme.BUTTON)
        text, bar = body.cut_top(theme.lines(2, theme.BODY))
        ui.p.paragraph(sentences(tr("It is being made from the date."), _RISES), text)
        spent = ui.time - self._began
        work_bar(ui, bar, spent / (spent + _USUAL_SECONDS))
        self.buttons(ui, row, CANCEL)


def with_daily_puzzle(host: Host, day: date, use: Callable[[LevelDoc], object]) -> None:
    if level := kept_puzzle(host.library, day):
        use(level)
    else:
        host.push(_Making(host, day, use))


class Today:
    """The two buttons, with what the player has done of each, and the way to past days."""

    def __init__(self, host: Host, show: Callable[[PackDoc], object]) -> None:
        self._host, self._show = host, show
        self._look_at(today())

    def _look_at(self, day: date) -> None:
        library = self._host.library
        records, puzzle = library.records, kept_puzzle(library, day)
        self._challenge = challenge_for(day, was_played_under_earlier_rules(records, day))
        key = record_key(self._challenge)
        self._seen = day, records.database.revision
        self._puzzle, self._has_past = puzzle, bool(kept_days(library.root))
        self._is_solved = bool(puzzle and records.is_solved(record_key(puzzle)))
        self._best = best_text(records.table(key))
        self._medal = medal_case(library, self._challenge, key).earned
        self._streak = days_in_a_row(records, day)

    def _show_past(self) -> None:
        task = in_worker(partial(kept_pack, self._host.library.root))
        await_task(self._host, tr("Reading your daily puzzles"), task, self._show_or_say)

    def _show_or_say(self, pack: PackDoc | None) -> None:
        if pack:
            self._show(pack)
        else:
            self._host.warn(
                tr("None of your daily puzzles can be read. Open today's to make it anew.")
            )

    def build(self, ui: Ui, bar: Box) -> None:
        host, row, day = self._host, Stack(bar, theme.S), today()
        if self._seen != (day, host.library.records.database.revision):
            self._look_at(day)
        turns = tr("A new one comes at midnight UTC.")
        label = tr("Today's puzzle is solved") if self._is_solved else tr("Today's puzzle")
        if self._has_past:
            tip = tr("The daily puzzles that you have opened")
            button(
                ui,
                row.right(theme.BUTTON_S),
                "past-days",
                tr("Past days"),
                self._show_past,
                tip=tip,
            )
        rating = self._puzzle and host.ratings.of(self._puzzle)
        about = as_a_sentence(difficulty.line(rating)) if rating else ""
        button(
            ui, row.right(_BUTTON), "daily", label,
            lambda: with_daily_puzzle(host, day, host.play),
            "tick" if self._is_solved else "spark",
            shortcut="D", tip=sentences(about, _RISES, turns), chosen=not self._is_solved,
        )  # fmt: skip
        best, tip = self._best, sentences(self._challenge.description, turns)
        button(
            ui, row.right(_BUTTON), "daily-challenge",
            tr("Challenge best: {best}", best=best) if best else tr("Today's challenge"),
            lambda: host.play(self._challenge), "flag",
            shortcut="C", tip=tip, chosen=not best,
        )  # fmt: skip
        if self._medal:
            draw_medal(ui.p, row.right(theme.TITLE_LINE), self._medal)
        if self._streak > 1:
            streak = trn("{count} day in a row", "{count} days in a row", self._streak)
            ui.p.text(streak, row.rest, theme.WARNING, align=RIGHT)
