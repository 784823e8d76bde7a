"""Adding ready-made shapes: one's own set or a bundled one, all polyominoes, or random ones."""

from functools import partial
from secrets import randbits

from editor.model.shapes import polyominoes
from editor.screens.parts.part import Part
from editor.screens.shapes.import_shapes import use_of_shapes, ways_to_take
from game.formats.model.kinds import Document
from game.formats.model.shape_set import ShapeSetDoc, to_shape
from game.formats.problems import BadInputError
from game.language import tr, trc, trn
from game.render import theme
from game.render.outlines import shape_picture
from game.ui.screens.browse.shape_sets import all_choices, choice_painter
from game.ui.screens.dialogs.questions import CANCEL, Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, labelled, problem_line, segments, toggle
from game.ui.views.cells import draw_centred

_SOURCES = {"sets": tr("Sets"), "all": tr("Every shape of a size"), "random": tr("Random shapes")}


def _polyomino_name(number: int) -> str:
    return trc("name of a shape", "Poly {number}", number=str(number))


def _random_name(number: int) -> str:
    return trc("name of a shape", "Random {number}", number=str(number))


class ReadyMadeShapes(Dialog):
    focus = "starters"

    def __init__(self, tab: Part) -> None:
        super().__init__(tab.host)
        self._tab = tab
        self._choices = all_choices(tab.host)
        self.source = "sets"
        self.selected, self.cells, self.count, self.islands = 0, 5, 8, False
        self.seed = randbits(32)

    def _offer(self) -> ShapeSetDoc | BadInputError | None:
        if self.source == "sets":
            return self._choices[self.selected].content(first=True)
        if self.source == "all":
            cells = min(self.cells, polyominoes.MOST_CELLS)
            docs = polyominoes.to_docs(polyominoes.polyominoes(cells), _polyomino_name)
        else:
            found = polyominoes.random_shapes(self.count, self.cells, self.islands, self.seed)
            docs = polyominoes.to_docs(found, _random_name)
        return ShapeSetDoc(shapes=()).changed(shapes=tuple(docs))

    def use_for(self, doc: Document) -> Command | None:
        use = use_of_shapes(self._tab, doc)
        return use and use._replace(do=partial(self.answer, use.do))

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(dialog(ui, tr("Ready-made shapes"), theme.DIALOG_XL, 620), theme.M)
        row = column.bottom(theme.BUTTON)
        choose = partial(setattr, self, "source")
        segments(ui, column.top(theme.BAR), "from", _SOURCES, self.source, choose)
        settings = (self.source, self.selected, self.cells, self.count, self.islands, self.seed)
        offer = p.kept(settings, self._offer)
        select = partial(setattr, self, "selected")
        if self.source == "sets":
            draw_set = choice_painter(p, self._choices)
            ItemList(
                "starters", len(self._choices), self.selected, select, draw_set, 124, 5, gap=theme.S
            ).build(ui, column.rest)
        elif isinstance(offer, ShapeSetDoc):
            self._build_settings(ui, column.top(theme.CONTROL))

            def draw(index: int, box: Box) -> None:
                doc = offer.shapes[index]
                picture = p.derived(doc, "picture", lambda: shape_picture(to_shape(doc, {})))
                draw_centred(p, picture, box.inset(theme.S), theme.CELL_S)

            ItemList("made", len(offer.shapes), -1, lambda _: None, draw, 84, 9).build(
                ui, column.rest
            )
        if not isinstance(offer, ShapeSetDoc):
            if offer:
                problem_line(p, row.cut_right(theme.BUTTON_M)[1], str(offer.problems[0]), True)
            self.buttons(ui, row, CANCEL)
            return
        p.text(trn("{count} shape", "{count} shapes", len(offer.shapes)), row, theme.MUTED)
        choice = self._choices[self.selected]
        bundled = choice.source if self.source == "sets" and choice.is_bundled else ""
        self.buttons(ui, row, *ways_to_take(self._tab, offer, bundled), CANCEL)

    def _build_settings(self, ui: Ui, row: Box) -> None:
        cells, count, islands, again = row.columns(4, theme.L)
        most = polyominoes.MOST_CELLS if self.source == "all" else 12
        place, value = (
            labelled(ui.p, cells, trc("how many", "Cells"), theme.FIELD_S),
            min(self.cells, most),
        )
        number_field(
            ui,
            place,
            "cells",
            trc("how many", "Cells"),
            value,
            partial(setattr, self, "cells"),
            1,
            most,
        )
        if self.source != "random":
            return
        place, value = labelled(ui.p, count, trc("how many", "Shapes"), theme.FIELD_S), self.count
        number_field(
            ui,
            place,
            "shapes",
            trc("how many", "Shapes"),
            value,
            partial(setattr, self, "count"),
            1,
            1000,
        )
        change = partial(setattr, self, "islands")
        toggle(ui, islands, "with-an-island", tr("In two parts"), self.islands, change)
        button(ui, again, "roll-again", tr("Roll again"), self._roll_again, "spark")

    def _roll_again(self) -> None:
        self.seed = randbits(32)
