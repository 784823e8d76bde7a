"""Questions and messages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.formats.problems import BadInputError, Problem
from game.render import theme
from game.ui.app import App
from game.ui.box import Box
from game.ui.controls import Do
from game.ui.fields import text_field
from game.ui.lists import Items
from game.ui.screen import Screen
from game.ui.ui import Ui
from game.ui.widgets import button, dialog, problem_line


class Dialog(Screen):
    overlay = True

    def answer(self, do: Do | None) -> None:
        self.close()
        if do:
            do()

    def buttons(self, ui: Ui, row: Box, answers: Mapping[str, Do | None]) -> None:
        """The first answer is the main one. Each closes the dialog, then acts."""
        widths = [max(110, ui.p.width_of(label, bold=True) + 40) for label in answers]
        x = row.right - sum(widths) - theme.S * (len(widths) - 1)
        for index, ((label, do), width) in enumerate(zip(answers.items(), widths, strict=True)):
            box = Box(x, row.y, width, row.h)
            button(ui, box, label, partial(self.answer, do), primary=not index)
            x += width + theme.S


class Question(Dialog):
    def __init__(
        self, app: App, title: str, text: str, answers: Mapping[str, Do | None] | None = None
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers or {"OK": None}
        self.focus = next(iter(self.answers))

    def build(self, ui: Ui) -> None:
        lines = ui.p.lines_of(self.text, 572, theme.BODY, 12)
        row, body = dialog(ui, self.title, 620, 168 + 24 * len(lines)).cut_bottom(44, theme.M)
        ui.p.paragraph(self.text, body)
        self.buttons(ui, row, self.answers)


class TextQuestion(Dialog):
    def __init__(self, app: App, title: str, text: str, done: Callable[[str], object]) -> None:
        super().__init__(app)
        self.title, self.text, self._done = title, text, done

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, self.title, 620, 206).cut_bottom(44, theme.L)

        def finish() -> None:
            self._done(self.text)

        keep, submit = partial(setattr, self, "text"), partial(self.answer, finish)
        text_field(ui, body, "Text", self.text, keep, submit=submit, start_typing=True)
        self.buttons(ui, row, {"OK": finish, "Cancel": None})


class ProblemList(Dialog):
    """With `go`, each problem leads to its place."""

    focus = "Problem list"

    def __init__(
        self,
        app: App,
        title: str,
        problems: Sequence[Problem],
        source: str = "",
        go: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self.problems, self.source, self._go = title, problems, source, go
        self.selected = 0

    def build(self, ui: Ui) -> None:
        height = 154 + min(6, len(self.problems)) * 62 + 34 * bool(self.source)
        row, body = dialog(ui, self.title, 860, height).cut_bottom(44, theme.M)
        if self.source:
            line, body = body.cut_top(26, theme.S)
            ui.p.text(self.source[-110:], line, theme.MUTED, theme.SMALL)

        def draw(index: int, box: Box) -> None:
            problem = self.problems[index]
            problem_line(ui.p, box.inset(12, 6), str(problem), problem.is_error)

        def go(index: int) -> None:
            self.answer(self._go and partial(self._go, index))

        select = partial(setattr, self, "selected")
        items = Items(self.__class__.focus, len(self.problems), self.selected, select, draw, 58)
        items.open, items.click_opens = go, self._go is not None
        items.build(ui, body)
        self.buttons(ui, row, {"OK": None})


def refuse(app: App, error: BadInputError) -> None:
    app.push(ProblemList(app, "This cannot be opened", error.problems, error.source))
