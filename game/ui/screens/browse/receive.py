"""The ways to open what a friend has sent."""

from pathlib import Path

from game.formats.sources import suffixes
from game.language import tr
from game.render import theme
from game.storage.files import is_folder
from game.ui.screens.browse.import_preview import offer
from game.ui.screens.browse.offer_dialog import NO_ORIGIN, OfferDialog
from game.ui.screens.dialogs.file_browser import Browser
from game.ui.screens.dialogs.share import export_folder
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, key_on_button

_WIDTH, _HEIGHT = 620, 380
_HOW = tr("Copy their card or their message in the chat, and then paste it here.")


def choose_a_file(host: Host) -> None:
    """It starts in the folder of the last file that was chosen."""

    def chosen(file: Path) -> None:
        if (folder := str(file.parent)).isprintable():
            host.library.settings.set(imported_from=folder)
        offer(host, file)

    last = host.settings.imported_from
    start = Path(last) if last and is_folder(Path(last)) else export_folder()
    host.push(Browser(host, tr("Choose a file"), start, chosen, suffixes()))


class Receive(OfferDialog):
    """Like any offer that has been seen, it gives way to the next thing that opens."""

    focus = "paste"

    def __init__(self, host: Host) -> None:
        super().__init__(host, NO_ORIGIN)
        self.was_seen = True

    def build_offer(self, ui: Ui) -> None:
        p, host = ui.p, self.host
        column = Stack(dialog(ui, tr("From a friend"), _WIDTH, _HEIGHT), theme.M)
        p.paragraph(_HOW, column.top(theme.lines(2, theme.BODY)), theme.TEXT)
        paste = column.top(theme.ITEM)
        button(ui, paste, "paste", tr("Paste what is copied"), host.paste, "copy", primary=True)
        key_on_button(p, paste, "Ctrl+V")
        file = column.top(theme.BUTTON)
        button(ui, file, "choose", tr("Choose a file"), lambda: choose_a_file(host), "folder")
        drop = tr("You can also drop a card or a file on this window.")
        p.text(drop, column.rest, theme.MUTED, theme.SMALL, CENTRE)
