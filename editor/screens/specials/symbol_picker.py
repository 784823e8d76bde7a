"""Choosing a special's symbol: an icon, a short text, or a drawing."""

from collections.abc import Callable, Hashable
from itertools import product

from editor.screens.specials.paint_grid import PaintGrid, Stroke
from game.engine.board.grid import Point
from game.engine.board.specials import Special
from game.formats import limits
from game.formats.model.fields import composed
from game.formats.model.shape_set import drawn_cells
from game.formats.model.specials import ICONS, SpecialDoc
from game.language import tr, trc, trn
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import labelled, segments
from game.ui.views.cells import Frame, draw_grid, draw_special

Symbol = str | tuple[str, ...]
_KINDS = {"icon": tr("Icon"), "text": tr("Text"), "drawing": trc("symbol", "Drawing")}
_USUAL_SIDE, _LEAST_SIDE = 7, 3
_ICONS_ACROSS = 6


def _rows(dots: set[Point], side: int) -> Symbol:
    """A blank drawing is no symbol."""
    rows = ("".join(".#"[(x, y) in dots] for x in range(side)) for y in range(side))
    return tuple(rows) if any(max(dot) < side for dot in dots) else ""


class SymbolPicker:
    def __init__(
        self, current: Callable[[], SpecialDoc], store: Callable[[Symbol, Hashable | None], object]
    ) -> None:
        self._current, self._store = current, store
        self._kind: tuple[str, str] | None = None
        """The name of a special, and the kind of symbol that was last asked for."""
        self._blank_side = _USUAL_SIDE

    def _drawing(self) -> tuple[set[Point], int]:
        rows = self._current().symbol
        if isinstance(rows, str) or not rows:
            return set(), self._blank_side
        return set(drawn_cells(rows)), min(limits.SYMBOL_SIDE, max(len(rows), *map(len, rows)))

    def _begin(self, start: Point, erases: bool) -> Stroke:
        dots, self._blank_side = self._drawing()
        erases, gesture = erases or start in dots, object()
        self._kind = self._current().name, "drawing"

        def stroke(at: Point) -> None:
            (dots.discard if erases else dots.add)(at)
            self._store(_rows(dots, self._blank_side), gesture)

        return stroke

    def _resize(self, side: int) -> None:
        dots, self._blank_side = self._drawing()[0], side
        if dots:
            self._store(_rows(dots, side), None)

    def _build_drawing(self, ui: Ui, box: Box) -> None:
        p, (dots, side) = ui.p, self._drawing()
        line, area = box.cut_bottom(theme.ROW, theme.S)
        place = labelled(p, line, tr("Dots across"))
        least, most = _LEAST_SIDE, limits.SYMBOL_SIDE
        number_field(ui, place, "symbol-size", tr("Dots across"), side, self._resize, least, most)
        frame = Frame.fitting(p, area, side, side)
        grid = PaintGrid("symbol-drawing", frame, side, side, self._begin)
        p.rect(whole := frame.box(0, 0, side, side), theme.WELL)
        draw_grid(p, whole, frame.cell, theme.RAISED)
        p.rect(whole, theme.LINE, border=1)
        for at in dots.intersection(product(range(side), repeat=2)):
            p.rect(grid.box(at), theme.TEXT)
        grid.build(ui)

    def build(self, ui: Ui, box: Box) -> None:
        special, column = self._current(), Stack(box, theme.S)
        shown = special.shown_symbol
        kind = "drawing" if isinstance(shown, tuple) else "icon"
        kind = "text" if isinstance(shown, str) and special.symbol and shown not in ICONS else kind
        kind = self._kind[1] if self._kind and self._kind[0] == special.name else kind

        def choose(kind: str) -> None:
            self._kind = special.name, kind

        def draw_icon(index: int, slot: Box) -> None:
            draw_special(ui.p, Special("", symbol=ICONS[index]), slot.inset(theme.XS))

        segments(ui, column.top(theme.ROW), "symbol", _KINDS, kind, choose)
        if kind == "drawing":
            self._build_drawing(ui, column.rest)
        elif kind == "text":
            text = special.symbol if isinstance(special.symbol, str) and shown not in ICONS else ""
            most = limits.SYMBOL_TEXT
            hint = trn("Up to {count} character", "Up to {count} characters", most)

            def write(text: str) -> None:
                self._store(composed(text).strip(), None)

            text_field(ui, column.top(theme.ROW), "symbol-text", text, write, hint, longest=most)
        else:
            chosen = ICONS.index(shown) if shown in ICONS else -1

            def pick(index: int) -> None:
                self._store(ICONS[index], ("icon", special.name))

            items = ItemList("icons", len(ICONS), chosen, pick, draw_icon, theme.TALL)
            items.columns = _ICONS_ACROSS
            items.build(ui, column.rest)
