"""Sending a document to a friend."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.jobs.exports import Clipping, as_card, as_code, as_drawing, as_file, as_fumen
from game.jobs.task import Failure, in_worker
from game.render import theme
from game.storage.files import explain, home_folder
from game.storage.versioned import FileVersion
from game.systems.clipboard import ClipboardError
from game.ui.screens.dialogs.file_browser import SaveAs
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.dialogs.save_file import save_file
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_row, dialog
from game.ui.views.thumbnails import draw_about


def export_folder() -> Path:
    return home_folder("Downloads", "Desktop")


def export(host: Host, target: FileVersion, content: Callable[[], bytes]) -> None:
    """`content` is called in a worker."""

    def elsewhere() -> None:
        path, done = target.path, partial(export, host, content=content)
        host.push(SaveAs(host, "Save as", export_folder(), done, path.stem, path.suffix.lower()))

    save_file(host, target, content, lambda _: host.tell(f"Saved {target.path}"), elsewhere)


class Share(Dialog):
    """Opening it copies the share code."""

    focus = "copy-the-code"
    title = "Share"

    def __init__(self, host: Host, doc: Document) -> None:
        super().__init__(host)
        self.doc = doc
        self._pending: Pending[Clipping] | None = None
        self.copy_code()

    def copy_code(self) -> None:
        self.copy("code", partial(as_code, self.doc))

    def copy(self, what: str, make: Callable[[], Clipping]) -> None:
        def failed(error: Failure) -> None:
            self.note, self.is_fine = f"No {what} can be made: {explain(error)}.", False

        self._stop()
        self.note, self.is_fine = f"Making the {what}…", True
        self._pending = Pending(self.host.ui, in_worker(make), self._put_on_clipboard, failed)
        if self._pending.task.is_done:
            self.keep_up()

    def _put_on_clipboard(self, clipping: Clipping) -> None:
        try:
            self.host.ui.clipboard.set_clipboard_text(clipping.text)
        except ClipboardError as error:
            self.note, self.is_fine = str(error), False
        else:
            self.note, self.is_fine = clipping.note, clipping.is_whole

    def _stop(self) -> None:
        if self._pending:
            self._pending.task.cancel()
        self._pending, self.note, self.is_fine = None, "Nothing was copied.", False

    @property
    def holds_input(self) -> bool:
        return bool(self._pending and not self._pending.is_noticed)

    def keep_up(self) -> None:
        if (pending := self._pending) and pending.poll():
            self._pending = None
            pending.deliver()

    def removed(self) -> None:
        if self._pending:
            self._stop()
            self.host.warn(self.note)

    def _saver(self, title: str, suffix: str, content: Callable[[Document], bytes]) -> Do:
        def save(target: FileVersion) -> None:
            export(self.host, target, partial(content, self.doc))

        return lambda: self.host.push(
            SaveAs(self.host, title, export_folder(), save, self.doc.name, suffix)
        )

    def commands(self) -> list[Command]:
        card = self._saver("Save the card", ".png", as_card)
        file = self._saver("Save the file", ".json", as_file)
        is_level = isinstance(self.doc, LevelDoc)
        fumen = partial(self.copy, "fumen", partial(as_fumen, self.doc)) if is_level else None
        drawing = partial(self.copy, "drawing", partial(as_drawing, self.doc))
        carries = "A picture that carries the whole of it"
        letters = "The board or the shapes, drawn in letters for a chat"
        return [
            Command("copy-the-code", "Copy the code", self.copy_code, "copy", primary=True),
            Command("save-a-card", "Save a card", card, "picture", tip=carries),
            Command("save-a-file", "Save a file", file, "file"),
            Command("copy-as-fumen", "Copy as fumen", fumen, "copy"),
            Command("copy-as-text", "Copy as text", drawing, "copy", tip=letters),
        ]

    def build_commands(self, ui: Ui, row: Box) -> None:
        command_row(ui, row, self.commands())

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, self.title, theme.DIALOG_XL, 500), theme.M)
        row, note = column.bottom(theme.BUTTON), column.bottom(theme.lines(3, theme.LABEL))
        draw_about(ui.p, self.doc, column.rest)
        if self._pending and self._pending.is_noticed:
            bar, note = note.cut_right(theme.DIALOG_S, theme.M)
            self._pending.build(ui, bar.cut_top(theme.CONTROL)[0], self._stop)
            note = note.cut_top(theme.S)[1]
        ink = theme.ACCENT if self.is_fine else theme.WARNING
        ui.p.paragraph(self.note, note, ink, theme.LABEL)
        self.build_commands(ui, row)
