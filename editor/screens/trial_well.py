"""A small well in which the shape being drawn can be moved and turned at once."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from editor.screens.tab import Part
from game.engine.board import Board
from game.engine.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.engine.level import Level
from game.engine.play import Play
from game.engine.rules import Rules
from game.engine.shapes import Shape
from game.render import theme
from game.render.outlines import piece_picture
from game.ui.box import Box
from game.ui.cells import Frame, draw_cells, draw_well
from game.ui.controls import Control, Shortcut
from game.ui.keys import Key
from game.ui.ui import Ui
from game.ui.widgets import button, empty_state

if TYPE_CHECKING:
    from editor.screens.editor import Editor

_MOVES: dict[str, tuple[str, tuple[str, ...], Callable[[Play], object]]] = {
    "Move left": ("left", ("Left",), lambda play: play.move(-1)),
    "Move right": ("right", ("Right",), lambda play: play.move(1)),
    "Move down": ("down", ("Down",), lambda play: play.move(0, -1)),
    "Turn left": ("anticlockwise", ("Z",), lambda play: play.turn(ANTICLOCKWISE)),
    "Turn right": ("clockwise", ("Up", "X"), lambda play: play.turn(CLOCKWISE)),
    "Drop": ("land", ("Space",), Play.hard_drop),
    "Half turn": ("", ("A",), lambda play: play.turn(HALF)),
}


class TrialWell(Part):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.shape: Shape | None = None
        self.play: Play | None = None

    def _restart(self, keep_stack: bool = False) -> None:
        if not self.shape:
            self.play = None
            return
        largest = max(self.shape.size)
        board = Board.empty(max(10, largest + 4), max(7, largest + 2))
        if keep_stack and self.play and self.play.board.grid is board.grid:
            board = self.play.board
        self.play = Play(Level((self.shape,), board, Rules(start_level=0, half_turn=True)))
        self._lower()

    def _lower(self) -> None:
        """Bring a new piece wholly into view; a full well starts again."""
        play = self.play
        assert play
        assert self.shape
        for _ in range(self.shape.size[1] + 1):
            play.move(0, -1)
        if play.end or play.y + self.shape.size[1] > play.board.grid.height:
            self._restart()

    def _act(self, act: Callable[[Play], object]) -> None:
        if play := self.play:
            pieces = play.tally.pieces
            act(play)
            if play.tally.pieces > pieces:
                self._lower()

    def _key(self, key: Key) -> bool:
        act = next((act for _, keys, act in _MOVES.values() if key.position in keys), None)
        if act and not (key.ctrl or key.alt):
            self._act(act)
            return True
        return False

    def build(self, ui: Ui, box: Box) -> None:
        p = ui.p
        shape = self.session.adviser.shape(self.session.shape)
        if shape is not self.shape:
            self.shape = shape
            self._restart(keep_stack=True)
        row, area = box.cut_bottom(32, theme.S)
        ui.shortcuts["T"] = Shortcut(
            "Test well", partial(setattr, self.editor, "focus", "Test well")
        )
        tip = "Test well (T): click it, then move and turn with the game's keys"
        ui.add(Control("Test well", area, key=self._key, tip=tip))
        play = self.play
        if play and play.piece:
            grid = play.board.grid
            rows = max(grid.height, play.y + play.piece.form.poses[play.state].height)
            frame = Frame.fitting(p, area.inset(3), grid.width, rows)
            rim = theme.ACCENT if ui.focused("Test well") else theme.LINE
            draw_well(p, frame, grid.width, grid.height, rim)
            picture = piece_picture(play.piece, play.state)
            draw_cells(p, play.board, "piece", frame, grid.below(rows))
            draw_cells(p, picture, "piece", frame.moved(play.x, play.landing_row()), style="ghost")
            draw_cells(p, picture, "piece", frame.moved(play.x, play.y))
        else:
            p.rect(area, theme.WELL, theme.RADIUS)
            empty_state(p, area, "Your shape can be tried here as you draw it.")
        *slots, last = row.columns(7, theme.XS)
        for (name, (icon, keys, act)), slot in zip(_MOVES.items(), slots, strict=False):
            do = partial(self._act, act) if play else None
            button(ui, slot, name, do, icon, tip=f"{name} ({keys[0]}, in the test well)")
        button(ui, last, "Empty the test well", self._restart if play else None, "bin")
