"""Drawing a first shape, by mouse or by keys."""

from collections.abc import Callable, Collection
from functools import partial

from game.engine.board.grid import Point, grid_of
from game.language import tr
from game.render import theme
from game.render.outlines import area_picture
from game.session.lessons import CANVAS
from game.systems.keys import ARROWS, Key
from game.ui.screens.screen import Host
from game.ui.screens.welcome.step import Step
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control, Do, Drag, Pointer
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.cells import Frame, draw_cells
from game.ui.views.scenery_view import draw_scenery

_GRID = grid_of(CANVAS, CANVAS)
_COLORS = [theme.SWATCHES[n] for n in (0, 1, 2, 4, 6, 8)]
_PANEL = 500
_PEN_KEYS = ("Space", "Enter")  # not shown


class DrawingStep(Step):
    focus = "canvas"

    def __init__(
        self, host: Host, number: int, skip: Do, done: Callable[[Collection[Point], str], object]
    ) -> None:
        super().__init__(host, number, skip)
        self._done = done
        self.cells: set[Point] = set()
        self._color, self._pen = _COLORS[0], (CANVAS // 2, CANVAS // 2)

    def _set(self, cell: Point, is_filled: bool) -> None:
        if all(0 <= n < CANVAS for n in cell) and (cell in self.cells) != is_filled:
            self.cells ^= {cell}
            self.host.audio.play("turn" if is_filled else "move")

    def _press(self, frame: Frame, pointer: Pointer) -> Drag:
        fills = pointer.button == "left" and frame.cell_at(pointer.x, pointer.y) not in self.cells
        last = pointer

        def move(to: Pointer) -> None:
            nonlocal last
            steps = 2 * CANVAS  # A quick stroke must leave no gap.
            for share in (n / steps for n in range(steps + 1)):
                x, y = last.x + (to.x - last.x) * share, last.y + (to.y - last.y) * share
                self._set(frame.cell_at(x, y), fills)
            last = to

        move(pointer)
        return Drag(move)

    def _key(self, key: Key) -> bool:
        """A step off the canvas moves the focus instead."""
        if key.name == "Enter" and self.cells and not key.pad:
            self._finish()
        elif key.name in _PEN_KEYS:
            self._set(self._pen, self._pen not in self.cells)
        elif key.name in ARROWS:
            right, down = ARROWS[key.name]
            pen = self._pen[0] + right, self._pen[1] - down
            if not all(0 <= n < CANVAS for n in pen):
                return pen[1] >= 0
            self._pen = pen
        return key.name in (*_PEN_KEYS, *ARROWS)

    def _finish(self) -> None:
        self._done(self.cells, self._color)

    def _build_canvas(self, ui: Ui, box: Box) -> None:
        p, frame = ui.p, Frame.fitting(ui.p, box, CANVAS, CANVAS)
        is_keyed = ui.by_keyboard and ui.focused("canvas")
        pen = self._pen if is_keyed else frame.cell_at(*ui.mouse)
        for cell in _GRID.points(_GRID.well):
            ink = theme.HOVER if cell == pen else theme.PANEL
            p.rect(frame.box(*cell).inset(theme.WALL), ink, theme.RADIUS)
        draw_cells(p, area_picture(_GRID, _GRID.mask(self.cells), self._color), "mass", frame)
        if is_keyed:
            p.rect(frame.box(*pen), theme.TEXT, theme.RADIUS, theme.WALL)
        if not self.cells:
            middle = frame.box(CANVAS // 2, CANVAS // 2)
            p.icon("brush", middle.cx, middle.cy, theme.ACCENT, theme.ICON_XL)
        area = frame.box(0, 0, CANVAS, CANVAS)
        ui.add(Control("canvas", area, press=partial(self._press, frame), key=self._key))

    def _build_colors(self, ui: Ui, row: Box) -> None:
        slots = row.centred(len(_COLORS) * (row.h + theme.M), row.h).columns(len(_COLORS))
        for number, (color, slot) in enumerate(zip(_COLORS, slots, strict=True)):
            dot = slot.centred(row.h, row.h)
            ui.p.rect(dot, color, theme.ROUND)
            if color == self._color:
                ui.p.icon("tick", dot.cx, dot.cy, theme.GROUND, theme.ICON)
            ui.add(Control(f"color:{number}", dot, partial(setattr, self, "_color", color)))

    def build(self, ui: Ui) -> None:
        p = ui.p
        draw_scenery(p, self.host, "blueprint")
        body = self.build_frame(ui, tr("Now draw a shape of your own"))
        panel = body.centred(_PANEL, min(body.h, _PANEL + 2 * theme.ITEM))
        p.panel(panel, theme.GROUND, theme.LARGE_RADIUS)
        column = Stack(panel.inset(theme.L, theme.M), theme.ROOMY)
        go, colors = column.bottom(theme.TALL), column.bottom(theme.COMPACT)
        how = (
            tr("Arrows move, and Space fills a square.") if ui.by_keyboard else tr("Click or drag.")
        )
        p.text(how, column.top(theme.TITLE_LINE), theme.MUTED, theme.SUBTITLE, CENTRE)
        self._build_canvas(ui, column.rest)
        self._build_colors(ui, colors)
        button(
            ui,
            go,
            "play",
            tr("Play it"),
            self._finish if self.cells else None,
            "play",
            primary=True,
        )
