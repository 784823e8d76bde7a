"""Setting pieces down with the mouse. It becomes ordinary inputs, so it can be replayed."""

from collections.abc import Callable

from game.engine.inputs import Action
from game.render import theme
from game.ui.toolkit.controls import Control, Pointer
from game.ui.toolkit.ui import Ui
from game.ui.views.well_view import WellView


def add_mouse_placing(ui: Ui, view: WellView, tap: Callable[[Action], None]) -> None:
    game, frame = view.game, view.frame
    play, grid = game.play, game.board.grid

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

    def press(pointer: Pointer) -> None:
        act({"left": Action.DROP, "right": Action.CLOCKWISE}.get(pointer.button, Action.HOLD))

    def scroll(amount: float) -> None:
        act(Action.ANTICLOCKWISE if amount > 0 else Action.CLOCKWISE)

    area = frame.box(0, 0, grid.width, grid.height).inset(-theme.L)
    ui.add(Control("well", area, press=press, scroll=scroll, hover=follow, focusable=False))
