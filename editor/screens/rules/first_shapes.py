"""Choosing the shapes that are never dealt first."""

from editor.model.drafts import shapes_in
from editor.model.shapes.set_edits import with_shape
from editor.screens.parts.part import Part
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui

_COLUMNS = 4


class FirstShapes(Part):
    @property
    def is_used(self) -> bool:
        return any(shape.never_first for shape in shapes_in(self.session.draft).shapes)

    def _switch(self, index: int) -> None:
        shape = shapes_in(self.session.draft).shapes[index]
        changed = shape.changed(never_first=not shape.never_first)
        self.edit(tr("Dealing"), lambda draft: with_shape(draft, index, changed))

    def build(self, ui: Ui, box: Box) -> None:
        """Where pieces are dealt by chance."""
        p, shapes, column = ui.p, shapes_in(self.session.draft).shapes, Stack(box, theme.XS)
        if not (self.is_used or (shapes[1:] and self.level.queue is None)):
            return
        p.text(tr("Never comes first"), column.top(theme.TITLE_LINE), theme.MUTED, theme.LABEL)
        text = tr("Click the shapes that a game must not start with.")
        column.top(p.paragraph(text, column.rest, theme.FAINT, theme.FINE))
        draw_shape = self.shape_drawer(ui)

        def draw(index: int, slot: Box) -> None:
            draw_shape(index, slot)
            if shapes[index].never_first:
                p.rect(slot, theme.faded(theme.WELL, 0.6), theme.RADIUS)
                p.icon("close", slot.cx, slot.cy, theme.TEXT, theme.ICON_L)

        items = plain_list(ui, "never-first", len(shapes), draw, theme.ITEM, _COLUMNS)
        items.open, items.click_opens = self._switch, True
        items.build(ui, column.rest)
