"""Adding ready-made shapes: a bundled set, all polyominoes, or random ones."""

from functools import partial
from secrets import randbits

from editor.model import generate
from editor.model.drafts import (
    is_blank,
    shapes_in,
    with_all,
    with_only,
)
from editor.screens.parts.part import Part
from game.formats.model.shape_set import ShapeSetDoc, to_shape
from game.render import theme, words
from game.render.outlines import shape_picture
from game.ui.screens.browse.set_picker import bundled_choices, drawer
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import Items
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, labelled, segments, toggle
from game.ui.views.cells import draw_centred

_SOURCES = {"sets": "Bundled sets", "all": "All polyominoes", "random": "Random shapes"}


class Starters(Dialog):
    focus = "starters"

    def __init__(self, tab: Part) -> None:
        super().__init__(tab.host)
        self._tab = tab
        self._choices = bundled_choices()
        self.source = "sets"
        self.selected, self.cells, self.count, self.islands, self.seed = (
            0,
            5,
            8,
            False,
            randbits(32),
        )

    def _offer(self) -> ShapeSetDoc:
        if self.source == "sets":
            content = self._choices[self.selected].content
            assert isinstance(content, ShapeSetDoc)
            return content
        if self.source == "all":
            cells = min(self.cells, generate.MOST_CELLS)
            docs = generate.to_docs(generate.polyominoes(cells), "Poly")
        else:
            found = generate.random_shapes(self.count, self.cells, self.islands, self.seed)
            docs = generate.to_docs(found, "Random")
        return ShapeSetDoc(shapes=()).changed(shapes=tuple(docs))

    def _take(self, replace: bool) -> None:
        offer = self._offer()
        own = shapes_in(self._tab.session.draft)
        replace = replace or all(map(is_blank, own.shapes))

        if replace:
            name = self._choices[self.selected].source if self.source == "sets" else ""
            self._tab.edit("Add shapes", partial(with_only, offer=offer, bundled=name), select=0)
        else:
            self._tab.edit("Add shapes", partial(with_all, offer=offer), select=len(own.shapes))

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(dialog(ui, "Ready-made shapes", theme.DIALOG_XL, 620), theme.M)
        row = column.bottom(theme.BUTTON)
        segments(
            ui,
            column.top(theme.BAR),
            "from",
            _SOURCES,
            self.source,
            partial(setattr, self, "source"),
        )
        settings = (self.source, self.selected, self.cells, self.count, self.islands, self.seed)
        offer = p.kept(settings, self._offer)
        select = partial(setattr, self, "selected")
        if self.source == "sets":
            draw_set = drawer(p, self._choices)
            Items(
                "starters", len(self._choices), self.selected, select, draw_set, 124, 5, gap=theme.S
            ).build(ui, column.rest)
        else:
            self._build_settings(ui, column.top(theme.CONTROL))

            def draw(index: int, box: Box) -> None:
                doc = offer.shapes[index]
                picture = p.derived(doc, "picture", lambda: shape_picture(to_shape(doc, {})))
                draw_centred(p, picture, box.inset(theme.S), theme.CELL_S)

            Items("made", len(offer.shapes), -1, lambda _: None, draw, 84, 9).build(ui, column.rest)
        p.text(words.counted(len(offer.shapes), "shape"), row, theme.MUTED)
        add = Answer("add-to-my-set", "Add to my set", partial(self._take, False))
        replace = Answer("replace-my-set", "Replace my set", partial(self._take, True))
        self.buttons(ui, row, add, replace, CANCEL)

    def _build_settings(self, ui: Ui, row: Box) -> None:
        cells, count, islands, again = row.columns(4, theme.L)
        most = generate.MOST_CELLS if self.source == "all" else 12
        place, change = (
            labelled(ui.p, cells, "Cells", theme.FIELD_S),
            partial(setattr, self, "cells"),
        )
        number_field(ui, place, "cells", "Cells", min(self.cells, most), change, 1, most)
        if self.source == "random":
            place, change = (
                labelled(ui.p, count, "Shapes", theme.FIELD_S),
                partial(setattr, self, "count"),
            )
            number_field(ui, place, "shapes", "Shapes", self.count, change, 1, 1000)
            toggle(
                ui,
                islands,
                "with-an-island",
                "With an island",
                self.islands,
                partial(setattr, self, "islands"),
            )
            button(
                ui,
                again,
                "roll-again",
                "Roll again",
                lambda: setattr(self, "seed", randbits(32)),
                "spark",
            )
