"""Sending a document to a friend."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats.documents import write_json
from game.formats.foreign.drawings.writing import to_text
from game.formats.foreign.fumen.levels import to_fumen
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.formats.sources import write_code
from game.library.files import home_folder
from game.library.versioned import FileVersion
from game.render import theme
from game.render.card import card_png
from game.ui.screens.dialogs.browser import SaveAs
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.dialogs.saving import save_file
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog
from game.ui.views.pictures import draw_about

_CHAT_LIMIT = 2000


def export_folder() -> Path:
    return home_folder("Downloads", "Desktop")


def export(host: Host, target: FileVersion, data: bytes) -> None:
    def elsewhere() -> None:
        path, done = target.path, partial(export, host, data=data)
        host.push(SaveAs(host, "Save as", export_folder(), done, path.stem, path.suffix.lower()))

    save_file(host, target, lambda: data, lambda _: host.tell(f"Saved {target.path}"), elsewhere)


class Share(Dialog):
    """Opening it copies the share code."""

    focus = "copy-the-code"

    def __init__(self, host: Host, doc: Document) -> None:
        super().__init__(host)
        self.doc = doc
        self._copy_code()

    def _copy_code(self) -> None:
        code = write_code(self.doc)
        self.host.ui.clipboard.set_clipboard_text(code)
        advice = "Paste it to a friend, who pastes it into BlockFall."
        if len(code) > _CHAT_LIMIT:
            advice = "That is too long for some chats; the card or the file holds the same."
        self.note, self.is_fine = f"The code is copied: {len(code):,} characters. {advice}", True

    def _copy_fumen(self) -> None:
        try:
            text, left_out = to_fumen(self.doc)
        except BadInputError as error:
            self.note, self.is_fine = f"No fumen can be made: {error.problems[0]}.", False
            return
        self.host.ui.clipboard.set_clipboard_text(text)
        self.note = "The fumen is copied." + f" It leaves out: {'; '.join(left_out)}." * bool(
            left_out
        )
        self.is_fine = not left_out

    def _copy_drawing(self) -> None:
        text, shown = to_text(self.doc)
        # In a fence, chat programs keep the columns in line.
        self.host.ui.clipboard.set_clipboard_text(f"```\n{text}\n```")
        self.note, self.is_fine = f"A drawing is copied. It shows only {shown}.", True

    def _saver(self, title: str, suffix: str, content: Callable[[], bytes]) -> Do:
        def save(target: FileVersion) -> None:
            export(self.host, target, content())

        return lambda: self.host.push(
            SaveAs(self.host, title, export_folder(), save, self.doc.name, suffix)
        )

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, "Share", theme.DIALOG_XL, 500), theme.M)
        row, note = column.bottom(theme.BUTTON), column.bottom(theme.lines(3, theme.LABEL))
        draw_about(ui.p, self.doc, column.rest)
        ui.p.paragraph(
            self.note, note, theme.ACCENT if self.is_fine else theme.WARNING, theme.LABEL
        )
        code, card, file, fumen, drawing = row.columns(5, theme.S)
        button(ui, code, "copy-the-code", "Copy the code", self._copy_code, "copy", primary=True)
        save_card = self._saver("Save the card", ".png", lambda: card_png(self.doc))
        button(
            ui,
            card,
            "save-a-card",
            "Save a card",
            save_card,
            "picture",
            tip="A picture that carries the whole of it",
        )
        save_file = self._saver("Save the file", ".json", lambda: write_json(self.doc).encode())
        button(ui, file, "save-a-file", "Save a file", save_file, "file")
        button(
            ui,
            fumen,
            "copy-as-fumen",
            "Copy as fumen",
            self._copy_fumen if isinstance(self.doc, LevelDoc) else None,
            "copy",
        )
        tip = "The board or the shapes, drawn in letters for a chat"
        button(ui, drawing, "copy-as-text", "Copy as text", self._copy_drawing, "copy", tip=tip)
