"""Picking and placing with the mouse. It becomes ordinary inputs, so it can be replayed."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.inputs import Action
from game.engine.pieces.placement import Piece
from game.engine.play.hand import Hand, Tray
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Pointer, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.views.well_view import WellView

_AWAITS_PIECE = "mouse awaits a piece"


def add_mouse_placing(ui: Ui, view: WellView, tap: Callable[[Action], None]) -> None:
    game, frame = view.game, view.frame
    play, grid, memory = game.play, game.board.grid, ui.screen.memory

    def follow(pointer: Pointer) -> None:
        if not (game.in_control and play.piece):
            return
        pose = play.piece.form.poses[play.state]
        x = round((pointer.x - frame.left) / frame.cell - pose.width / 2)
        y = round((frame.floor - pointer.y) / frame.cell - pose.height / 2)
        dx = max(0, min(x, grid.width - pose.width)) - play.x
        dy = max(0, min(y, grid.height - pose.height)) - play.y
        for action in (
            [Action.RIGHT] * dx + [Action.LEFT] * -dx + [Action.UP] * dy + [Action.DOWN] * -dy
        ):
            tap(action)

    def act(action: Action) -> None:
        follow(Pointer(*ui.mouse))
        tap(action)
        follow(Pointer(*ui.mouse))
        memory[_AWAITS_PIECE] = not game.in_control

    # A piece that a chain or an entry delay has kept back comes to the mouse as it appears.
    if game.in_control and ui.on_top and memory.pop(_AWAITS_PIECE, False):
        follow(Pointer(*ui.mouse))

    other = Action.FLIP if play.rules.flip else Action.HOLD

    def press(pointer: Pointer) -> None:
        act({"left": Action.DROP, "right": Action.CLOCKWISE}.get(pointer.button, other))

    def scroll(amount: float) -> None:
        act(Action.ANTICLOCKWISE if amount > 0 else Action.CLOCKWISE)

    area = frame.box(0, 0, grid.width, grid.height).inset(-theme.L)
    ui.add(Control("well", area, press=press, scroll=scroll, hover=follow, focusable=False))


def add_tray_picking(
    ui: Ui,
    tray: Hand,
    slots: Sequence[Box],
    tap: Callable[[Action], None],
    has_room: Callable[[Piece], bool] = lambda piece: True,
) -> None:
    """By a click or by its number."""
    if not isinstance(tray, Tray):
        return

    def pick(index: int) -> None:
        if (piece := tray.slots[index]) and has_room(piece):
            for _ in tray.slots:
                if tray.picked != index:
                    tap(Action.HOLD)

    for index, slot in enumerate(slots):
        ui.add(Control(f"tray:{index + 1}", slot, partial(pick, index), focusable=False))
        if index < 9:
            ui.shortcuts[str(index + 1)] = Shortcut(f"Pick piece {index + 1}", partial(pick, index))
