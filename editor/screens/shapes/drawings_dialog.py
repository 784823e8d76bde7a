"""Giving a shape a drawing of its own for each way that it is turned."""

from collections.abc import Callable
from functools import partial

from editor.model.shape_canvas import SIZE
from editor.model.shapes import drawings
from editor.model.shapes.edits import LAST
from editor.model.shapes.pictures import shape_picture_in
from editor.screens.shapes.canvas import ShapeCanvas
from game.engine.board.grid import Point
from game.engine.pieces.shapes import Shape
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import STATES, ShapeDoc, bounds, drawn_cells
from game.language import tr, trc
from game.render import theme
from game.systems.keys import ARROWS, Key
from game.ui.screens.dialogs.questions import Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Drag, Pointer
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, card, command_row, dialog, segments
from game.ui.views.cells import Frame, draw_cells, draw_well

TURN_NAMES = tr("As drawn"), tr("Turned right"), tr("Turned twice"), tr("Turned left")
_COPIES = (
    trc("how a shape is turned", "Drawn"),
    trc("how a shape is turned", "Right"),
    trc("how a shape is turned", "Twice"),
    trc("how a shape is turned", "Left"),
)
_TOOLS = {"whole": tr("Shift it"), "cell": tr("Move a cell")}
_HINTS = {
    "whole": tr("Drag the shape, or use the arrows. The outline is the shape before it turns."),
    "cell": tr("Drag a cell to its new place. With the keys, Space lifts a cell and puts it down."),
}


def draw_state(p: Painter, level: LevelDoc, shape: Shape, state: int, box: Box) -> None:
    """In a frame that all its states share, so that it shows where each one lies."""
    poses = shape.poses
    left, bottom = min(one.left for one in poses), min(one.bottom for one in poses)
    width = max(one.left + one.width for one in poses) - left
    height = max(one.bottom + one.height for one in poses) - bottom
    frame = Frame.fitting(p, box, width, height, theme.CELL_M)
    draw_well(p, frame, width, height, theme.WELL)
    pose = poses[state]
    at = frame.moved(pose.left - left, pose.bottom - bottom)
    draw_cells(p, shape_picture_in(level, shape, state), "piece", at)


class DrawingsDialog(Dialog):
    focus = "drawing"
    tool = "whole"
    frame = Frame(0, 0, 1)
    _lifted: Point | None = None

    def __init__(self, canvas: ShapeCanvas, state: int = 1) -> None:
        super().__init__(canvas.host)
        self._canvas, self._session = canvas, canvas.session
        self._show(state)

    @property
    def _placed(self) -> ShapeDoc:
        return drawings.with_all_drawings(self._session.shape)

    def _show(self, state: int) -> None:
        self.state, self._lifted = state, None
        self.cursor = min(self._cells())

    def _choose(self, tool: str) -> None:
        self.tool, self.focus = tool, "drawing"
        self._show(self.state)

    def _cells(self) -> dict[Point, str]:
        return drawn_cells(self._placed.drawings[self.state - 1])

    def _change(self, change: Callable[[ShapeDoc], ShapeDoc], gesture: object = None) -> None:
        self._lifted = None
        if drawings.with_all_drawings(change(self._session.shape)) != self._placed:
            self._canvas.change(tr("Draw a turn"), change, gesture)

    def _cell_under(self, x: float, y: float) -> Point:
        column, up = self.frame.cell_at(x, y)
        return _on_canvas(column, LAST - up)

    def _press(self, pointer: Pointer) -> Drag | None:
        """Each step starts from the shape as it was, so cells that are passed stay put."""
        base, state, gesture = self._session.shape, self.state, object()
        self.cursor = start = self._cell_under(pointer.x, pointer.y)
        if self.tool == "cell" and start not in self._cells():
            return None

        def move(to: Pointer) -> None:
            self.cursor = x, y = self._cell_under(to.x, to.y)
            if self.tool == "cell":
                new = drawings.cell_moved(base, state, start, (x, y))
            else:
                new = drawings.state_shifted(base, state, x - start[0], y - start[1])
            self._change(lambda _: new, gesture)

        return Drag(move)

    def _shift(self, dx: int, dy: int) -> None:
        self._change(partial(drawings.state_shifted, state=self.state, dx=dx, dy=dy))

    def _key(self, key: Key) -> bool:
        if key.chord in ARROWS and self.tool == "whole":
            self._shift(*ARROWS[key.chord])
        elif key.chord in ARROWS:
            dx, dy = ARROWS[key.chord]
            self.cursor = _on_canvas(self.cursor[0] + dx, self.cursor[1] + dy)
        elif key.chord not in ("Space", "Enter") or self.tool == "whole":
            return False
        elif start := self._lifted:
            self._change(lambda shape: drawings.cell_moved(shape, self.state, start, self.cursor))
        elif self.cursor in self._cells():
            self._lifted = self.cursor
        return True

    def build(self, ui: Ui) -> None:
        shape = self._session.engine_shape(self._session.shape)
        assert shape
        row = Stack(
            dialog(ui, tr("Turns of {shape}", shape=shape.name), theme.DIALOG_XL, 620), theme.L
        )
        self._build_states(ui, row.left(theme.BUTTON_S), shape)
        self._build_commands(ui, Stack(row.right(250), theme.S))
        self._build_canvas(ui, row.rest, shape)

    def _build_states(self, ui: Ui, box: Box, shape: Shape) -> None:
        for state, slot in enumerate(box.rows(len(STATES), theme.S)):
            if state:
                id, show = f"state:{STATES[state].lower()}", partial(self._show, state)
                card(ui, slot, id, show, state == self.state)
            label, picture = slot.inset(theme.S).cut_bottom(theme.M, theme.XS)
            ui.p.text(TURN_NAMES[state], label.inset(-theme.XS, 0), theme.MUTED, theme.TINY, CENTRE)
            draw_state(ui.p, self._session.level, shape, state, picture)

    def _build_canvas(self, ui: Ui, box: Box, shape: Shape) -> None:
        p = ui.p
        self.frame = frame = Frame.fitting(p, box.inset(theme.WALL), SIZE, SIZE)
        draw_well(p, frame, SIZE, SIZE, theme.PANEL)
        ui.add(Control("drawing", frame.box(0, 0, SIZE, SIZE), press=self._press, key=self._key))
        placed = p.derived(self._session.shape, "drawings", lambda: self._placed)
        drawn = placed.rows, *placed.drawings
        for state, style, opacity in ((0, "ghost", 1), (self.state, "solid", 0.9)):
            left, top, _, height = bounds(drawn[state])
            picture = shape_picture_in(self._session.level, shape, state)
            at = frame.moved(left, SIZE - top - height)
            draw_cells(p, picture, "piece", at, style=style, opacity=opacity)
        by_keys = ui.by_keyboard and ui.focused("drawing")
        if self.tool == "cell" and (by_keys or ui.hovered("drawing")):
            cursor = self.cursor if by_keys else self._cell_under(*ui.mouse)
            for cell, color in ((cursor, theme.TEXT), (self._lifted, theme.ACCENT)):
                if cell:
                    place = frame.box(cell[0], LAST - cell[1])
                    p.rect(place, color, theme.SMALL_RADIUS, theme.OUTLINE)

    def _build_commands(self, ui: Ui, column: Stack) -> None:
        p, state, has_own = ui.p, self.state, bool(self._session.shape.drawings)

        def edit(change: Callable[..., ShapeDoc], **given: int) -> Callable[[], None]:
            return partial(self._change, partial(change, **given))

        caption(p, column.top(theme.CAPTION), TURN_NAMES[state])
        segments(ui, column.top(theme.CONTROL), "tool", _TOOLS, self.tool, self._choose)
        p.paragraph(_HINTS[self.tool], column.top(theme.lines(3)), size=theme.SMALL)
        copies = [
            Command(
                f"like:{name.lower()}",
                _COPIES[other],
                edit(drawings.state_copied, state=state, source=other),
                tip=tr("The same drawing, in the same place, as “{turn}”", turn=TURN_NAMES[other]),
            )
            for other, name in enumerate(STATES)
            if other != state
        ]
        ui.p.text(tr("Copy another turn"), column.top(theme.TEXT_LINE), theme.MUTED, theme.SMALL)
        command_row(ui, column.top(theme.CONTROL), copies, theme.XS)
        reset = edit(drawings.state_reset, state=state) if has_own else None
        button(ui, column.top(theme.CONTROL), "reset-this-turn", tr("Reset this turn"), reset)
        column.top(theme.XS)
        caption(p, column.top(theme.CAPTION), tr("All turns"))
        label, tip = tr("Rest all on one floor"), tr("Then turning never lifts or lowers it")
        level = edit(drawings.on_one_floor)
        button(ui, column.top(theme.CONTROL), "one-floor", label, level, tip=tip)
        forget = partial(self._change, lambda shape: shape.changed(drawings=()))
        label = tr("Reset all turns")
        button(ui, column.top(theme.CONTROL), "reset-all", label, forget if has_own else None)
        button(ui, column.bottom(theme.BUTTON), "done", tr("Done"), self.close, primary=True)


def _on_canvas(x: int, y: int) -> Point:
    return max(0, min(LAST, x)), max(0, min(LAST, y))
