"""Playing a recording through before something can go on."""

from collections.abc import Callable
from functools import partial

from game.render import theme
from game.replays.review import Review
from game.ui.screens.dialogs.questions import CANCEL, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, work_bar

_UNNOTICED, _WORK_A_FRAME = 0.08, 0.03
"""Seconds."""


class CatchingUp(Dialog):
    focus = "cancel"

    def __init__(self, host: Host, review: Review, then: Callable[[Review], object]) -> None:
        super().__init__(host)
        self._review, self._then = review, then

    def update(self, seconds: float) -> None:
        if self._review.work(_WORK_A_FRAME).is_done:
            self.answer(partial(self._then, self._review))

    def build(self, ui: Ui) -> None:
        body = dialog(ui, "Playing the recording through", theme.DIALOG_M, 200)
        row, body = body.cut_bottom(theme.BUTTON)
        work_bar(ui, body, self._review.share)
        self.buttons(ui, row, CANCEL)


def catch_up(host: Host, review: Review, then: Callable[[Review], object]) -> None:
    if review.work(_UNNOTICED).is_done:
        then(review)
    else:
        host.push(CatchingUp(host, review, then))
