"""What the board's tools do as the pointer, or the keyboard's cursor, goes from cell to cell."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from editor.model.board.sketch import Chunk, Sketch, extent, shifted
from editor.model.board.special_brush import brushed, suited_to
from editor.model.board.stamps import Stamp
from editor.model.drafts import spliced
from editor.model.edit_session import BoardLayer
from editor.model.shapes.edits import line
from editor.model.stage_edits import with_outline
from editor.screens.parts.part import Part, ToolButton
from editor.screens.parts.special_brushes import SpecialBrushes
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.formats.model.board import BoardDoc, cells_of, drawing_of
from game.formats.model.board_letters import Look
from game.formats.model.goal import as_goal
from game.formats.model.level import LevelDoc
from game.language import tr, trc
from game.render import theme

Stroke = Callable[[Point], object]


class BoardTool(StrEnum):
    BRUSH = "brush"
    ERASER = "eraser"
    LINE = "line"
    RECTANGLE = "rectangle"
    FILL = "fill"
    STAMP = "stamp"
    SELECT = "select"
    PAN = "pan"


BOARD_TOOLS = {
    BoardTool.BRUSH: ToolButton(
        tr("Brush"), "brush", "B", tr("One stroke is one piece. The right button erases.")
    ),
    BoardTool.ERASER: ToolButton(tr("Eraser"), "eraser", "E", tr("Drag to erase.")),
    BoardTool.LINE: ToolButton(trc("tool", "Line"), "line", "L", tr("Drag from end to end.")),
    BoardTool.RECTANGLE: ToolButton(
        tr("Rectangle"), "square", "U", tr("Drag from corner to corner.")
    ),
    BoardTool.FILL: ToolButton(
        trc("tool", "Fill"), "drop", "F", tr("Click an empty area, or cells of one colour.")
    ),
    BoardTool.STAMP: ToolButton(
        trc("tool", "Stamp"), "stamp", "T", tr("Pick a shape on the right and click. R turns it.")
    ),
    BoardTool.SELECT: ToolButton(
        trc("tool", "Select"),
        "select",
        "S",
        tr("Click a piece or drag a box, then drag it. The right button adds more."),
    ),
    BoardTool.PAN: ToolButton(
        tr("Move the view"),
        "pan",
        "H",
        tr("Drag the view; the middle button always does. The wheel zooms."),
    ),
}
PAINTING_TOOLS = BoardTool.BRUSH, BoardTool.LINE, BoardTool.RECTANGLE, BoardTool.FILL


class BoardTools(Part):
    tool = BoardTool.BRUSH
    look = Look(theme.SWATCHES[7])
    special = ""
    """As it was chosen. The level may have lost it since."""
    joined = True
    stamp: Stamp | None = None
    stamped: int | None = None
    """The shape that the stamp is made from. None for a pasted copy."""
    _selection = 0
    _selected_in: object = None
    _sketch: Sketch | None = None
    _sketched: tuple[object, object] = None, None
    outlined = 0
    """The piece of the stage whose outline is drawn."""

    @property
    def layers(self) -> dict[BoardLayer, tuple[str, ...]]:
        """What can be drawn here, and each one's rows."""
        level, stage = self.level, self.session.stage
        found = {BoardLayer.CELLS: level.board.rows}
        if pictures := [
            goal.picture for goal in level.conditions if "picture" in goal.traits.takes
        ]:
            found[BoardLayer.PICTURE] = pictures[0]
        if stage:
            found[BoardLayer.OUTLINE] = next(iter(stage.outlines[self.outlined :]), ())
        return found

    @property
    def layer(self) -> BoardLayer:
        return self.session.layer if self.session.layer in self.layers else BoardLayer.CELLS

    @property
    def sketch(self) -> Sketch:
        """A picture or an outline is drawn as the board of a stand-in level."""
        level, about = self.level, (self.layer, self.outlined)
        if not (self._sketch and self._sketched[0] is level and self._sketched[1] == about):
            self._sketched = level, about
            if self.layer is not BoardLayer.CELLS:
                level = level.changed(board=BoardDoc(rows=self.layers[self.layer]))
            self._sketch = Sketch(level)
        return self._sketch

    @property
    def selection(self) -> int:
        return self._selection if self._selected_in is self.sketch.grid else 0

    @selection.setter
    def selection(self, cells: int) -> None:
        self._selection, self._selected_in = cells, self.sketch.grid

    @property
    def brush(self) -> Look:
        if self.look.wall or self.layer is not BoardLayer.CELLS:
            return self.look
        return self.look._replace(special=SpecialBrushes(self.level, self.special).chosen)

    def take_stamp(self, stamp: Stamp, shape: int | None = None) -> None:
        self.stamp, self.stamped, self.tool, self.selection = stamp, shape, BoardTool.STAMP, 0

    @property
    def hint(self) -> str:
        if self.tool is BoardTool.STAMP and self.stamp and self.stamped is None:
            return tr("Click to place the copy. R turns it.")
        if self.tool in PAINTING_TOOLS and (special := self.brush.special):
            if special == PLAIN:
                return tr("Drag over cells to take their specials off.")
            return tr("A cell that is there keeps its colour. An empty place gets a new cell.")
        return BOARD_TOOLS[self.tool].hint

    def apply(self, label: str, level: LevelDoc, gesture: object = None) -> None:
        session, layer, grid = self.session, self.layer, self.sketch.grid
        if level is self.sketch.level:
            return
        if layer is BoardLayer.CELLS:
            session.do(label, level, gesture)
            return
        rows = drawing_of(cells_of(level.board.rows, grid), grid)
        if layer is BoardLayer.OUTLINE:
            whole = with_outline(session.whole_level, session.place.stage or 0, self.outlined, rows)
            session.do_to_whole(label, whole, gesture)
        else:
            goals = self.level.conditions
            at = next(n for n, goal in enumerate(goals) if "picture" in goal.traits.takes)
            goal = as_goal(spliced(goals, at, 1, goals[at].changed(picture=rows)))
            session.do(label, self.level.changed(goal=goal), gesture)

    def begin(self, start: Point, erase: bool = False) -> Stroke:
        """Each stroke is redrawn on the board as it was, so it stays one piece and one step."""
        base, gesture = self.sketch, object()
        grid, tool = base.grid, self.tool
        if tool is BoardTool.SELECT:
            return self._select(base, start, erase)
        label = BOARD_TOOLS[tool].label
        erase = erase or tool is BoardTool.ERASER
        drawn, last = 0, start

        def stroke(to: Point) -> None:
            nonlocal drawn, last
            if tool is BoardTool.STAMP and not erase:
                chunks = self.stamp.at(grid, to) if self.stamp else []
                self.apply(label, base.put(suited_to(self.level.rules, chunks)), gesture)
                return
            if tool is BoardTool.LINE:
                drawn = grid.mask(line(start, to))
            elif tool is BoardTool.RECTANGLE:
                drawn = _rectangle(base, start, to)
            elif tool is BoardTool.FILL:
                drawn = base.fill_area(grid.bit(*start))
            else:
                drawn |= grid.mask(line(last, to))
            last = to
            if erase:
                self.apply(tr("Erase"), base.put([], drawn), gesture)
            else:
                chunk = Chunk(drawn, self.brush, self.joined)
                self.apply(label, brushed(base, chunk, grid.bit(*start)), gesture)

        return stroke

    def _select(self, base: Sketch, start: Point, toggle: bool) -> Stroke:
        cell, before = base.grid.bit(*start), self.selection
        if cell & before and not toggle:
            move = self.selection_mover()
            return lambda to: move(to[0] - start[0], to[1] - start[1])

        def stroke(to: Point) -> None:
            cells = base.piece_at(cell) if to == start else _rectangle(base, start, to)
            self.selection = before ^ cells if toggle else cells

        return stroke

    def selection_mover(self) -> Callable[[int, int], Point]:
        """Moves the selection from where it is now, as far as the well lets it. Cells that it
        passes over come back."""
        base, area, gesture = self.sketch, self.selection, object()
        grid = base.grid
        left, bottom, right, top = extent(grid, area)

        def move(dx: int, dy: int) -> Point:
            dx = max(-left, min(grid.width - 1 - right, dx))
            dy = max(-bottom, min(grid.height - 1 - top, dy))
            shift = partial(shifted, grid, dx=dx, dy=dy)
            self.apply(
                trc("cells", "Move"), base.mapped(area, shift) if dx or dy else base.level, gesture
            )
            self.selection = shift(area)
            return dx, dy

        return move


def _rectangle(sketch: Sketch, one: Point, other: Point) -> int:
    (left, right), (bottom, top) = (sorted(pair) for pair in zip(one, other, strict=True))
    return sketch.grid.box(left, bottom, right - left + 1, top - bottom + 1)
