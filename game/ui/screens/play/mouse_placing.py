"""Picking and placing with the mouse. It becomes ordinary inputs, so it can be replayed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.engine.inputs import Action
from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.play.play import Play
from game.language import tr
from game.render import theme
from game.render.outlines import piece_picture
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import Frame, draw_centred
from game.ui.views.grid_scene import GridScene
from game.ui.views.hud import Layout
from game.ui.views.scenes import Scene

if TYPE_CHECKING:
    from game.physics.base_tower import BaseTower

_AWAITS_PIECE, _CARRIES = "mouse awaits a piece", "mouse carries a piece"  # not shown
_NUMBER_KEYS = 9


class MouseSteering:
    """Brings the piece in play under the pointer: anywhere if it hovers, and otherwise sideways."""

    def __init__(
        self,
        ui: Ui,
        play: "Play | BaseTower",
        frame: Frame,
        area: Box,
        tap: Callable[[Action], None],
        in_control: Callable[[], bool],
    ) -> None:
        self._ui, self._play, self._frame, self._area = ui, play, frame, area
        self._tap, self._in_control = tap, in_control

    def _follow(self, pointer: Pointer) -> None:
        play, frame = self._play, self._frame
        if not (self._in_control() and play.piece):
            return
        pose = play.piece.form.poses[play.state]
        x = (pointer.x - frame.left) / frame.cell - pose.width / 2
        y = (frame.floor - pointer.y) / frame.cell - pose.height / 2
        if isinstance(play, Play):
            grid = play.board.grid
            dx = max(0, min(round(x), grid.width - pose.width)) - play.x
            dy = (max(0, min(round(y), grid.height - pose.height)) - play.y) * play.hovers
        else:  # A tower's pieces move by half cells.
            dx, dy = round(2 * (x - play.x)), 0
        for action in (
            [Action.RIGHT] * dx + [Action.LEFT] * -dx + [Action.UP] * dy + [Action.DOWN] * -dy
        ):
            self._tap(action)

    def _act(self, action: Action) -> None:
        pointer = Pointer(*self._ui.mouse)
        self._follow_inside(pointer)
        self._tap(action)
        self._follow_inside(pointer)
        self._ui.screen.memory[_AWAITS_PIECE] = not self._in_control()

    def _follow_inside(self, pointer: Pointer) -> None:
        if self._area.holds(pointer.x, pointer.y):
            self._follow(pointer)

    def _press(self, pointer: Pointer) -> None:
        other = Action.FLIP if self._play.level.rules.flip else Action.HOLD
        self._act({"left": Action.DROP, "right": Action.CLOCKWISE}.get(pointer.button, other))

    def _scroll(self, amount: float) -> None:
        self._act(Action.ANTICLOCKWISE if amount > 0 else Action.CLOCKWISE)

    def add_well(self) -> None:
        ui = self._ui
        # A piece that a chain or an entry delay has kept back comes to the mouse as it appears.
        if self._in_control() and ui.on_top and ui.screen.memory.pop(_AWAITS_PIECE, False):
            self._follow_inside(Pointer(*ui.mouse))
        press, scroll, hover = self._press, self._scroll, self._follow
        ui.add(Control("well", self._area, None, press, None, scroll, hover, focusable=False))

    def _carry(self) -> Drag:
        """Letting go over the well places the piece. Anywhere else it just stays picked."""
        memory, pieces = self._ui.screen.memory, self._play.tally.pieces

        def while_held(act: Callable[[Pointer], object]) -> Callable[[Pointer], object]:
            return lambda pointer: self._play.tally.pieces == pieces and act(pointer)

        def move(pointer: Pointer) -> None:
            memory[_CARRIES] = pieces
            self._follow_inside(pointer)

        def drop(pointer: Pointer) -> None:
            if self._area.holds(pointer.x, pointer.y):
                self._tap(Action.DROP)

        def put_down() -> None:
            memory.pop(_CARRIES, None)

        return Drag(
            while_held(move), put_down, while_held(drop), while_held(self._press), self._scroll
        )

    def _draw_carried(self) -> None:
        """On its way to the well."""
        ui, play, cell = self._ui, self._play, min(self._frame.cell, theme.CELL_XL)
        is_carried = ui.screen.memory.get(_CARRIES) == play.tally.pieces
        if is_carried and play.piece and not self._area.holds(*ui.mouse):
            pose = play.piece.form.poses[play.state]
            box = Box(*ui.mouse, 0, 0).centred((pose.width + 1) * cell, (pose.height + 1) * cell)
            draw_centred(ui.p, piece_picture(play.piece, play.state), box, cell, opacity=0.85)

    def add_tray(self, slots: Sequence[Box]) -> None:
        """A piece is picked by a click or by its number, and can be dragged into the well."""
        ui, play, tray = self._ui, self._play, self._play.hand
        if not (isinstance(tray, Tray) and self._in_control()):
            return

        def suits(piece: Piece | None) -> bool:
            return piece is not None and (not isinstance(play, Play) or play.has_room(piece))

        def pick(index: int) -> None:
            for _ in tray.slots if suits(tray.slots[index]) else ():
                if tray.picked != index:
                    self._tap(Action.HOLD)

        def press(index: int, pointer: Pointer) -> Drag | None:
            if pointer.button != "left":
                return None
            pick(index)
            return self._carry() if tray.picked == index else Drag(lambda _: None)

        for index, slot in enumerate(slots):
            ui.add(Control(f"tray:{index + 1}", slot, press=partial(press, index), focusable=False))
            if index < _NUMBER_KEYS:
                label = tr("Pick piece {number}", number=index + 1)
                ui.shortcuts[str(index + 1)] = Shortcut(label, partial(pick, index))
        self._draw_carried()


def add_mouse(ui: Ui, scene: Scene, layout: Layout, tap: Callable[[Action], None]) -> None:
    """All that the mouse can do in the large game."""
    if not isinstance(scene, GridScene):
        tower, frame = scene.tower, scene.view.frame
        mouse = MouseSteering(ui, tower, frame, layout.well, tap, lambda: tower.is_steered)
        mouse.add_tray(layout.tray)
        return
    well = scene.own_well
    play = well.game.play
    area = well.box if play.hovers else well.frame.box(0, 0, play.board.grid.width, well.rows)
    mouse = MouseSteering(
        ui, play, well.frame, area.inset(-theme.L), tap, lambda: well.game.in_control
    )
    if play.hovers:
        mouse.add_well()
    mouse.add_tray(layout.tray)
    if well.game.in_control and layout.hold and play.hovers:
        ui.add(Control("hold", layout.hold, partial(tap, Action.HOLD), focusable=False))
