"""A small well in which the shape being drawn can be moved and turned at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from editor.screens.parts.part import Part
from editor.screens.parts.special_brushes import specials_in
from game.engine.board.board import Board
from game.engine.board.specials import Special
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.engine.pieces.shapes import Shape
from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.language import tr, trc
from game.render import theme
from game.render.outlines import piece_picture
from game.systems.key_labels import key_label
from game.systems.keys import Key
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, empty_state
from game.ui.views.cells import Frame, draw_cells, draw_well


class _Move(NamedTuple):
    label: str
    icon: str
    act: Callable[[Play], object]


_MOVES = {
    "left": _Move(tr("Move left"), "left", lambda play: play.move(-1)),
    "right": _Move(tr("Move right"), "right", lambda play: play.move(1)),
    "down": _Move(tr("Move down"), "down", lambda play: play.move(0, -1)),
    "ccw": _Move(tr("Turn left"), "anticlockwise", lambda play: play.turn(ANTICLOCKWISE)),
    "cw": _Move(tr("Turn right"), "clockwise", lambda play: play.turn(CLOCKWISE)),
    "drop": _Move(trc("a piece", "Drop"), "land", Play.hard_drop),
    "half": _Move(tr("Half turn"), "", lambda play: play.turn(HALF)),
}
_KEYS = {  # not shown
    "left": ("Left",),
    "right": ("Right",),
    "down": ("Down",),
    "ccw": ("Z",),
    "cw": ("Up", "X"),
    "drop": ("Space",),
    "half": ("A",),
}


class TrialWell(Part):
    shape: Shape | None = None
    play: Play | None = None
    _specials: tuple[Special, ...] = ()

    def _restart(self, keep_stack: bool = False) -> None:
        if not self.shape:
            self.play = None
            return
        largest = max(self.shape.size)
        board = Board.empty(max(10, largest + 4), max(7, largest + 2))
        if keep_stack and self.play and self.play.board.grid is board.grid:
            board = self.play.board.under(self._specials)
        rules = Rules(start_level=0, half_turn=True, specials=self._specials)
        self.play = Play(Level((replace(self.shape, weight=1),), board, rules))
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
        act = next((one.act for id, one in _MOVES.items() if key.position in _KEYS[id]), None)
        if act and not (key.ctrl or key.alt):
            self._act(act)
            return True
        return False

    def build(self, ui: Ui, box: Box) -> None:
        p = ui.p
        shape = self.session.engine_shape(self.session.shape)
        specials = specials_in(self.level)
        if shape is not self.shape or specials != self._specials:
            self.shape, self._specials = shape, specials
            self._restart(keep_stack=True)
        row, area = box.cut_bottom(theme.COMPACT, theme.S)
        tip = tr("Test well (T): click it, then move and turn with the game's keys")
        ui.add(Control("test-well", area, key=self._key, tip=tip))
        play = self.play
        if play and play.piece:
            grid = play.board.grid
            rows = max(grid.height, play.y + play.piece.form.poses[play.state].height)
            frame = Frame.fitting(p, area.inset(theme.WALL), grid.width, rows)
            rim = theme.ACCENT if ui.focused("test-well") else theme.LINE
            draw_well(p, frame, grid.width, grid.height, rim)
            picture = piece_picture(play.piece, play.state)
            draw_cells(p, play.board, "piece", frame, grid.below(rows))
            draw_cells(p, picture, "piece", frame.moved(play.x, play.landing_row()), style="ghost")
            draw_cells(p, picture, "piece", frame.moved(play.x, play.y))
        else:
            p.rect(area, theme.WELL, theme.RADIUS)
            empty_state(p, area, tr("Your shape can be tried here as you draw it."))
        *slots, last = row.columns(7, theme.XS)
        for (id, (label, icon, act)), slot in zip(_MOVES.items(), slots, strict=False):
            do = partial(self._act, act) if play else None
            button(
                ui,
                slot,
                f"try:{id}",
                label,
                do,
                icon,
                tip=tr("{move} ({key}, in the test well)", move=label, key=key_label(_KEYS[id][0])),
            )
        empty = self._restart if play else None
        button(ui, last, "empty-the-test-well", tr("Empty the test well"), empty, "bin")
