"""The editor: a bar of commands, four tabs over one document, and a line of problems."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.drafts import Draft, as_level
from editor.model.recovery import Work
from editor.model.session import Session, Tab
from editor.screens.board.tab import BoardTab
from editor.screens.document_screen import DocumentScreen
from editor.screens.goal.proof_panel import PROOF_KEYS
from editor.screens.goal.tab import GoalTab
from editor.screens.parts.hints import Hints
from editor.screens.rules.tab import RulesTab
from editor.screens.shapes.tab import ShapesTab
from game.engine.playback import Recording
from game.formats.checks.slips import Slip
from game.formats.model.level import LevelDoc
from game.formats.problems import Problem
from game.library.versioned import FileVersion
from game.render import theme, words
from game.ui.screens.dialogs.questions import ProblemList
from game.ui.screens.play.starting import play_level
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, problem_line

_TAB_LABELS = {Tab.SHAPES: "Shapes", Tab.BOARD: "Board", Tab.RULES: "Rules", Tab.GOAL: "Goal"}
_FIRST_FOCUS = {
    Tab.SHAPES: "canvas",
    Tab.BOARD: "board",
    Tab.RULES: "author",
    Tab.GOAL: "shapes-to-queue",
}
_TAB_OF_FIELD = {"shapes": Tab.SHAPES, "board": Tab.BOARD, "rules": Tab.RULES, "well": Tab.RULES}
"""Any other field of a level is on the Goal tab."""
_FIELD_CONTROLS = {
    "max_level": "max_level",
    "clear": "clear:rows",
    "entry": "entry",
    "count": "count",
}
_CHECK_AFTER = 0.2
"""Seconds without an edit before the whole level is checked, which is too slow for a stroke."""


class Editor(DocumentScreen):
    focus = "canvas"
    drawing_keys = (
        ("Space", "Draw or erase a cell"),
        ("Shift+Arrows", "Draw a stroke"),
    )

    def __init__(
        self,
        host: Host,
        draft: Draft,
        origin: FileVersion | None = None,
        saved: bool = True,
        deliver: Callable[[LevelDoc], object] | None = None,
    ) -> None:
        """With `deliver`, the level belongs to a pack, and saving hands it back."""
        self.session = Session(draft, saved)
        super().__init__(host, self.session.history, origin)
        self._deliver = deliver
        self.board, self.goal, self.hints = BoardTab(self), GoalTab(self), Hints(self)
        self.proof = self.goal.proof
        self.tabs = {
            Tab.SHAPES: ShapesTab(self),
            Tab.BOARD: self.board,
            Tab.RULES: RulesTab(self),
            Tab.GOAL: self.goal,
        }
        self._level_problems: list[Problem] = []
        self._slips: list[Slip[Any]] = []
        self._edited: tuple[Draft | None, float] = (None, 0)
        if isinstance(draft, LevelDoc):
            self.show_tab(Tab.BOARD)

    def document(self) -> Draft:
        return self.session.document()

    def save(self, then: Do | None = None, ask: bool = False) -> None:
        if ask or not self._deliver:
            super().save(then, ask)
        elif self.checked("saved"):
            self._deliver(as_level(self.document()))
            self.saved("Saved into the pack. The pack itself is not saved yet.", then)

    def unsaved_work(self) -> Work | None:
        """A pack's level is backed up by the pack."""
        return None if self._deliver else super().unsaved_work()

    def written(self) -> str:
        if self._deliver:
            self._deliver(as_level(self.document()))
        blank = self.session.blank_shapes()
        left_out = [words.counted(blank, "blank shape")] * bool(blank)
        left_out += ["the solution from before your edits"] * self.session.has_lost_solution
        return f"Left out: {' and '.join(left_out)}." if left_out else ""

    def undo(self) -> None:
        self.session.undo()

    def redo(self) -> None:
        self.session.redo()

    def play(self) -> None:
        if self.checked("played"):
            self.hints.dismiss("play")
            play_level(self.host, as_level(self.document()), tested=self._won)

    def _won(self, recording: Recording) -> None:
        if self.session.takes_solution:
            self.proof.designer_won(recording)

    def shown(self) -> None:
        self.proof.ask_about_win()

    def keep_up(self) -> None:
        super().keep_up()
        self.proof.keep_up()
        self.hints.keep_up()
        draft, now = self.session.draft, self.host.ui.time
        if self._edited[0] is not draft:
            self._edited = draft, now
        elif now - self._edited[1] > _CHECK_AFTER and not self.host.ui.drag:
            problems = self.session.level_problems()
            if problems is not self._level_problems:
                self._level_problems, self._slips = problems, self.session.slips()
                self.host.ui.animate()

    def removed(self) -> None:
        self.proof.cancel()
        super().removed()

    def show_tab(self, tab: Tab) -> None:
        self.session.place = self.session.place._replace(tab=tab)
        self.focus = _FIRST_FOCUS[tab]

    def _on_goal_tab(self, key: str) -> None:
        if self.session.place.tab != Tab.GOAL:
            self.show_tab(Tab.GOAL)
            if do := self.proof.action_of(key):
                do()

    def rename(self, name: str) -> None:
        self.session.do("Name", self.session.draft.changed(name=name.strip()))

    def build(self, ui: Ui) -> None:
        page = Stack(ui.p.canvas.inset(theme.M, theme.ROOMY), theme.ROOMY)
        bar, footer = page.top(theme.BAR), page.bottom(theme.COMPACT)
        problems = self.session.shape_problems() + self._level_problems
        tabs = self.build_bar(ui, bar, self.play)
        slots = tabs.centred(min(tabs.w - theme.M, 420), tabs.h).columns(len(self.tabs), theme.XS)
        for number, (tab, slot) in enumerate(zip(self.tabs, slots, strict=True), 1):
            chosen = tab == self.session.place.tab
            button(
                ui,
                slot,
                f"tab:{tab}",
                _TAB_LABELS[tab],
                partial(self.show_tab, tab),
                shortcut=str(number),
                chosen=chosen,
            )
        for key, label in PROOF_KEYS.items():
            ui.shortcuts[key] = Shortcut(label, partial(self._on_goal_tab, key))
        self.tabs[self.session.place.tab].build(ui, page.rest)
        if self.session.proof_fault() == "":
            badge, footer = footer.cut_right(theme.BUTTON_S, theme.S)
            button(
                ui,
                badge,
                "proven",
                "Proven",
                partial(self.show_tab, Tab.GOAL),
                "tick",
                chosen=True,
                tip="This level can be won",
            )
        self._build_problems(ui, footer, problems)
        self.hints.build(ui, page.rest)

    def _go_to(self, problem: Problem) -> None:
        part, *inner = problem.place
        index = next((step for step in inner if isinstance(step, int)), 0)
        self.show_tab(_TAB_OF_FIELD.get(str(part), Tab.GOAL))
        self.host.ui.by_keyboard = True
        if part == "shapes":
            self.session.select(index)
        elif part == "board":
            self.board.canvas.cursor = cell = self.session.cell_of(problem)
            self.board.canvas.view.reveal(cell)
        elif part == "queue":
            self.goal.queue.selected, self.focus = index, "queue"
        elif inner:
            self.focus = _FIELD_CONTROLS.get(str(inner[0]), self.focus)

    def _build_problems(self, ui: Ui, box: Box, problems: list[Problem]) -> None:
        p = ui.p
        if not problems:
            p.icon("tick", box.x + 20, box.cy, theme.ACCENT, theme.ICON)
            p.text("No problems", box.cut_left(theme.BAR)[1], theme.MUTED, theme.SMALL)
            return

        def readable(problem: Problem) -> Problem:
            return problem._replace(place=() if problem.place[0] == "shapes" else problem.place[:1])

        def show_all() -> None:
            shown = list(map(readable, problems))
            self.host.push(
                ProblemList(self.host, "Problems", shown, go=lambda n: self._go_to(problems[n]))
            )

        here = ("shapes", self.session.place.shape)
        slips = {slip.problem: slip for slip in self._slips}
        first = min(
            problems, key=lambda one: (not one.is_error, one not in slips, one.place != here)
        )
        everything, line = box.cut_right(theme.BUTTON_M, theme.S)
        if slip := slips.get(first):
            place, line = line.cut_right(theme.BUTTON_L, theme.S)
            mend = partial(self.board.edit, slip.label, slip.mend)
            button(ui, place, "mend", slip.label, mend, chosen=True, shortcut="F9")
        card(ui, line, "first-problem", partial(self._go_to, first), tip="Go to it")
        problem_line(p, line.inset(theme.S, theme.XS), str(readable(first)), first.is_error)
        label = words.counted(len(problems), "problem")
        button(ui, everything, "all-problems", label, show_all, shortcut="F8", tip="List them all")
