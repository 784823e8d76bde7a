"""Sending a document to a friend."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.formats.importers.fumen.pages import WIDTH
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.jobs.exports import (
    Clipping,
    ShownCard,
    as_card,
    as_code,
    as_drawing,
    as_file,
    as_fumen,
    outgrows_a_card,
    shown_card,
)
from game.jobs.task import Failure, in_worker
from game.jobs.window_language import in_window_language
from game.language import tr
from game.render import theme
from game.storage.files import home_folder
from game.storage.versioned import FileVersion
from game.systems.clipboard import ClipboardError
from game.systems.keys import spelled
from game.ui.screens.dialogs.file_browser import SaveAs
from game.ui.screens.dialogs.progress import with_cause
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.dialogs.save_file import save_file
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button, dialog, key_on_button, work_bar

_HEIGHT = 566
_CARD = 740, 388
_HOW = tr("Paste the card into a chat. Your friend drops that picture on BlockFall, and it opens.")
_TOO_LARGE = tr("This is too large to fit into a card's picture. Send the file instead.")
_COPIES = {
    "text": (tr("Making the text…"), tr("No text can be made")),
    "drawing": (tr("Making the drawing…"), tr("No drawing can be made")),
    "fumen": (tr("Making the fumen…"), tr("No fumen can be made")),
}
"""What is said while each is made, and if that fails."""


def export_folder() -> Path:
    return home_folder("Downloads", "Desktop")  # not shown


def export(host: Host, target: FileVersion, content: Callable[[], bytes]) -> None:
    """`content` is called in a worker."""

    def elsewhere() -> None:
        path, done = target.path, partial(export, host, content=content)
        host.push(
            SaveAs(host, tr("Save as"), export_folder(), done, path.stem, path.suffix.lower())
        )

    save_file(
        host,
        target,
        in_window_language(content),
        lambda _: host.tell(tr("Saved {file}", file=str(target.path))),
        elsewhere,
    )


class Share(Dialog):
    focus = "copy-the-card"
    title = tr("Share")

    def __init__(self, host: Host, doc: Document) -> None:
        super().__init__(host)
        self.doc = doc
        self._pending: Pending[Clipping] | None = None
        self._drawing: Pending[Any] | None = None
        """First whether it fits into a card, and then the card."""
        self._card: ShownCard | None = None
        self._card_of: Document | None = None
        """What the card shows, or will once it is drawn."""
        self._wants_card, self._sends_file, self._no_card = False, False, ""
        self._shows_all_ways = False
        self.note, self.is_fine = "", True
        self._measure()

    def _measure(self) -> None:
        def measured(is_too_large: bool) -> None:
            if is_too_large:
                self._recommend_the_file()

        task = in_worker(partial(outgrows_a_card, self.doc))
        # Drawing the card will meet the same failure, and name it.
        self._drawing = Pending(self.host.ui, task, measured, lambda _: None)
        if task.is_done:
            self._follow_drawing()

    def copy_code(self) -> None:
        self.copy("text", partial(as_code, self.doc))

    def copy(self, what: str, make: Callable[[], Clipping]) -> None:
        making, failure = _COPIES[what]

        def failed(error: Failure) -> None:
            self.note, self.is_fine = with_cause(failure, error), False

        self._stop()
        self.note, self.is_fine = making, True
        self._pending = Pending(self.host.ui, in_worker(make), self._put_on_clipboard, failed)
        if self._pending.task.is_done:
            self.keep_up()

    def _put_on_clipboard(self, clipping: Clipping) -> None:
        content, clipboard = clipping.content, self.host.ui.clipboard
        try:
            if isinstance(content, str):
                clipboard.set_clipboard_text(content)
            else:
                clipboard.set_clipboard_picture(content)
        except ClipboardError as error:
            self.note, self.is_fine = str(error), False
        else:
            self.note, self.is_fine = clipping.note, clipping.is_whole

    def _stop(self) -> None:
        if self._pending:
            self._pending.task.cancel()
        self._pending, self._wants_card = None, False
        self.note, self.is_fine = tr("Nothing was copied."), False

    def _draw_card(self) -> None:
        def failed(error: Failure) -> None:
            self._no_card = with_cause(tr("No card can be made"), error)
            self._take_card(None)

        make = partial(
            in_window_language(shown_card), self.doc, round(_CARD[0] * self.host.ui.p.scale)
        )
        self._card_of = self.doc
        self._drawing = Pending(self.host.ui, in_worker(make), self._take_card, failed)

    def _take_card(self, card: ShownCard | None) -> None:
        self._card = card
        if not (card and card.survives_posting):
            self._recommend_the_file()
        if self._wants_card:
            self._copy_card()

    def _recommend_the_file(self) -> None:
        self._sends_file = True
        if self.focus == "copy-the-card":
            self.focus = "save-a-file"

    def _copy_card(self) -> None:
        self._stop()
        if self._drawing or self._card_of is not self.doc:
            self._wants_card, self.note, self.is_fine = True, tr("Drawing the card…"), True
        elif self._card and not self._sends_file:
            note = tr(
                "The card is copied. Paste it into a chat with {keys}.", keys=spelled("Ctrl+V")
            )
            self._put_on_clipboard(Clipping(self._card.png, note))

    @property
    def holds_input(self) -> bool:
        return bool(self._pending and not self._pending.is_noticed)

    def keep_up(self) -> None:
        if (pending := self._pending) and pending.poll():
            self._pending = None
            pending.deliver()

    def update(self, seconds: float) -> None:
        if not (self._pending or self._drawing) and self._card_of is not self.doc:
            self._draw_card()
        self._follow_drawing()

    def _follow_drawing(self) -> None:
        if (drawing := self._drawing) and drawing.poll():
            self._drawing = None
            drawing.deliver()

    def removed(self) -> None:
        if self._drawing:
            self._drawing.task.cancel()
        if self._pending or self._wants_card:
            self._stop()
            self.host.warn(self.note)

    def _saver(self, title: str, suffix: str, content: Callable[[Document], bytes]) -> Do:
        def save(target: FileVersion) -> None:
            export(self.host, target, partial(content, self.doc))

        return lambda: self.host.push(
            SaveAs(self.host, title, export_folder(), save, self.doc.name, suffix)
        )

    def _savings(self) -> tuple[Command, Command]:
        """Of the card, and of the file."""
        card, file = (
            self._saver(tr("Save the card"), ".png", as_card),
            self._saver(tr("Save the file"), ".json", as_file),
        )
        tip = tr("The document itself, without a picture")
        return (
            Command("save-a-card", tr("Save the card"), card, "save"),
            Command("save-a-file", tr("Save as a file"), file, "file", tip=tip),
        )

    def _usual_ways(self) -> list[Command]:
        """The main one comes first."""
        card = Command("copy-the-card", tr("Copy the card"), self._copy_card, "picture")
        line = tr("One line that holds it all, for a place that takes no pictures")
        text = Command("copy-the-code", tr("Copy as text"), self.copy_code, "copy", "Ctrl+C", line)
        save_card, save_file = self._savings()
        return [save_file, text] if self._sends_file else [card, save_card, text]

    def _unfold(self) -> None:
        self._shows_all_ways, self.focus = True, self._savings()[not self._sends_file].id

    def _other_ways(self) -> list[Command]:
        if not self._shows_all_ways:
            return [Command("more-ways", tr("More ways"), self._unfold, "down")]
        doc, ways = self.doc, [self._savings()[not self._sends_file]]
        if not isinstance(doc, ReplayDoc):
            copy = partial(self.copy, "drawing", partial(as_drawing, doc))
            letters = tr("Only the board or the shapes, drawn in letters")
            ways.append(
                Command("copy-as-drawing", tr("Copy as a drawing"), copy, "copy", tip=letters)
            )
        if isinstance(doc, LevelDoc) and doc.mode_traits.has_grid and doc.well.width == WIDTH:
            fumen = partial(self.copy, "fumen", partial(as_fumen, doc))
            tools = tr("Only the board and the pieces, for other falling-block tools")
            ways.append(Command("copy-as-fumen", tr("Copy as fumen"), fumen, "copy", tip=tools))
        return ways[::-1]  # A double click on "More ways" must not copy anything.

    def build_lead(self, ui: Ui, column: Stack) -> None:
        """What stands above the main action."""
        text = _TOO_LARGE if self._sends_file else _HOW
        ink = theme.WARNING if self._sends_file else theme.TEXT
        ui.p.paragraph(self._no_card or text, column.top(theme.lines(4, theme.BODY)), ink)

    def _build_card(self, ui: Ui, box: Box) -> None:
        if self._card:
            ui.p.bitmap(self._card.preview, box)
            ui.p.rim(box, theme.LINE, 0, 1)
            return
        ui.p.panel(box)
        if self._drawing and self._drawing.is_noticed:
            work_bar(ui, box.centred(theme.SIDEBAR_S, theme.CONTROL), None)

    def build(self, ui: Ui) -> None:
        left, right = dialog(ui, self.title, theme.DIALOG_FULL, _HEIGHT).cut_left(_CARD[0], theme.L)
        card, note = left.cut_top(_CARD[1], theme.M)
        self._build_card(ui, card)
        column, (main, *others) = Stack(right, theme.S), self._usual_ways()
        self.build_lead(ui, column)
        command_button(ui, column.top(theme.ITEM), main._replace(primary=True))
        for command in others:
            command_button(ui, place := column.top(theme.BUTTON), command)
            if command.shortcut:
                key_on_button(ui.p, place, command.shortcut)
        rarer = self._other_ways()
        places = [column.bottom(theme.COMPACT) for _ in rarer]
        for command, place in zip(rarer, reversed(places), strict=True):
            command_button(ui, place, command)
        if self._pending and self._pending.is_noticed:
            bar, note = note.cut_right(theme.DIALOG_S, theme.M)
            self._pending.build(ui, bar.cut_top(theme.CONTROL)[0], self._stop)
            note = note.cut_top(theme.S)[1]
        ink = theme.ACCENT if self.is_fine else theme.WARNING
        ui.p.paragraph(self.note, note, ink, theme.LABEL)
