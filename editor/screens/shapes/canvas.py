"""The canvas on which a shape is drawn, with its tools."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from editor.model.drafts import is_blank
from editor.model.shape_canvas import SIZE, on_canvas
from editor.model.shapes import edits
from editor.model.shapes.edits import LAST
from editor.model.shapes.inks import OWN_COLOR, Paint, brushed, paints_of, repainted
from editor.model.shapes.pictures import shape_picture_in
from editor.model.shapes.set_edits import with_shape
from editor.screens.parts.colors import swatch, swatches
from editor.screens.parts.folds import keys_only
from editor.screens.parts.part import Part, ToolButton
from editor.screens.parts.special_brushes import SpecialBrushes
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.formats.model.shape_set import WILD, ShapeDoc, bounds, centre_pivot
from game.language import tr, trc
from game.render import theme
from game.render.art import emblem
from game.systems.keys import ARROWS, Key
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Drag, Pointer
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button, command_row
from game.ui.views.cells import Frame, draw_cells, draw_well


class _Tool(StrEnum):
    DRAW = "draw"
    ERASE = "erase"
    PIVOT = "pivot"


class _Transform(NamedTuple):
    id: str
    label: str
    icon: str
    shortcut: str
    change: Callable[[ShapeDoc], ShapeDoc]


_NUDGES = {
    "left": tr("Move it left"),
    "right": tr("Move it right"),
    "up": tr("Move it up"),
    "down": tr("Move it down"),
}


def _nudge(key: str, dx: int, dy: int) -> _Transform:
    way, change = key.lower(), partial(edits.nudged, dx=dx, dy=dy)
    return _Transform(f"nudge:{way}", _NUDGES[way], way, "Alt+" + key, change)


def _cleared(shape: ShapeDoc) -> ShapeDoc:
    return shape.changed(rows=(), pivot=None, drawings=())


_TOOLS = {
    _Tool.DRAW: ToolButton(trc("tool", "Draw"), "brush", "B", tr("Draw. The right button erases")),
    _Tool.ERASE: ToolButton(tr("Erase"), "eraser", "E", tr("Erase")),
    _Tool.PIVOT: ToolButton(
        tr("Turning point"),
        "pivot",
        "P",
        tr("Drag the point that the shape turns about, its pivot"),
    ),
}
_EXAMPLE = "..bb b.b. bbb."  # not shown
_MOVE_PIVOT = tr("Move the turning point")
_ROTATED_LEFT = partial(edits.rotated, clockwise=False)
_TRANSFORM_GROUPS = (
    [
        _Transform("rotate-right", tr("Rotate right"), "clockwise", "R", edits.rotated),
        _Transform("rotate-left", tr("Rotate left"), "anticlockwise", "Shift+R", _ROTATED_LEFT),
        _Transform("mirror", trc("drawing", "Mirror"), "mirror", "M", edits.mirrored),
        _Transform("flip", trc("drawing", "Flip"), "flip", "Shift+M", edits.flipped),
    ],
    [_nudge(key, *step) for key, step in ARROWS.items()],
    [_Transform("clear-the-canvas", trc("drawing", "Clear"), "bin", "Shift+Delete", _cleared)],
)


class ShapeCanvas(Part):
    tool = _Tool.DRAW
    ink = OWN_COLOR
    special = ""
    cursor = (SIZE // 2 - 1, SIZE // 2 - 1)
    frame = Frame(0, 0, 1)
    _key_stroke = object()

    def change(
        self, label: str, change: Callable[[ShapeDoc], ShapeDoc], gesture: object = None
    ) -> None:
        index, shape = self.session.place.shape, self.session.shape
        self.edit(label, lambda draft: with_shape(draft, index, change(shape)), gesture)

    @property
    def _brush(self) -> Paint:
        return Paint(self.ink, SpecialBrushes(self.level, self.special).chosen)

    def _paint_at(self, cell: Point) -> Paint | None:
        return paints_of(self.session.draft, self.session.place.shape).get(cell)

    def _covers(self, start: Point) -> bool:
        """A stroke that starts on its own special paints the colour too."""
        here = self._paint_at(start)
        return here is not None and here.special == self._brush.special

    def _paint(
        self, points: Sequence[Point], erase: bool, gesture: object, covers: bool = False
    ) -> None:
        index, brush = self.session.place.shape, self._brush
        if erase:
            self.edit(
                tr("Erase"), lambda old: repainted(old, index, dict.fromkeys(points)), gesture
            )
        else:
            self.edit(
                trc("tool", "Draw"), lambda old: brushed(old, index, points, brush, covers), gesture
            )

    def _cell_under(self, x: float, y: float) -> Point:
        column, up = self.frame.cell_at(x, y)
        return column, LAST - up

    def _press(self, pointer: Pointer) -> Drag:
        gesture, frame = object(), self.frame
        erase = self.tool is _Tool.ERASE or pointer.button == "right"
        last = self._cell_under(pointer.x, pointer.y)
        covers = self._covers(last)

        def stroke(to: Pointer) -> None:
            nonlocal last
            cell = self._cell_under(to.x, to.y)
            self._paint(list(edits.line(last, cell)), erase, gesture, covers)
            last = cell
            self.cursor = max(0, min(LAST, cell[0])), max(0, min(LAST, cell[1]))

        def pivot(to: Pointer) -> None:
            x, y = (to.x - frame.left) / frame.cell, SIZE - (frame.floor - to.y) / frame.cell
            self.change(_MOVE_PIVOT, lambda s: edits.with_pivot(s, x - 0.5, y - 0.5), gesture)

        move = pivot if self.tool is _Tool.PIVOT else stroke
        move(pointer)
        return Drag(move)

    def _key(self, key: Key) -> bool:
        shape = on_canvas(self.session.shape)
        toggles = key.chord in ("Space", "Enter")
        is_ours = toggles or key.name in ARROWS or key.chord in ("Delete", "Backspace")
        if key.ctrl or key.alt or not is_ours:
            return False
        if self.tool is _Tool.PIVOT:
            x, y = shape.pivot or centre_pivot(shape.rows)
            half = -0.5 if x % 1 else 0.5
            dx, dy = ARROWS.get(key.name, (half, half))
            self.change(_MOVE_PIVOT, lambda s: edits.with_pivot(s, x + dx, y + dy))
        elif key.name in ARROWS:
            start, (dx, dy) = self.cursor, ARROWS[key.name]
            self.cursor = max(0, min(LAST, start[0] + dx)), max(0, min(LAST, start[1] + dy))
            if key.shift:
                self._paint([start, self.cursor], self.tool is _Tool.ERASE, self._key_stroke)
            else:
                self._key_stroke = object()
        else:
            is_same = self._paint_at(self.cursor) == self._brush
            erase = is_same or not toggles or self.tool is _Tool.ERASE
            self._paint([self.cursor], erase, None, self._covers(self.cursor))
        return True

    def _commands(self) -> list[list[Command]]:
        """In groups: the tools first, and Clear last."""

        def tool(one: _Tool) -> Command:
            (label, icon, key, tip), choose = _TOOLS[one], partial(setattr, self, "tool", one)
            return Command(f"tool:{one}", label, choose, icon, key, tip, chosen=one is self.tool)

        def transform(one: _Transform) -> Command:
            do = partial(self.change, one.label, one.change)
            return Command(one.id, one.label, do if has_cells else None, one.icon, one.shortcut)

        has_cells = not is_blank(self.session.shape)
        return [[*map(tool, _TOOLS)], *([*map(transform, group)] for group in _TRANSFORM_GROUPS)]

    def build_tools(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.XS)
        for group in self._commands():
            for command in group:
                command_button(ui, column.top(theme.TOOL), command)
            column.top(theme.S)

    def _build_usual_tools(self, ui: Ui, row: Box) -> None:
        groups = self._commands()
        keys_only(ui, (command for group in groups for command in group))
        draw, erase, pivot = groups[0]
        command_row(ui, row, [draw, erase, *[pivot] * pivot.chosen, *groups[-1]])

    @property
    def _needs_inks(self) -> bool:
        """Where single cells have colours of their own, or the brush would give them one."""
        paints = paints_of(self.session.draft, self.session.place.shape).values()
        return self.ink != OWN_COLOR or any(paint.color != OWN_COLOR for paint in paints)

    def build(self, ui: Ui, box: Box) -> None:
        p, doc = ui.p, self.session.shape
        brushes, strip = SpecialBrushes(self.level, self.special), None
        if brushes:
            strip, box = box.cut_bottom(brushes.height(box.w), theme.XS)
        tools = None
        if self.is_calm:
            tools, box = box.cut_bottom(theme.CONTROL, theme.S)
        inks = None
        if not self.is_calm or self._needs_inks:
            inks, box = box.cut_bottom(theme.ITEM, theme.S)
        self.frame = frame = Frame.fitting(p, box.inset(theme.WALL), SIZE, SIZE)
        area = frame.box(0, 0, SIZE, SIZE)
        draw_well(p, frame, SIZE, SIZE, theme.PANEL)
        ui.add(Control("canvas", area, press=self._press, key=self._key))
        placed = p.derived(doc, "canvas", lambda: on_canvas(doc))
        if shape := self.session.engine_shape(doc):
            left, top, _, height = bounds(placed.rows)
            picture = shape_picture_in(self.level, shape)
            draw_cells(p, picture, "piece", frame.moved(left, SIZE - top - height))
            if doc.turn == "rotate" and (not self.is_calm or self.tool is _Tool.PIVOT):
                self._draw_pivot(ui, *(placed.pivot or centre_pivot(placed.rows)))
        else:
            self._draw_invitation(ui)
        by_keys = ui.by_keyboard and ui.focused("canvas")
        if self.tool is not _Tool.PIVOT and (by_keys or ui.hovered("canvas")):
            x, y = self.cursor if by_keys else self._cell_under(*ui.mouse)
            color = theme.ERROR if self.tool is _Tool.ERASE else theme.TEXT
            p.rect(frame.box(x, LAST - y).within(area), color, theme.SMALL_RADIUS, theme.OUTLINE)
        if inks:
            self._build_inks(ui, inks if strip else Box(area.x, inks.y, area.w, inks.h), by_keys)
        if tools:
            self._build_usual_tools(ui, tools.centred(max(area.w, theme.DIALOG_S), tools.h))
        if strip:
            ink = {OWN_COLOR: doc.color, WILD: None}.get(self.ink, self.ink)
            if brushes.named_height(width := max(area.w, theme.DIALOG_S), 1) <= strip.h:
                strip = strip.centred(min(width, strip.w), strip.h)
            brushes.build(ui, strip, ink, self.choose_special)

    def _draw_invitation(self, ui: Ui) -> None:
        p, frame, by_keys = ui.p, self.frame, ui.by_keyboard and ui.focused("canvas")
        draw_cells(p, emblem(_EXAMPLE), "sticky", frame.moved(4, 5), opacity=0.22)
        end = frame.box(7, 7)
        p.icon("brush", end.cx + theme.S, end.cy - theme.S, theme.TEXT, theme.ICON_XL)
        text = tr("Arrows move, and Space draws") if by_keys else tr("Drag here to draw a shape")
        p.text(text, frame.box(0, 3, SIZE, 1), theme.TEXT, theme.LARGE, CENTRE)

    def _draw_pivot(self, ui: Ui, x: float, y: float) -> None:
        at = self.frame.box(max(-0.5, min(SIZE - 0.5, x)), LAST - max(-0.5, min(SIZE - 0.5, y)))
        size = 26 if self.tool is _Tool.PIVOT else 18
        ui.p.rect(at.centred(size, size), theme.faded(theme.WELL, 0.8), size)
        ui.p.icon("pivot", at.cx, at.cy, theme.TEXT, size - 2)

    def _choose_ink(self, ink: str) -> None:
        self.ink, self.tool = ink, _Tool.DRAW

    def choose_special(self, name: str) -> None:
        self.special, self.tool = name, _Tool.DRAW

    def _build_inks(self, ui: Ui, box: Box, by_keys: bool) -> None:
        p = ui.p
        note, row = box.cut_top(theme.CAPTION, theme.XS)
        if self.tool is _Tool.PIVOT:
            text = tr("Drag the turning point, or use the arrows; Space picks centre or corner")
        elif by_keys:
            text = tr("Arrows move, Space draws or erases, Shift+arrows draw a line")
        elif special := self._brush.special:
            text = tr("Cells that are there keep their colour. New ones get this one")
            text = tr("Drag over cells to take their specials off") if special == PLAIN else text
        else:
            text = tr("Paint single cells in another colour")
        p.text(text, note, theme.MUTED, theme.FINE)
        own, wild, *slots = row.columns(len(theme.SWATCHES) + 4)
        for slot, ink, color, tip in (
            (own, OWN_COLOR, self.session.shape.color or theme.TEXT, tr("The shape's own colour")),
            (wild, WILD, theme.MUTED, tr("A random one of the level's colours, each time")),
        ):
            choose = partial(self._choose_ink, ink)
            swatch(ui, slot, f"brush:{ink}", color, self.ink == ink, choose, tip)
        p.icon("brush", own.cx, own.cy, theme.GROUND, theme.ICON_S)
        p.text("?", wild, theme.GROUND, theme.SMALL, CENTRE, True)
        swatches(self, ui, slots, "brush", self.ink, self._choose_ink, self.shape_colors)
