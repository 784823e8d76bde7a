"""The editor: a bar of commands, four tabs over one document, and a line of problems."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.drafts import Draft, as_level
from editor.model.recovery import Work
from editor.model.session import Session
from editor.screens.board_tab import BoardTab
from editor.screens.goal_tab import GoalTab
from editor.screens.guarded import Guarded
from editor.screens.hints import Hints
from editor.screens.proof_panel import ProofPanel
from editor.screens.rules_tab import RulesTab
from editor.screens.shapes_tab import ShapesTab
from game.engine.playback import Recording
from game.formats.checks.slips import Slip
from game.formats.model.level import LevelDoc
from game.formats.problems import Problem
from game.library.versioned import FileVersion
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.controls import Do, Shortcut
from game.ui.screens.dialogs import ProblemList
from game.ui.screens.starting import play_level
from game.ui.ui import Ui
from game.ui.widgets import button, card, problem_line

_FIRST_FOCUS = {"Shapes": "Canvas", "Board": "Board", "Rules": "Author", "Goal": "Shapes to queue"}
_FIELD_CONTROLS = {
    "max_level": "Highest level",
    "clear": "Clear: Rows",
    "entry": "Pieces are",
    "count": "Count",
}
_CHECK_AFTER = 0.2
"""Seconds without an edit before the whole level is checked, which is too slow for a stroke."""


class Editor(Guarded):
    focus = "Canvas"
    drawing_keys = (
        ("Space", "Draw or erase a cell"),
        ("Shift+Arrows", "Draw a stroke"),
    )

    def __init__(
        self,
        app: App,
        draft: Draft,
        origin: FileVersion | None = None,
        saved: bool = True,
        deliver: Callable[[LevelDoc], object] | None = None,
    ) -> None:
        """With `deliver`, the level belongs to a pack, and saving hands it back."""
        self.session = Session(draft, saved)
        super().__init__(app, self.session.history, origin)
        self._deliver = deliver
        self.proof, self.hints = ProofPanel(self), Hints(self)
        self.board, self.goal = BoardTab(self), GoalTab(self)
        self.tabs = {
            "Shapes": ShapesTab(self),
            "Board": self.board,
            "Rules": RulesTab(self),
            "Goal": self.goal,
        }
        self._level_problems: list[Problem] = []
        self._slips: list[Slip[Any]] = []
        self._edited: tuple[Draft | None, float] = (None, 0)
        if isinstance(draft, LevelDoc):
            self.show_tab("Board")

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
            play_level(self.app, as_level(self.document()), tested=self._won)

    def _won(self, recording: Recording) -> None:
        if self.session.takes_solution:
            self.proof.designer_won(recording)

    def shown(self) -> None:
        self.proof.ask_about_win()

    def keep_up(self) -> None:
        super().keep_up()
        self.proof.keep_up()
        self.hints.keep_up()
        draft, now = self.session.draft, self.app.ui.time
        if self._edited[0] is not draft:
            self._edited = draft, now
        elif now - self._edited[1] > _CHECK_AFTER and not self.app.ui.drag:
            problems = self.session.level_problems()
            if problems is not self._level_problems:
                self._level_problems, self._slips = problems, self.session.slips()
                self.app.ui.animate()

    def removed(self) -> None:
        self.proof.cancel()
        super().removed()

    def show_tab(self, tab: str) -> None:
        self.session.place = self.session.place._replace(tab=tab)
        self.focus = _FIRST_FOCUS[tab]

    def _on_goal_tab(self, key: str) -> None:
        """The tab's own button decides what the key does, and whether it can."""
        if self.session.place.tab != "Goal":
            self.show_tab("Goal")
            self.app.build()
            self.app.ui.shortcuts[key].run()

    def rename(self, name: str) -> None:
        self.session.do("Name", self.session.draft.changed(name=name.strip()))

    def build(self, ui: Ui) -> None:
        page = Stack(ui.p.canvas.inset(theme.M, 12), 12)
        bar, footer = page.top(40), page.bottom(32)
        problems = self.session.shape_problems() + self._level_problems
        tabs = self.build_bar(ui, bar, self.play)
        slots = tabs.centred(min(tabs.w - 16, 420), tabs.h).columns(len(self.tabs), theme.XS)
        for number, (name, slot) in enumerate(zip(self.tabs, slots, strict=True), 1):
            chosen = name == self.session.place.tab
            button(
                ui,
                slot,
                name,
                partial(self.show_tab, name),
                shortcut=str(number),
                chosen=chosen,
                name=f"{name} tab",
            )
        for key, label in (("F6", "Prove"), ("F7", "Playtest")):
            ui.shortcuts[key] = Shortcut(label, partial(self._on_goal_tab, key))
        self.tabs[self.session.place.tab].build(ui, page.rest)
        if self.session.proof_fault() == "":
            badge, footer = footer.cut_right(110, theme.S)
            button(
                ui,
                badge,
                "Proven",
                partial(self.show_tab, "Goal"),
                "tick",
                chosen=True,
                tip="This level can be won",
            )
        self._build_problems(ui, footer, problems)
        self.hints.build(ui, page.rest)

    def _go_to(self, problem: Problem) -> None:
        part, *inner = problem.place
        index = next((step for step in inner if isinstance(step, int)), 0)
        tab = {"shapes": "Shapes", "board": "Board", "rules": "Rules", "well": "Rules"}.get(
            str(part), "Goal"
        )
        self.show_tab(tab)
        self.app.ui.by_keyboard = True
        if part == "shapes":
            self.session.select(index)
        elif part == "board":
            self.board.canvas.cursor = cell = self.session.cell_of(problem)
            self.board.canvas.view.reveal(cell)
        elif part == "queue":
            self.goal.queue.selected, self.focus = index, "Queue"
        elif inner:
            self.focus = _FIELD_CONTROLS.get(str(inner[0]), self.focus)

    def _build_problems(self, ui: Ui, box: Box, problems: list[Problem]) -> None:
        p = ui.p
        if not problems:
            p.icon("tick", box.x + 20, box.cy, theme.ACCENT, 18)
            p.text("No problems", box.cut_left(40)[1], theme.MUTED, theme.SMALL)
            return

        def readable(problem: Problem) -> Problem:
            return problem._replace(place=() if problem.place[0] == "shapes" else problem.place[:1])

        def show_all() -> None:
            shown = list(map(readable, problems))
            self.app.push(
                ProblemList(self.app, "Problems", shown, go=lambda n: self._go_to(problems[n]))
            )

        here = ("shapes", self.session.place.shape)
        slips = {slip.problem: slip for slip in self._slips}
        first = min(
            problems, key=lambda one: (not one.is_error, one not in slips, one.place != here)
        )
        everything, line = box.cut_right(150, theme.S)
        if slip := slips.get(first):
            place, line = line.cut_right(180, theme.S)
            mend = partial(self.board.edit, slip.label, slip.mend)
            button(ui, place, slip.label, mend, chosen=True, shortcut="F9")
        card(ui, line, "First problem", partial(self._go_to, first), tip="Go to it")
        problem_line(p, line.inset(10, 4), str(readable(first)), first.is_error)
        label = words.counted(len(problems), "problem")
        button(
            ui, everything, label, show_all, name="All problems", shortcut="F8", tip="List them all"
        )
