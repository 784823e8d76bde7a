"""Waiting for work that the user has asked for."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from game.formats.problems import BadInputError
from game.jobs.task import Failure
from game.language import tr
from game.storage.files import explain
from game.systems.keys import Key
from game.ui.screens.dialogs.questions import Dialog, refuse
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Awaitable, Pending
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui

T = TypeVar("T")
_FAILED = tr("That did not work")


class ProgressDialog(Dialog):
    """It is unseen for its first moments. An Enter that was typed ahead must not cancel it, so
    no control has the keyboard."""

    takes_imports = False
    is_busy = True

    def __init__(self, host: Host, title: str, pending: Pending[Any]) -> None:
        super().__init__(host)
        self.title, self.pending = title, pending
        self._quits = False

    @property
    def holds_input(self) -> bool:
        return not self.pending.is_noticed

    def keep_up(self) -> None:
        if self.host.screens[-1] is self and self.pending.poll():
            self.close()
            if self.pending.deliver() and self._quits:
                self.host.quit()

    def key_down(self, key: Key) -> bool:
        """The help would cover it, and so keep the work waiting."""
        return key.chord == "F1"

    def back(self) -> None:
        if self.pending.task.cancel():
            self.close()
            if self.pending.task.writes:
                self.host.warn(tr("Cancelled. Nothing was written."))

    def removed(self) -> None:
        self.pending.task.cancel()

    def before_leaving(self, leave: Do) -> None:
        """The window closes once a save has gone well."""
        if self.pending.task.writes:
            self._quits = True
        else:
            self.answer(leave)

    def build(self, ui: Ui) -> None:
        self.pending.build_dialog(ui, self.title, self.back)


def _refuse(host: Host, error: Failure) -> None:
    refuse(host, error if isinstance(error, BadInputError) else BadInputError(explain(error)))


def with_cause(failure: str, error: Failure) -> str:
    # Translators: both are whole clauses, as in "It could not be kept: Permission denied."
    return tr("{failure}: {cause}.", failure=failure, cause=explain(error))


def warning(host: Host, text: str = _FAILED) -> Callable[[Failure], None]:
    return lambda error: host.warn(with_cause(text, error))


def await_task(
    host: Host,
    title: str,
    task: Awaitable[T],
    then: Callable[[T], object],
    failed: Callable[[Failure], object] | None = None,
) -> None:
    """After Cancel, neither is called. Without `failed`, a dialog says what cannot be opened."""
    pending = Pending(host.ui, task, then, failed or partial(_refuse, host))
    if task.is_done:
        pending.deliver()
    else:
        host.push(ProgressDialog(host, title, pending))
