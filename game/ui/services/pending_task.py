"""A task that a screen waits for, with its progress bar."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from game.formats.problems import BadInputError
from game.jobs.task import Failure
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, work_bar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
UNNOTICED = 0.3
"""Seconds before work is shown, so that nothing flashes up for a short wait."""
_TURN = 0.015


class Awaitable(Protocol[T_co]):
    """See `Task`."""

    writes: bool

    @property
    def share(self) -> float | None: ...

    @property
    def is_done(self) -> bool: ...

    @property
    def can_be_cancelled(self) -> bool: ...

    def poll(self, seconds: float) -> bool: ...

    def cancel(self) -> bool: ...

    def result(self) -> T_co: ...


class Pending(Generic[T]):
    def __init__(
        self,
        ui: Ui,
        task: Awaitable[T],
        then: Callable[[T], object],
        failed: Callable[[Failure], object],
    ) -> None:
        self.task, self._then, self._failed = task, then, failed
        self._ui, self._began = ui, ui.time

    @property
    def is_noticed(self) -> bool:
        return self._ui.time - self._began >= UNNOTICED

    def poll(self) -> bool:
        """Once in each frame. Gives whether it is ready to be delivered."""
        self._ui.animate()
        return self.task.poll(_TURN)

    def deliver(self) -> bool:
        """Gives whether it went well."""
        try:
            result = self.task.result()
        except (BadInputError, OSError) as error:
            self._failed(error)
            return False
        self._then(result)
        return True

    def build(self, ui: Ui, row: Box, cancel: Do) -> None:
        place, bar = row.cut_right(theme.BUTTON_S, theme.M)
        work_bar(ui, bar, self.task.share)
        button(ui, place, "cancel", tr("Cancel"), cancel if self.task.can_be_cancelled else None)

    def build_dialog(self, ui: Ui, title: str, cancel: Do) -> None:
        if self.is_noticed:
            body = dialog(ui, title, theme.DIALOG_M, 148)
            self.build(ui, body.cut_bottom(theme.BUTTON)[0], cancel)
