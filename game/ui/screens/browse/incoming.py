"""Something pasted or dropped: a look at it before anything happens."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from game.formats.checks.mending import first_slip
from game.formats.checks.slips import Slip
from game.formats.documents import read_data, to_data
from game.formats.foreign.imported import FORM, Reader, Reading, Wishes
from game.formats.model.kinds import Document
from game.formats.model.level import PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.formats.sources import JSON_SUFFIXES, file_bytes, name_of, naming, reader_of
from game.library.files import explain
from game.library.music import MUSIC_SUFFIXES
from game.render import theme
from game.ui.screens.browse.opening import play_document
from game.ui.screens.browse.readings import build_reading, room_for
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog, ProblemList, Question, refuse
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, dialog, problem_line
from game.ui.views.pictures import draw_about

_PLAIN_HEIGHT = 480
_PAGE_FIELD = 220
_CLIPBOARD = "The clipboard"
_PATH = re.compile(r"(?:/|[A-Za-z]:\\)[^\0\n?]{1,250}\.\w{3,5}")
"""Even if there is no such file, which is then the thing to say."""


class Incoming(Dialog):
    focus = "play"

    def __init__(self, host: Host, reader: Reader, name: str = "") -> None:
        super().__init__(host)
        self._reader, self._name, self.page = reader, name, 1
        self._failed_page = 0
        self._room = 0.0
        self._answers: dict[str, str] = {}
        self._beneath = next(one for one in reversed(host.screens) if not isinstance(one, Incoming))
        self._kept: list[Document] = []
        self._show(reader(Wishes(may_guess=True, name=name)))
        if use := self._beneath.use_for(self.loaded.document):
            self.focus = use.id

    def _show(self, reading: Reading) -> None:
        self.reading, self.loaded = reading, reading.loaded
        self._room = max(self._room, room_for(reading))
        self._slip = first_slip(self.loaded.document, self.loaded.warnings)
        self._is_kept = self.loaded.document in self._kept

    def _read_again(self, page: int, answers: dict[str, str]) -> None:
        try:
            self._show(self._reader(Wishes(page, answers.values(), True, self._name)))
        except BadInputError as error:
            self.host.warn(f"It cannot be read that way: {explain(error)}.")
            self._failed_page = page
        else:
            self.page, self._answers = page, answers

    def _turn_to(self, page: int) -> None:
        if page == self._failed_page:  # It must not bar the way to those after it.
            page = max(1, min(self.loaded.pages, page + (1 if page > self.page else -1)))
        # What was guessed for one page holds for the others.
        forms = {one.topic: one.chosen for one in self.reading.doubts if one.topic == FORM}
        self._read_again(page, self._answers | forms)

    def _settle(self, topic: str, answer: str) -> None:
        self._read_again(1 if topic == FORM else self.page, self._answers | {topic: answer})

    def _mend(self, slip: Slip[Any]) -> None:
        try:
            mended = read_data(to_data(slip.mend(self.loaded.document)))
        except BadInputError as error:
            self.host.warn(f"That did not work: {explain(error)}.")
        else:
            self._show(self.reading._replace(loaded=mended._replace(pages=self.loaded.pages)))
        self.focus = "play"

    def _list_warnings(self) -> None:
        self.host.push(ProblemList(self.host, "Good to know", self.loaded.warnings))

    def _build_warning(self, ui: Ui, box: Box) -> None:
        warnings, slip = self.loaded.warnings, self._slip
        if warnings[1:]:
            place, box = box.cut_right(theme.BUTTON_S, theme.S)
            button(ui, place, "warnings", f"{len(warnings) - 1:,} more", self._list_warnings)
        if slip:
            place, box = box.cut_right(theme.BUTTON_L, theme.S)
            button(ui, place, "mend", slip.label, partial(self._mend, slip), chosen=True)
        text = str(slip.problem if slip else warnings[0])
        problem_line(ui.p, box, text if warnings[0].place else text[0].upper() + text[1:], False)

    def _keep(self) -> None:
        try:
            path = self.host.library.keep(self.loaded.document)
        except (OSError, BadInputError) as error:
            self.host.warn(f"It could not be kept: {explain(error)}.")
        else:
            self._kept.append(self.loaded.document)
            self._is_kept = True
            self.host.tell(f"Kept in your library as {path.name}.")

    def _build_actions(self, ui: Ui, row: Stack) -> None:
        doc = self.loaded.document
        keep, edit, play = (row.right(theme.BUTTON_M) for _ in range(3))
        if use := self._beneath.use_for(doc):
            use = use._replace(do=partial(self.answer, use.do), primary=True)
            command_button(ui, row.right(theme.BUTTON_L + theme.L), use)
        # It stays open underneath, so that it can still be kept after a try.
        label, start = (
            "Watch" if isinstance(doc, ReplayDoc) else "Play",
            partial(play_document, self.host, doc),
        )
        button(ui, play, "play", label, start, "play", primary=not use)
        button(
            ui, edit, "edit", "Edit", partial(self.answer, partial(self.host.edit, doc)), "brush"
        )
        kept = self._is_kept
        button(ui, keep, "keep", "Kept" if kept else "Keep", None if kept else self._keep, "save")

    def _build_pages(self, ui: Ui, box: Box) -> None:
        pages, is_pack = self.loaded.pages, isinstance(self.loaded.document, PackDoc)
        if pages > self.reading.pages_used:
            shown = f"From page {self.page:,}" if is_pack else f"Page {self.page:,} of {pages:,}"
            number_field(ui, box, "page", "Page", self.page, self._turn_to, 1, pages, shown=shown)

    def build(self, ui: Ui) -> None:
        column = Stack(
            dialog(ui, "Open this?", theme.DIALOG_L, _PLAIN_HEIGHT + self._room), theme.M
        )
        row = Stack(column.bottom(theme.BUTTON), theme.S)
        if self.reading.format:
            band = column.bottom(self._room - theme.M)
            build_reading(ui, band, self.reading, self._settle)
        if self.loaded.warnings:
            self._build_warning(ui, column.bottom(theme.lines(2)))
        draw_about(ui.p, self.loaded.document, column.rest)
        self._build_actions(ui, row)
        self._build_pages(ui, row.left(min(_PAGE_FIELD, row.rest.w)))


def has_doubts(path: Path) -> bool:
    """Whether a file needs its preview, because it can be read in several ways."""
    try:
        is_own = path.suffix.lower() in JSON_SUFFIXES
        return not is_own and bool(reader_of(file_bytes(path))(Wishes(may_guess=True)).doubts)
    except BadInputError:
        return False


def offer(host: Host, given: Path | str | bytes) -> None:
    """A dropped file, a pasted picture, or pasted text, which may also be a file's path."""
    top = host.screens[-1]
    if isinstance(top, ProblemList) and top.source == _CLIPBOARD:  # Of an earlier try.
        top.close()
    if isinstance(given, str):
        path = (
            unquote(given.strip()[7:]) if given.startswith("file://") else given.strip().strip('"')
        )
        given = Path(path) if os.path.isfile(path) or _PATH.fullmatch(path) else given  # noqa: PTH113
    if isinstance(given, Path) and given.suffix.lower() in MUSIC_SUFFIXES:
        text = f"{given.name} can be copied into your library and played as music."
        add = Answer("add", "Add", partial(host.audio.add, given))
        host.push(Question(host, "Add this music?", text, add, CANCEL))
        return
    try:
        with naming(str(given) if isinstance(given, Path) else _CLIPBOARD):
            data = file_bytes(given) if isinstance(given, Path) else given
            data = data.encode(errors="replace") if isinstance(data, str) else data
            name = name_of(given) if isinstance(given, Path) else ""
            preview = Incoming(host, reader_of(data), name)
    except BadInputError as error:
        refuse(host, error)
        return
    if isinstance(doc := preview.loaded.document, ReplayDoc) and doc.challenge:
        play_document(host, doc)
    else:
        host.push(preview)
