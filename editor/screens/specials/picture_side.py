"""One of a reaction's two pictures, with its brushes."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import product
from typing import Any, Protocol

from editor.model.specials.brushes import Brush, after_brushes, before_brushes, painted, takes_off
from editor.model.specials.pictures import Pictures
from editor.screens.parts.colors import ColorMixer
from editor.screens.parts.part import Workbench
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.paint_grid import PaintGrid, Stroke
from editor.screens.specials.tiles import draw_change, draw_test
from game.engine.board.grid import Point
from game.engine.rules.reactions.reaction import SAME
from game.formats.model.level_parts import other_colors
from game.language import capitalized, tr, trc, with_label
from game.render import theme
from game.text.reaction_clauses import change_words, place_words
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption
from game.ui.views.cells import Frame, draw_grid

_BRUSHES_ACROSS, _BRUSH_HEIGHT, _BRUSH_ROWS = 4, 52, 3
_MIX: Brush[Any] = Brush("mix", tr("Other colour"), tr("Mix any colour."), None)


class Repaint(Protocol):
    def __call__(
        self, label: str, edit: Callable[[Pictures], object], gesture: Hashable | None = None
    ) -> None: ...


class PictureSide(SpecialsPage):
    def __init__(self, bench: Workbench, is_before: bool, repaint: Repaint) -> None:
        super().__init__(bench)
        self._is_before, self._repaint = is_before, repaint
        self.id, self._chosen = ("before", "cell") if is_before else ("after", "clear")
        self.title = trc("picture", "Before") if is_before else trc("picture", "After")
        self._adds_specials = False

    def brushes(self) -> list[Brush[Any]]:
        level, doc = self.level, self.rules.reactions[self.index]
        own = [one.color for one in doc.tests.values()] + [
            one.color for one in doc.changes.values()
        ]
        painted_with = (kind.color for kind in level.board.legend.values())
        colors = [*level.rules.palette, *sorted(other_colors(level)), *painted_with, *own]
        colors += [self._chosen] * self._chosen.startswith("#")
        offered = dict.fromkeys(one for one in colors if one and one != SAME)
        make = before_brushes if self._is_before else after_brushes
        return [*make(level.rules, offered), _MIX]

    def _brush(self) -> Brush[Any]:
        brushes = self.brushes()
        return next((one for one in brushes if one.id == self._chosen), brushes[1])

    def _place(self, pictures: Pictures, at: Point) -> Any:
        return pictures.tests.get(at) if self._is_before else pictures.changes.get(at)

    def begin(self, start: Point, erases: bool = False) -> Stroke:
        brush, gesture = self.brushes()[0] if erases else self._brush(), object()
        first = self._place(Pictures(self.rules.reactions[self.index], self.rules), start)
        off = takes_off(brush, first, self._adds_specials)
        is_special = brush.id.startswith("special:")

        def paint(at: Point, pictures: Pictures) -> None:
            new = painted(brush, self._place(pictures, at), off, self._adds_specials)
            if self._is_before:
                pictures.put(at, new, pictures.changes.get(at))
            else:
                pictures.put(at, pictures.tests.get(at), new)

        def stroke(at: Point) -> None:
            nonlocal brush
            position = [one.id for one in self.brushes()].index(brush.id) if is_special else 0
            self._repaint(tr("Paint the reaction"), partial(paint, at), gesture)
            if is_special:  # The change may have made its name the designer's own.
                brush = self.brushes()[position]
                self._chosen = brush.id

        return stroke

    def draw_place(self, p: Painter, box: Box, pictures: Pictures, at: Point) -> None:
        test, named = pictures.tests.get(at), self._named(p)
        if self._is_before:
            draw_test(p, box, test, named)
        else:
            draw_change(p, box, pictures.changes.get(at), test, named)

    def _named(self, p: Painter) -> Any:
        rules = self.rules
        return p.derived(rules, "named", lambda: rules.named_specials)

    def words_for(self, pictures: Pictures, at: Point) -> str:
        place = self._place(pictures, at)
        words = place_words if self._is_before else change_words
        return words(place, self.engine_rules)

    def _build_brushes(self, ui: Ui, box: Box) -> Brush[Any]:
        """Gives the one to tell of."""
        p, level, named = ui.p, self.level, self._named(ui.p)
        brushes = p.derived(level, (self.id, self.index, self._chosen), self.brushes)
        chosen = next((n for n, one in enumerate(brushes) if one.id == self._chosen), 1)
        pointed = [brushes[chosen]]

        def draw(index: int, slot: Box) -> None:
            brush = brushes[index]
            label, tile = slot.inset(theme.XXS, theme.WALL).cut_bottom(theme.M)
            tile = tile.centred(theme.CELL_L, theme.CELL_L)
            if brush is _MIX:
                p.icon("plus", tile.cx, tile.cy, theme.TEXT, theme.ICON)
            elif self._is_before:
                draw_test(p, tile, brush.value, named)
            else:
                draw_change(p, tile, brush.value, None, named)
            p.text(capitalized(brush.label), label, theme.TEXT, theme.TINY, CENTRE)
            if ui.hovered(f"{self.id}-brushes") and slot.holds(*ui.mouse):
                pointed.append(brush)

        def select(index: int) -> None:
            self._chosen = brushes[index].id

        def take(index: int) -> None:
            self.bench.focus = self.id  # The arrows would change the brush on their way there.
            if brushes[index] is _MIX:
                self._chosen = brushes[chosen if brushes[chosen] is not _MIX else 1].id
                choose = partial(setattr, self, "_chosen")
                self.host.push(ColorMixer(self.host, theme.ACCENT, choose))

        items = ItemList(f"{self.id}-brushes", len(brushes), chosen, select, draw, _BRUSH_HEIGHT)
        items.columns, items.open, items.click_opens = _BRUSHES_ACROSS, take, True
        items.build(ui, box)
        return pointed[-1]

    def build_side(self, ui: Ui, box: Box, pictures: Pictures) -> None:
        p, column = ui.p, Stack(box, theme.XS)
        heading, hint = column.top(theme.TEXT_LINE), column.bottom(theme.lines(2, theme.FINE))
        brushes = column.bottom((_BRUSH_HEIGHT + theme.XS) * _BRUSH_ROWS - theme.XS)
        caption(p, heading, self.title, CENTRE)
        width, height = pictures.width, pictures.height
        area = column.rest.cut_bottom(theme.XS)[1]
        frame = Frame.fitting(p, area, width, height, theme.CELL_XXL)
        grid = PaintGrid(self.id, frame, width, height, self.begin)
        p.rect(whole := frame.box(0, 0, width, height), theme.PANEL)
        draw_grid(p, whole, frame.cell, theme.HOVER)
        p.rect(whole, theme.LINE, border=1)
        for at in product(range(width), range(height)):
            self.draw_place(p, grid.box(at), pictures, at)
        grid.build(ui)
        brush = self._build_brushes(ui, brushes)
        if pointed := grid.pointed_at(ui):
            text = tr("Here: {what}.", what=self.words_for(pictures, pointed))
        else:
            text = with_label(capitalized(brush.label), brush.hint)
        p.paragraph(text, hint, size=theme.FINE)
        if self._is_before and self._chosen.startswith("special:"):
            switch = partial(setattr, self, "_adds_specials", not self._adds_specials)
            tip = tr("Let a place be any of several specials: paint one over another")
            place = heading.cut_right(theme.BUTTON_S)[0]
            button(
                ui, place, "either", tr("Either one"), switch, chosen=self._adds_specials, tip=tip
            )
