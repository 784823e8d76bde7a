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
from game.replays.challenges import CHAT_LIMIT
from game.ui.screens.dialogs.browser import SaveAs
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.dialogs.saving import save_file
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_row, dialog
from game.ui.views.pictures import draw_about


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
    title = "Share"

    def __init__(self, host: Host, doc: Document) -> None:
        super().__init__(host)
        self.doc = doc
        self.copy_code()

    def message(self) -> str:
        return write_code(self.doc)

    def copy_code(self) -> None:
        code = self.message()
        self.host.ui.clipboard.set_clipboard_text(code)
        advice = "Paste it to a friend, who pastes it into BlockFall."
        if len(code) > CHAT_LIMIT:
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

    def commands(self) -> list[Command]:
        card = self._saver("Save the card", ".png", lambda: card_png(self.doc))
        file = self._saver("Save the file", ".json", lambda: write_json(self.doc).encode())
        fumen = self._copy_fumen if isinstance(self.doc, LevelDoc) else None
        carries = "A picture that carries the whole of it"
        letters = "The board or the shapes, drawn in letters for a chat"
        return [
            Command("copy-the-code", "Copy the code", self.copy_code, "copy", primary=True),
            Command("save-a-card", "Save a card", card, "picture", tip=carries),
            Command("save-a-file", "Save a file", file, "file"),
            Command("copy-as-fumen", "Copy as fumen", fumen, "copy"),
            Command("copy-as-text", "Copy as text", self._copy_drawing, "copy", tip=letters),
        ]

    def build_commands(self, ui: Ui, row: Box) -> None:
        command_row(ui, row, self.commands())

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, self.title, theme.DIALOG_XL, 500), theme.M)
        row, note = column.bottom(theme.BUTTON), column.bottom(theme.lines(3, theme.LABEL))
        draw_about(ui.p, self.doc, column.rest)
        ink = theme.ACCENT if self.is_fine else theme.WARNING
        ui.p.paragraph(self.note, note, ink, theme.LABEL)
        self.build_commands(ui, row)
