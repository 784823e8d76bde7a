"""What the dialogs share that offer something pasted or dropped."""

from typing import NamedTuple

from game.language import joined, tr, trc
from game.render import theme
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button


class Origin(NamedTuple):
    file: str = ""
    number: int = 1
    total: int = 1
    """Of all that were opened together."""

    def titled(self, title: str) -> str:
        place = trc(
            "files opened together", "{number} of {total}", number=self.number, total=self.total
        )
        return joined(" · ", filter(None, (title, place if self.total > 1 else "", self.file)))


NO_ORIGIN = Origin()


class OfferDialog(Dialog):
    """Those that were opened together wait, unseen, beneath the first."""

    def __init__(self, host: Host, origin: Origin) -> None:
        super().__init__(host)
        self.origin, self.was_seen = origin, False

    def update(self, seconds: float) -> None:
        self.was_seen = True

    def _close_all(self) -> None:
        while isinstance(top := self.host.screens[-1], OfferDialog):
            top.close()

    def build_skipping(self, ui: Ui, row: Stack) -> None:
        if self.origin.number < self.origin.total and row.rest.w > 2 * theme.BUTTON_S:
            button(ui, row.left(theme.BUTTON_S), "next", trc("file", "Next"), self.close, "right")
            button(ui, row.left(theme.BUTTON_S), "close-all", tr("Close all"), self._close_all)

    def build_offer(self, ui: Ui) -> None:
        raise NotImplementedError

    def build(self, ui: Ui) -> None:
        above = self.host.screens[self.host.screens.index(self) + 1 :]
        if not any(isinstance(one, OfferDialog) for one in above):
            self.build_offer(ui)
