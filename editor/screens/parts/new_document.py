"""What New offers: a blank document, or any bundled mode with any shapes."""

from collections.abc import Callable
from functools import partial

from editor.model.drafts import EditError, new_draft
from editor.model.pack.first_draft import new_campaign
from editor.model.templates import what_changed, with_own_shapes
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.language import tr, trc
from game.render import theme
from game.ui.screens.browse.modes import Gallery
from game.ui.screens.browse.shape_sets import all_choices
from game.ui.screens.dialogs.questions import Dialog, refuse
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog
from game.ui.views.thumbnails import draw_set


class NewDocument(Dialog):
    focus = "modes"

    def __init__(
        self,
        host: Host,
        own: ShapeSetDoc | None,
        start: Callable[[Document, bool], object],
        is_a_set: bool,
    ) -> None:
        """`own` is the editor's open set. `start` is told whether the document has it. Shapes
        that are in no level yet are chosen at first."""
        super().__init__(host)
        self._start, self._own = start, own
        self.gallery, self._campaign = Gallery(), new_campaign()
        self._choices = all_choices(host)
        self._first_choice, self._selected = 1 + bool(own), int(bool(own) and is_a_set)

    def _begin(self, doc: Document, has_own: bool = False) -> None:
        self.answer(partial(self._start, doc, has_own))

    def _use(self, index: int) -> None:
        template, shapes, bundled = self.gallery.mode, self._own, ""
        if index >= self._first_choice:
            choice = self._choices[index - self._first_choice]
            if not (content := choice.content(first=True)):
                self.host.tell(tr("These shapes are still being read."))
                return
            if isinstance(content, BadInputError):
                refuse(self.host, content)
                return
            shapes, bundled = content, choice.source * choice.is_bundled
        try:
            made = with_own_shapes(template, shapes, bundled) if index and shapes else template
        except EditError as error:
            self.host.warn(str(error))
            return
        if index and shapes and (news := what_changed(template, shapes, made)):
            self.host.tell(news)
        self._begin(made, 0 < index < self._first_choice)

    def _draw_shapes(self, p: Painter, index: int, box: Box) -> None:
        if index >= self._first_choice:
            self._choices[index - self._first_choice].draw(p, box)
            return
        label, picture = box.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
        draw_set(p, self._own if index and self._own else set_of(self.gallery.mode), picture)
        p.text(
            tr("My shapes") if index else trc("a mode's shapes", "Its own"),
            label,
            theme.ACCENT,
            theme.SMALL,
            CENTRE,
        )

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(dialog(ui, tr("Start something new"), 1240, 690), theme.S)
        row = Stack(column.top(theme.BAR), theme.S)
        caption(p, row.left(theme.BUTTON_M + theme.S), trc("new document", "Blank"))
        for id, label, blank, tip in (
            ("shape-set", tr("Shapes"), new_draft(), tr("A set of shapes alone")),
            (
                "level",
                trc("new document", "Level"),
                LevelDoc(),
                tr("Shapes with a board, rules and a goal"),
            ),
            ("pack", tr("Pack"), PackDoc(levels=()), tr("Levels in order")),
            (
                "campaign",
                tr("Campaign"),
                self._campaign,
                tr("Levels in chapters, with a story and a map"),
            ),
        ):
            begin = partial(self._begin, blank)
            button(ui, row.left(theme.BUTTON_M), id, label, begin, "file", tip=tip)
        side, main = column.rest.cut_right(260, theme.L)
        for box, text in (
            (main, tr("Or pick a mode to start from")),
            (side, tr("Then the shapes for it")),
        ):
            caption(p, box.cut_top(theme.TITLE_LINE)[0], text)
        main, side = (box.cut_top(theme.COMPACT)[1] for box in (main, side))
        start = partial(self._use, self._selected)
        self.gallery.build(ui, main, start)
        count = self._first_choice + len(self._choices)
        select, draw = partial(setattr, self, "_selected"), partial(self._draw_shapes, p)
        items = ItemList("with-shapes", count, self._selected, select, draw, 100, 2)
        items.open, items.click_opens, items.gap = self._use, True, theme.S
        go, side = side.cut_bottom(theme.BUTTON, theme.S)
        items.build(ui, side)
        button(
            ui,
            go,
            "start",
            tr("Start from {mode}", mode=self.gallery.mode.name),
            start,
            primary=True,
        )
