"""The preview of something that was pasted or dropped."""

import os
import re
from collections.abc import Hashable
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from game.formats.checks.lookalikes import MERGE
from game.formats.documents import MendableError, levels_in
from game.formats.importers.imported import FORM, Wishes
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.jobs.task import Failure, in_worker
from game.jobs.window_language import in_window_language
from game.language import tr, trc, trn
from game.render import theme
from game.storage.files import explain
from game.storage.music import MUSIC_SUFFIXES
from game.text import difficulty
from game.text.problem_sentences import for_a_reader
from game.ui.screens.browse.challenge_offer import ChallengeOffer
from game.ui.screens.browse.import_readings import build_reading, room_for
from game.ui.screens.browse.launch import play_document
from game.ui.screens.browse.offer_dialog import NO_ORIGIN, OfferDialog, Origin
from game.ui.screens.dialogs.music import add_music
from game.ui.screens.dialogs.open_file import open_file
from game.ui.screens.dialogs.progress import await_task, warning
from game.ui.screens.dialogs.questions import CANCEL, Answer, ProblemList, Question, refuse
from game.ui.screens.dialogs.save_file import keep_once
from game.ui.screens.hosting import host_command
from game.ui.screens.screen import Host
from game.ui.services.imports import (
    CLIPBOARD,
    Arrival,
    Challenge,
    ImportedDocument,
    ImportSource,
    PreviewContent,
    arrivals,
    mended,
    preview_as,
    with_merged_colors,
)
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, dialog, problem_line
from game.ui.views.about_view import draw_about

_WIDTH, _PLAIN_HEIGHT = 1000, 520
_PAGE_FIELD = 220
_LONGEST_PATH = 4096
_PATH = re.compile(r"(?:/|[A-Za-z]:\\)[^\0\n?]{1,250}\.\w{3,5}")
"""Even if there is no such file, which is then the thing to say."""


class ImportPreview(OfferDialog):
    focus = "play"

    def __init__(self, host: Host, arrival: ImportedDocument, origin: Origin = NO_ORIGIN) -> None:
        super().__init__(host, origin)
        self._data, self._name, self.page = arrival.data, arrival.name, 1
        self._failed_page = 0
        self._room = 0.0
        self._answers: dict[str, str] = {}
        self._beneath = next(
            one for one in reversed(host.screens) if not isinstance(one, OfferDialog | ProblemList)
        )
        self._kept: dict[Hashable, Path] = {}
        self._show(arrival.preview)
        if use := self._beneath.use_for(self.loaded.document):
            self.focus = use.id

    def _show(self, preview: PreviewContent, mends: int = 0) -> None:
        (self.reading, self._slip), self._mends = preview, mends
        self.loaded = self.reading.loaded
        self._room = max(self._room, room_for(self.reading))

    @property
    def _shown(self) -> Hashable:
        """Tells one document from another, since comparing two packs would take frames."""
        return self.page, self.reading.answers, self._mends

    def _read_again(self, page: int, answers: dict[str, str]) -> None:
        def show(preview: PreviewContent) -> None:
            self.page, self._answers = page, answers
            self._show(preview)

        def failed(error: Failure) -> None:
            self.host.warn(tr("It cannot be read that way: {cause}.", cause=explain(error)))
            self._failed_page = page

        wishes = Wishes(page, tuple(answers.values()), True, self._name)
        task = in_worker(partial(in_window_language(preview_as), self._data, wishes))
        await_task(self.host, tr("Reading"), task, show, failed)

    def _turn_to(self, page: int) -> None:
        if page == self._failed_page:  # It must not bar the way to those after it.
            page = max(1, min(self.loaded.pages, page + (1 if page > self.page else -1)))
        # What was guessed for one page holds for the others.
        forms = {one.topic: one.chosen for one in self.reading.doubts if one.topic == FORM}
        self._read_again(page, self._answers | forms)

    def _settle(self, topic: str, answer: str) -> None:
        self._read_again(1 if topic == FORM else self.page, self._answers | {topic: answer})

    def _mend(self) -> None:
        self.focus, show = "play", partial(self._show, mends=self._mends + 1)
        await_task(
            self.host,
            tr("Mending"),
            in_worker(partial(mended, self.reading)),
            show,
            warning(self.host),
        )

    def _list_warnings(self) -> None:
        self.host.push(
            ProblemList(self.host, tr("Good to know"), for_a_reader(self.loaded.warnings))
        )

    def _build_warning(self, ui: Ui, box: Box) -> None:
        warnings, (slip, mend) = self.loaded.warnings, self._slip or (None, "")
        problem = ui.p.derived(
            self.loaded, "first-warning", lambda: for_a_reader([slip] if slip else warnings)[0]
        )
        if warnings[1:]:
            place, box = box.cut_right(theme.BUTTON_S, theme.S)
            more = trn("{count} more", "{count} more", len(warnings) - 1)
            button(ui, place, "warnings", more, self._list_warnings)
        if mend:
            width = max(theme.BUTTON_L, ui.p.width_of(mend, bold=True) + theme.L)
            place, box = box.cut_right(width, theme.S)
            button(ui, place, "mend", mend, self._mend, chosen=True)
        problem_line(ui.p, box, str(problem), False)

    def _keep(self, then: Do = lambda: None) -> None:
        """`then` follows even if it cannot be kept. The news comes last, or a game would end it."""

        def kept(path: Path, is_new: bool) -> None:
            self._kept[self._shown] = path
            then()
            if is_new:
                self.host.tell(tr("Kept in your library as {name}.", name=path.stem))
            else:
                self.host.tell(tr("Your library has it already, as {name}.", name=path.stem))

        def failed(error: Failure) -> None:
            then()
            warning(self.host, tr("It could not be kept in your library"))(error)

        keep_once(self.host, self.loaded.document, kept, failed, len(self._data))

    def _edit(self) -> None:
        """Once it is kept, a save goes to that file."""
        host, doc = self.host, self.loaded.document
        if path := self._kept.get(self._shown):
            open_file(
                host,
                path,
                lambda one: host.edit(one.document, one.version),
                lambda _: host.edit(doc),
            )
        else:
            host.edit(doc)

    def _build_actions(self, ui: Ui, row: Stack) -> None:
        doc = self.loaded.document
        keep, edit, play = (row.right(theme.BUTTON_M) for _ in range(3))
        if use := self._beneath.use_for(doc):
            use = use._replace(do=partial(self.answer, use.do), primary=True)
            command_button(ui, row.right(theme.BUTTON_L + theme.L), use)
        elif isinstance(doc, LevelDoc | ShapeSetDoc):
            hosting = partial(self.answer, lambda: self.host.open_room(levels_in(doc)[0]))
            command_button(ui, row.right(theme.BUTTON_S), host_command(self.host, hosting))
        label = tr("Watch") if isinstance(doc, ReplayDoc) else tr("Play")
        start: Do = partial(play_document, self.host, doc)
        # It waits beneath the game only if there is still a choice to come back to.
        if not (use or self.loaded.pages > self.reading.pages_used):
            start = partial(self.answer, start)
        kept = self._shown in self._kept
        if not (kept or isinstance(doc, ReplayDoc)):
            start = partial(self._keep, start)
        button(ui, play, "play", label, start, "play", primary=not use)
        button(ui, edit, "edit", tr("Edit"), partial(self.answer, self._edit), "brush")
        label, do = (
            (trc("in the library", "Kept"), None)
            if kept
            else (trc("in the library", "Keep"), self._keep)
        )
        button(ui, keep, "keep", label, do, "save", tip=tr("Put it into your library for later"))

    def _build_pages(self, ui: Ui, row: Stack) -> None:
        pages, is_pack = self.loaded.pages, isinstance(self.loaded.document, PackDoc)
        if pages > self.reading.pages_used:
            if is_pack:
                shown = tr("From page {page}", page=self.page)
            else:
                shown = tr("Page {page} of {pages}", page=self.page, pages=pages)
            box = row.left(min(_PAGE_FIELD, row.rest.w))
            number_field(
                ui, box, "page", tr("Page"), self.page, self._turn_to, 1, pages, shown=shown
            )

    def build_offer(self, ui: Ui) -> None:
        title, height = self.origin.titled(tr("Open this?")), _PLAIN_HEIGHT + self._room
        column = Stack(dialog(ui, title, _WIDTH, height), theme.M)
        row = Stack(column.bottom(theme.BUTTON), theme.S)
        if self.reading.format:
            band = column.bottom(self._room - theme.M)
            build_reading(ui, band, self.reading, self._settle)
        if self.loaded.warnings:
            self._build_warning(ui, column.bottom(theme.lines(2)))
        doc = self.loaded.document
        rating = self.host.ratings.of(doc) if isinstance(doc, LevelDoc) else None
        draw_about(ui.p, doc, column.rest, difficulty.on_its_scale(rating) if rating else "")
        self._build_actions(ui, row)
        self._build_pages(ui, row)
        self.build_skipping(ui, row)


def _as_meant(given: ImportSource) -> ImportSource:
    """Pasted text may be a file's path."""
    if isinstance(given, str) and len(given) <= _LONGEST_PATH:
        text = given.strip()
        path = unquote(text[7:]) if given.startswith("file://") else text.strip('"')
        given = Path(path) if os.path.isfile(path) or _PATH.fullmatch(path) else given  # noqa: PTH113
    return given.absolute() if isinstance(given, Path) else given


def _is_music(given: ImportSource) -> bool:
    return isinstance(given, Path) and given.suffix.lower() in MUSIC_SUFFIXES


def _offer_music(host: Host, path: Path) -> None:
    text = tr("{file} can be copied into your library and played as music.", file=path.name)
    add = Answer("add", tr("Add"), partial(add_music, host, path))
    host.push(Question(host, tr("Add this music?"), text, add, CANCEL))


def _mend_for(host: Host, refusal: BadInputError) -> Answer | None:
    if not isinstance(refusal, MendableError):
        return None
    work = partial(with_merged_colors, refusal)

    def mend() -> None:
        await_task(
            host, tr("Mending"), in_worker(work), lambda one: host.push(ImportPreview(host, one))
        )

    return Answer("mend", MERGE, mend)


def _present(host: Host, one: Arrival | Path, origin: Origin) -> None:
    if isinstance(one, Path):
        _offer_music(host, one)
    elif isinstance(one, BadInputError):
        one.source = origin._replace(file=one.source).titled("")
        refuse(host, one, _mend_for(host, one))
    elif isinstance(one, Challenge):
        host.push(ChallengeOffer(host, one, origin))
    else:
        host.push(ImportPreview(host, one, origin))


def offer(host: Host, *givens: ImportSource) -> None:
    """The first ends up on top. They take the place of an offer that the user has seen."""
    top, meant = host.screens[-1], [*map(_as_meant, givens)]
    if isinstance(top, ProblemList) and top.source == CLIPBOARD:  # Of an earlier try.
        top.close()

    def show(found: list[list[Arrival]]) -> None:
        held, top = iter(found), host.screens[-1]
        shown: list[tuple[Arrival | Path, str]] = []
        for given in meant:
            if isinstance(given, Path) and _is_music(given):
                shown.append((given, given.name))
            else:
                shown += [
                    (one, given.name if isinstance(given, Path) else "") for one in next(held)
                ]
        opens = any(isinstance(one, ImportedDocument | Challenge) for one, _ in shown)
        if opens and isinstance(top, OfferDialog) and top.was_seen:
            top.close()
        for number, (one, file) in reversed([*enumerate(shown, 1)]):
            _present(host, one, Origin(file, number, len(shown)))

    documents = [given for given in meant if not _is_music(given)]
    if meant[1:]:
        title = trn("Checking {count} file", "Checking {count} files", len(meant))
    elif isinstance(meant[0], Path):
        title = tr("Checking {file}", file=meant[0].name)
    else:
        title = tr("Checking what you pasted")
    await_task(host, title, in_worker(partial(in_window_language(arrivals), documents)), show)
