"""Putting specials on the cells of a queue's pieces."""

from functools import partial

from editor.model.drafts import spliced
from editor.model.queue_specials import shortest, specials_of_entry, with_specials
from editor.screens.parts.part import Part
from editor.screens.parts.queued_pieces import entry_picture, shape_of
from editor.screens.parts.special_brushes import SpecialBrushes, specials_in
from game.engine.board.specials import PLAIN
from game.engine.pieces.shapes import Shape
from game.formats.model.level import QueueEntry, entry_of
from game.language import sentences, tr
from game.render import theme
from game.ui.screens.dialogs.questions import Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, empty_state
from game.ui.views.cells import Frame, draw_cells


class QueueSpecials(Dialog):
    focus = "cell:0"

    def __init__(self, tab: Part, index: int) -> None:
        super().__init__(tab.host)
        self._tab, self._index = tab, index
        self.brush = specials_in(tab.level)[0].name

    def _store(self, entry: QueueEntry) -> None:
        queue = spliced(self._tab.level.queue or (), self._index, 1, shortest(entry))
        self._tab.session.set_fields(tr("Pieces"), queue=queue)

    def _paint(self, entry: QueueEntry, shape: Shape, cell: int) -> None:
        """A second click takes it off again."""
        names = specials_of_entry(entry, shape)
        name = PLAIN if names[cell] == self.brush else self.brush
        self._store(with_specials(entry, shape, spliced(names, cell, 1, name)))

    def build(self, ui: Ui) -> None:
        level, at = self._tab.level, self._index
        queue = level.queue or ()
        entry, title = (
            entry_of(queue[at]),
            tr("Specials on piece {number} of {total}", number=at + 1, total=len(queue)),
        )
        row, body = dialog(ui, title, theme.DIALOG_M, 500).cut_bottom(theme.BUTTON, theme.M)
        side, main = body.cut_right(4 * (theme.CONTROL + theme.XS), theme.L)
        note, picture = main.cut_bottom(theme.lines(2), theme.S)
        self._build_piece(ui, picture, entry)
        text = tr("Click a cell. A second click takes it off again.")
        sprinkled = (
            tr("A piece that you change gets no other specials.") if level.rules.sprinkle else ""
        )
        ui.p.paragraph(sentences(text, sprinkled), note, size=theme.SMALL)
        brushes = SpecialBrushes(level, self.brush, paints_plain=False)
        brushes.build(ui, side, None, partial(setattr, self, "brush"))
        bar = Stack(row, theme.S)
        for id, label, icon, key, to in (
            ("previous-piece", tr("Previous piece"), "left", "[", at - 1),
            ("next-piece", tr("Next piece"), "right", "]", at + 1),
        ):
            go = partial(setattr, self, "_index", to) if 0 <= to < len(queue) else None
            button(ui, bar.left(theme.BUTTON), id, label, go, icon, shortcut=key)
        reset = partial(self._store, entry.changed(specials=())) if entry.specials else None
        button(ui, bar.left(theme.BUTTON_L), "as-its-shape", tr("As its shape is"), reset)
        button(ui, bar.right(theme.BUTTON_S), "done", tr("Done"), self.close, primary=True)

    def _build_piece(self, ui: Ui, box: Box, entry: QueueEntry) -> None:
        p = ui.p
        p.rect(box, theme.WELL, theme.RADIUS)
        if not (shape := shape_of(self._tab, entry)):
            empty_state(p, box, tr("Its shape is blank. Draw it on the Shapes tab."))
            return
        frame = Frame.fitting(p, box.inset(theme.M), *shape.size, theme.CELL_XXL)
        draw_cells(p, entry_picture(self._tab.level, entry, shape), "piece", frame)
        for number, cell in enumerate(shape.cells):
            id, place = f"cell:{number}", frame.box(*cell)
            ui.add(Control(id, place, partial(self._paint, entry, shape, number)))
            if ui.hovered(id):
                p.rect(place, theme.TEXT, theme.SMALL_RADIUS, theme.OUTLINE)
