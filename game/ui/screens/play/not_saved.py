"""The question when something would be lost because the disk takes nothing."""

from collections.abc import Callable
from functools import partial

from game.language import sentences, tr
from game.storage.files import explain
from game.storage.pending_saves import RETRY_EVERY, Save
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Do


class NotSaved(Question):
    """It tries again by itself, and goes on as soon as the save succeeds."""

    def __init__(self, host: Host, text: str, save: Save, go_on: Do, *answers: Answer) -> None:
        super().__init__(host, tr("Not saved"), text, *answers, CANCEL)
        self._save, self._go_on = save, go_on
        self._next_try = host.ui.time + RETRY_EVERY

    def update(self, seconds: float) -> None:
        if self.host.ui.time >= self._next_try:
            try:
                self._save()
            except OSError:
                self._next_try = self.host.ui.time + RETRY_EVERY
            else:
                self.answer(self._go_on)


def _still_not_saved(cause: str) -> str:
    return tr("Saving still fails: {cause}.", cause=cause)


def save_then(
    host: Host, refusal: Callable[[str], str], save: Save, go_on: Do, give_up: Answer
) -> None:
    """If the save fails, the player is asked. `refusal` makes a sentence of the cause."""
    if isinstance(top := host.screens[-1], NotSaved):
        top.close()
    try:
        save()
    except OSError as error:
        comfort = tr(
            "Nothing is lost while the window is open. "
            "BlockFall keeps trying to write to {folder}.",
            folder=str(host.library.root),
        )
        text = sentences(refusal(explain(error)), comfort)
        again = partial(save_then, host, _still_not_saved, save, go_on, give_up)
        host.push(
            NotSaved(host, text, save, go_on, Answer("try-again", tr("Try again"), again), give_up)
        )
    else:
        go_on()
