"""The line under every tab: the problem that matters most, and the way to all the others."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.drafts import Draft, is_blank
from editor.model.edit_session import Tab
from editor.model.problem_words import is_of_a_special
from editor.screens.parts.part import Part, Workbench
from game.formats.checks.lookalikes import Slip
from game.formats.problems import Problem
from game.language import sentences, tr, trn
from game.render import theme
from game.text.problem_sentences import as_sentence
from game.ui.screens.dialogs.questions import ProblemList
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, command_button, problem_line

_CHECK_AFTER = 0.2
"""Seconds without an edit before the whole level is checked, which is too slow for a stroke."""
_LIST_KEY, _LIST_THEM = "F8", tr("List the problems")


class ProblemBar(Part):
    remark = ""
    """Shown while there is no problem."""

    def __init__(self, bench: Workbench, go_to: Callable[[Problem], object]) -> None:
        super().__init__(bench)
        self._go_to = go_to
        self._level_problems: list[Problem] = []
        self._slips: list[Slip[Any]] = []
        self._edited: tuple[Draft | None, float] = (None, 0)

    def keep_up(self) -> None:
        draft, now = self.session.draft, self.host.ui.time
        if self._edited[0] is not draft:
            self._edited = draft, now
        elif now - self._edited[1] > _CHECK_AFTER and not self.host.ui.drag:
            problems = self.session.level_problems()
            if problems is not self._level_problems:
                self._level_problems, self._slips = problems, self.session.slips()
                self.host.ui.animate()

    def show_all(self, problems: list[Problem], title: str = tr("Problems")) -> None:
        listed = sorted(problems, key=self.session.shape_checker.holes.__contains__)
        shown = list(map(as_sentence, listed))
        self.host.push(ProblemList(self.host, title, shown, go=lambda n: self._go_to(listed[n])))

    def _remedy(self, problem: Problem, slip: Slip[Any] | None) -> Command | None:
        if slip:
            return Command("mend", slip.label, partial(self.edit, slip.label, slip.mend))
        if outline := self.session.shape_checker.holes.get(problem):
            dismiss = partial(self.set_hole_meant, outline, True)
            return Command("mend", tr("Keep the hole"), dismiss, tip=tr("Do not warn of it again"))
        return None

    def build(self, ui: Ui, box: Box) -> None:
        p, session = ui.p, self.session
        problems = session.shape_problems() + self._level_problems
        here, stage = ("shapes", session.place.shape), session.place.stage
        if self.is_calm and session.place.tab is Tab.SHAPES and is_blank(session.shape):
            # The designer is about to draw it.
            problems = [one for one in problems if one.is_error or one.place != here]
        if self.is_calm and session.place.tab is Tab.BOARD:
            # A special that has just been added is about to be painted.
            problems = [one for one in problems if one.is_error or not is_of_a_special(one)]
        if not problems:
            if not self.is_calm:
                text = (
                    sentences(tr("No problems."), self.remark) if self.remark else tr("No problems")
                )
                p.icon("tick", box.x + 20, box.cy, theme.ACCENT, theme.ICON)
                p.text(text, box.cut_left(theme.BAR)[1], theme.MUTED, theme.SMALL)
            ui.shortcuts[_LIST_KEY] = Shortcut(_LIST_THEM, None)
            return
        holes = session.shape_checker.holes
        slips = {slip.problem: slip for slip in self._slips}
        if stage is not None:
            slips |= {problem.within("stages", stage): slip for problem, slip in slips.items()}
        first = min(
            problems,
            key=lambda one: (not one.is_error, one in holes, one not in slips, one.place != here),
        )
        everything, line = box.cut_right(theme.BUTTON_M, theme.S)
        if remedy := self._remedy(first, slips.get(first)):
            place, line = line.cut_right(
                max(theme.BUTTON_L, p.width_of(remedy.label, theme.SMALL) + theme.M), theme.S
            )
            command_button(ui, place, remedy._replace(shortcut="F9", chosen=True))
        cause, words = as_sentence(first).cause, line.inset(theme.S, theme.XS)
        is_long = p.width_of(cause, theme.SMALL, exact=True) > words.w - theme.L - theme.S
        tip = cause if is_long else tr("Go to it")
        card(ui, line, "first-problem", partial(self._go_to, first), tip=tip)
        problem_line(p, words, cause, first.is_error)
        label = trn("{count} problem", "{count} problems", len(problems))
        show_all = partial(self.show_all, problems)
        button(
            ui,
            everything,
            "all-problems",
            label,
            show_all,
            tip=tr("List the problems ({key})", key=_LIST_KEY),
        )
        ui.shortcuts[_LIST_KEY] = Shortcut(_LIST_THEM, show_all)
