"""The well on which a board is drawn, by mouse or keyboard."""

from collections.abc import Callable

from editor.model.board.sketch import loose_cells
from editor.model.edit_session import BoardLayer
from editor.screens.board.tools import BoardTool, BoardTools, Stroke
from editor.screens.board.tower_marks import TowerMarks
from editor.screens.board.view import BoardView
from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.formats.checks.ready_cells import ready_cells
from game.formats.model.board import cells_of
from game.formats.model.level_parts import board_of
from game.formats.model.rules import to_rules
from game.formats.model.stages import keeps_stack
from game.language import tr
from game.render import theme
from game.render.outlines import matchable
from game.systems.keys import ARROWS, Key
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_area, draw_cells, draw_entry_mark, draw_hidden_rows, draw_well


class BoardCanvas:
    def __init__(self, tools: BoardTools) -> None:
        self.tools = tools
        self.view = BoardView()
        self.cursor = (0, 0)
        self._key_stroke: Stroke | None = None
        self._nudging: tuple[Callable[[int, int], Point], Point] | None = None
        self._nudge_left: tuple[object, int] = None, 0
        """The draft and the selection as the last nudge left them."""
        self._stroke_left: object = None
        """The draft as the keyboard's stroke left it. Any other edit ends the stroke."""

    @property
    def _is_carried(self) -> bool:
        session = self.tools.session
        return keeps_stack(session.whole_level, session.place.stage or 0)

    def _inside(self, x: int, y: int) -> Point:
        grid = self.tools.sketch.grid
        return max(0, min(grid.width - 1, x)), max(0, min(grid.height - 1, y))

    def _press(self, pointer: Pointer) -> Drag | None:
        view, last = self.view, pointer

        def pan(to: Pointer) -> None:
            nonlocal last
            view.pan(to.x - last.x, to.y - last.y)
            last = to

        if pointer.button == "middle" or self.tools.tool is BoardTool.PAN:
            return Drag(pan)
        cell = view.frame.cell_at(pointer.x, pointer.y)
        if cell != self._inside(*cell):
            self.tools.selection = 0
            return None
        stroke = self.tools.begin(cell, erase=pointer.button == "right")

        def move(to: Pointer) -> None:
            if (cell := self._inside(*view.frame.cell_at(to.x, to.y))) != self.cursor:
                self.cursor = cell
                stroke(cell)

        self.cursor = cell
        stroke(cell)
        return Drag(move)

    def _key(self, key: Key) -> bool:
        tools = self.tools
        if key.ctrl or key.alt:
            return False
        self.cursor = self._inside(*self.cursor)
        if key.name in ARROWS:
            dx, dy = ARROWS[key.name]
            if tools.tool is BoardTool.PAN:
                self.view.pan(-60 * dx, -60 * dy)
                return True
            if not key.shift or self._stroke_left is not tools.session.draft:
                self._key_stroke = None
            if key.shift and not self._key_stroke:
                self._key_stroke = tools.begin(self.cursor)
            self.cursor = self._inside(self.cursor[0] + dx, self.cursor[1] - dy)
            self.view.reveal(self.cursor)
            if self._key_stroke:
                self._key_stroke(self.cursor)
            self._stroke_left = tools.session.draft
        elif key.name in ("Space", "Enter") and tools.tool is not BoardTool.PAN:
            tools.begin(self.cursor, erase=key.shift)(self.cursor)
        elif key.name in ("Delete", "Backspace") and not tools.selection:
            tools.apply(tr("Erase"), tools.sketch.put([], tools.sketch.grid.bit(*self.cursor)))
        else:
            return False
        return True

    def nudge(self, dx: int, dy: int) -> None:
        """Nudges in a row are one move."""
        tools = self.tools
        draft, selection = self._nudge_left
        goes_on = draft is tools.session.draft and selection == tools.selection
        move, (x, y) = (goes_on and self._nudging) or (tools.selection_mover(), (0, 0))
        self._nudging = move, move(x + dx, y + dy)
        self._nudge_left = tools.session.draft, tools.selection

    def build(self, ui: Ui, box: Box) -> tuple[Board, int]:
        """Gives the board, and its cells that are not at rest."""
        p, tools = ui.p, self.tools
        level, grid = tools.level, tools.sketch.grid
        board = p.derived(level, "board", lambda: board_of(level))
        if level.mode_traits.has_grid:
            gravity, tower = level.rules.gravity, None
            loose = p.derived(level, "loose", lambda: loose_cells(board, gravity))
        else:
            gravity, loose = "mass", 0
            tower = p.derived(level, "tower-marks", lambda: TowerMarks.of(tools.session, board))
        frame = self.view.place(p, box, grid.width, tower.rows if tower else grid.height)

        def wheel(amount: float) -> None:
            self.view.zoom_by(1.25 if amount > 0 else 0.8, ui.mouse)

        well = [frame.box(0, 0, grid.width, grid.height).within(box)]
        ui.add(Control("board", box, press=self._press, key=self._key, scroll=wheel, parts=well))
        with p.clipped(box):
            draw_well(p, frame, grid.width, grid.height)
            draw_hidden_rows(p, frame, grid, level.rules.hidden_rows)
            draw_entry_mark(p, frame, grid, None if tower else level.rules.entry_at)
            if tower:
                tower.draw(p, frame, box)
            on_cells = tools.layer is BoardLayer.CELLS
            linked = p.derived(level, "links", lambda: matchable(grid, to_rules(level.rules)))
            draw_cells(p, board, gravity, frame, opacity=1 if on_cells else 0.55, linked=linked)
            for layer, rows in list(tools.layers.items())[1:]:
                color = theme.ACCENT if layer is BoardLayer.PICTURE else theme.TEXT
                draw_area(p, grid, cells_of(rows, grid), color, frame)
            if loose and on_cells:
                marked = p.kept(
                    ("loose", grid, loose), lambda: Board(grid, loose, marks={"loose": loose})
                )
                draw_cells(p, marked, "block", frame)
            if on_cells and not (tower or self._is_carried):
                ready = p.derived(level, "ready", lambda: ready_cells(board, to_rules(level.rules)))
                draw_area(p, grid, ready.cells, theme.WARNING, frame)
            draw_area(p, grid, tools.selection, theme.TEXT, frame)
            by_keys = ui.by_keyboard and ui.focused("board")
            cell = self._inside(*self.cursor) if by_keys else frame.cell_at(*ui.mouse)
            has_cursor = (by_keys or ui.hovered("board")) and tools.tool is not BoardTool.PAN
            if has_cursor and cell == self._inside(*cell):
                if tools.tool is BoardTool.STAMP and tools.stamp:
                    cells = sum(c.cells for c in tools.stamp.at(grid, cell))
                    draw_area(p, grid, cells, theme.ACCENT, frame)
                color = theme.ERROR if tools.tool is BoardTool.ERASER else theme.TEXT
                p.rect(frame.box(*cell), color, theme.SMALL_RADIUS, theme.OUTLINE)
        return board, loose
