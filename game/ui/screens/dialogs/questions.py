"""Questions and messages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.formats.problems import BadInputError, Problem
from game.language import shown, tr
from game.render import theme
from game.text.problem_sentences import standing_alone
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Do
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, problem_line


class Answer(NamedTuple):
    id: str
    label: str
    do: Do | None = None
    """Once the dialog has closed."""


OK, CANCEL = Answer("ok", tr("OK")), Answer("cancel", tr("Cancel"))


class Dialog(Screen):
    overlay = True

    def answer(self, do: Do | None) -> None:
        self.close()
        if do:
            do()

    def buttons(self, ui: Ui, row: Box, *answers: Answer) -> None:
        """The first is the main one."""
        widths = [
            max(theme.BUTTON_S, ui.p.width_of(one.label, bold=True) + theme.XL) for one in answers
        ]
        x = row.right - sum(widths) - theme.S * (len(widths) - 1)
        for index, ((id, label, do), width) in enumerate(zip(answers, widths, strict=True)):
            box = Box(x, row.y, width, row.h)
            button(ui, box, id, label, partial(self.answer, do), primary=not index)
            x += width + theme.S


class Question(Dialog):
    def __init__(self, host: Host, title: str, text: str, *answers: Answer) -> None:
        super().__init__(host)
        self.title, self.text, self.answers = title, text, answers
        self.focus = answers[0].id

    def build(self, ui: Ui) -> None:
        height = 168 + ui.p.height_of(self.text, theme.DIALOG_M - 2 * theme.L)
        row, body = dialog(ui, self.title, theme.DIALOG_M, height).cut_bottom(theme.BUTTON, theme.M)
        ui.p.paragraph(self.text, body)
        self.buttons(ui, row, *self.answers)


class TextQuestion(Dialog):
    def __init__(self, host: Host, title: str, text: str, done: Callable[[str], object]) -> None:
        super().__init__(host)
        self.title, self.text, self._done = title, shown(text), done

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, self.title, theme.DIALOG_M, 206).cut_bottom(theme.BUTTON, theme.L)

        def finish() -> None:
            self._done(self.text)

        keep, submit = partial(setattr, self, "text"), partial(self.answer, finish)
        text_field(ui, body, "text", self.text, keep, submit=submit, start_typing=True)
        self.buttons(ui, row, OK._replace(do=finish), CANCEL)


class ProblemList(Dialog):
    """With `go`, each problem leads to its place."""

    focus = "problem-list"

    def __init__(
        self,
        host: Host,
        title: str,
        problems: Sequence[Problem],
        source: str = "",
        go: Callable[[int], object] | None = None,
        answers: Sequence[Answer] = (OK,),
    ) -> None:
        super().__init__(host)
        self.title, self.problems, self.source, self._go = title, problems, source, go
        self._answers = answers

    def _item_height(self, ui: Ui) -> float:
        """One by itself has room to be read to its end."""
        if len(self.problems) != 1:
            return theme.ITEM
        width = theme.DIALOG_L - 2 * (theme.L + theme.XL)
        height = ui.p.height_of(str(self.problems[0]), width, theme.SMALL, 8)
        return max(theme.ITEM, height + theme.M)

    def build(self, ui: Ui) -> None:
        item = self._item_height(ui)
        height = 154 + min(6, len(self.problems)) * (item + theme.XS)
        height += theme.TEXT_LINE + theme.S if self.source else 0
        row, body = dialog(ui, self.title, theme.DIALOG_L, height).cut_bottom(theme.BUTTON, theme.M)
        if self.source:
            line, body = body.cut_top(theme.TEXT_LINE, theme.S)
            ui.p.text(shown(self.source)[-110:], line, theme.MUTED, theme.SMALL)

        def draw(index: int, box: Box) -> None:
            problem = self.problems[index]
            problem_line(ui.p, box.inset(theme.ROOMY, theme.SNUG), str(problem), problem.is_error)

        def go(index: int) -> None:
            self.answer(self._go and partial(self._go, index))

        items = plain_list(ui, "problem-list", len(self.problems), draw, item)
        items.open, items.click_opens = go, self._go is not None
        items.build(ui, body)
        self.buttons(ui, row, *self._answers)


def refuse(host: Host, error: BadInputError, mend: Answer | None = None) -> None:
    answers = (mend, CANCEL) if mend else (OK,)
    title = tr("This cannot be opened")
    problems = [*map(standing_alone, error.problems)]
    host.push(ProblemList(host, title, problems, error.source, answers=answers))
