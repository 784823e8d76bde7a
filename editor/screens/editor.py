"""The editor: a bar of commands, a tab, and a line of problems."""

from functools import partial
from pathlib import Path

from editor.model.drafts import Draft, as_level, new_draft
from editor.model.session import Place, Session
from editor.screens.guarded import Guarded
from editor.screens.shapes_tab import ShapesTab
from editor.screens.tab import Part
from game.engine.match import Match
from game.formats.documents import Document
from game.formats.problems import BadInputError, Problem
from game.formats.sources import read_file
from game.library.folder import save_document
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.fields import text_field
from game.ui.screens.browser import Browser
from game.ui.screens.dialogs import ProblemList, refuse
from game.ui.screens.play import TEST_KEY, play_level
from game.ui.ui import Ui
from game.ui.widgets import button, card, problem_line


class Editor(Guarded):
    focus = "Canvas"

    def __init__(
        self, app: App, draft: Draft, path: Path | None = None, saved: bool = True
    ) -> None:
        self.session = Session(draft, saved)
        super().__init__(app, self.session.history, path)
        self.tabs: dict[str, Part] = {"Shapes": ShapesTab(self)}

    def document(self) -> Draft:
        return self.session.document()

    def write(self, path: Path) -> str:
        session = self.session
        if not session.draft.name:
            session.do("Name", session.draft.changed(name=path.stem))
        save_document(session.document(), path)
        blank = session.blank_shapes()
        return f"Left out: {words.counted(blank, 'blank shape')}." if blank else ""

    def undo(self) -> None:
        self.session.undo()

    def redo(self) -> None:
        self.session.redo()

    def play(self) -> None:
        if self.checked("played"):
            play_level(self.app, as_level(self.document()), self._played)

    def _played(self, match: Match) -> None:
        pass

    def _switch_to(self, doc: Document, path: Path | None) -> None:
        def switch() -> None:
            self.close()
            self.app.edit(doc, path)

        self.before_leaving(switch)

    def _open(self, path: Path) -> None:
        try:
            doc, warnings = read_file(path)
        except BadInputError as error:
            refuse(self.app, error)
            return
        self._switch_to(doc, path)
        if warnings:
            self.app.warn(f"{path.name}: {warnings[0]}")

    def _browse(self) -> None:
        folder = (
            self.path.parent if self.path else self.app.library.folder_for(type(self.session.draft))
        )
        self.app.push(Browser(self.app, "Open", folder, self._open))

    def _rename(self, name: str) -> None:
        self.session.do("Name", self.session.draft.changed(name=name.strip()))

    def build(self, ui: Ui) -> None:
        page = Stack(ui.p.canvas.inset(theme.M, 12), 12)
        bar, footer = page.top(40), page.bottom(32)
        problems = self.session.shape_problems()
        self._build_bar(ui, bar)
        self.tabs[self.session.place.tab].build(ui, page.rest)
        self._build_problems(ui, footer, problems)

    def _build_bar(self, ui: Ui, box: Box) -> None:
        bar = Stack(box, 6)
        button(ui, bar.left(40), "Back", self.back, "back", tip="Leave the editor (Esc)")
        text_field(ui, bar.left(226), "Name", self.session.draft.name, self._rename, "Untitled")
        play = bar.right(110)
        bar.right(4)
        self.build_history_buttons(ui, bar)
        bar.right(4)
        browse, new = bar.right(40), bar.right(40)
        button(
            ui, new, "New", partial(self._switch_to, new_draft(), None), "file", shortcut="Ctrl+N"
        )
        button(ui, browse, "Open", self._browse, "folder", shortcut="Ctrl+O")
        button(
            ui,
            play,
            "Play",
            self.play,
            "play",
            shortcut=TEST_KEY,
            primary=True,
            tip="Play it, and come back",
        )

    def _go_to(self, problem: Problem) -> None:
        self.session.place = Place("Shapes", int(problem.place[1]))

    def _build_problems(self, ui: Ui, box: Box, problems: list[Problem]) -> None:
        p = ui.p
        if not problems:
            p.icon("tick", box.x + 20, box.cy, theme.ACCENT, 18)
            p.text("No problems", box.cut_left(40)[1], theme.MUTED, theme.SMALL)
            return
        here = ("shapes", self.session.place.shape)
        first = min(problems, key=lambda problem: (not problem.is_error, problem.place != here))
        everything, line = box.cut_right(150, theme.S)
        card(ui, line, "First problem", partial(self._go_to, first), tip="Go to it")
        problem_line(p, line.inset(10, 4), first.cause, first.is_error)

        def show_all() -> None:
            shown = [problem._replace(place=()) for problem in problems]
            self.app.push(
                ProblemList(self.app, "Problems", shown, go=lambda n: self._go_to(problems[n]))
            )

        button(
            ui,
            everything,
            words.counted(len(problems), "problem"),
            show_all,
            name="All problems",
            shortcut="F8",
            tip="List them all",
        )
