"""The base of both editors: opening, saving, the crash backup and the bar of commands."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from editor.model.history import History
from editor.model.pack.chapters import with_level
from editor.model.recovery import Backup, Work
from editor.screens.parts.bar_actions import BarActions, room_for, undo_commands
from editor.screens.parts.file_menu import FileMenu
from editor.screens.parts.folds import keys_only
from editor.screens.parts.new_document import NewDocument
from game.formats.documents import write_json
from game.formats.model.fields import composed
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Problem, quoted
from game.formats.sources import suffixes
from game.formats.stock_words import StockWords
from game.jobs.task import in_worker
from game.jobs.window_language import in_window_language
from game.language import sentences, shown, tr, with_label
from game.render import theme
from game.storage.comments import CommentedCopy
from game.storage.files import explain, safe_stem, unused_path
from game.storage.folder import Opened, document_bytes
from game.storage.versioned import FileVersion, write_elsewhere
from game.text.problem_sentences import as_sentence
from game.ui.screens.browse.import_preview import offer
from game.ui.screens.dialogs.file_browser import Browser, SaveAs
from game.ui.screens.dialogs.open_file import open_file
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import CANCEL, Answer, ProblemList, Question
from game.ui.screens.dialogs.save_file import save_file
from game.ui.screens.dialogs.share import Share
from game.ui.screens.hosting import host_command
from game.ui.screens.play.overlay import TEST_KEY
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.services.imports import opened_unless_doubtful
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.fields import NumberEdit, text_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

_BACKUP_EVERY = 0.5
_FIRST_NAMES: dict[type, str] = {ShapeSetDoc: tr("My shapes"), LevelDoc: tr("My level")}


def first_name(doc: Document) -> str:
    if isinstance(doc, PackDoc):
        return shown(tr("My campaign") if doc.chapters else tr("My pack"))
    return shown(_FIRST_NAMES[type(doc)])


class _LeavingQuestion(Question):
    def __init__(self, host: Host, about_file: str, saves: Sequence[Answer], leave: Do) -> None:
        text = sentences(about_file, tr("If you leave without saving, your changes are lost."))
        discard = Answer("discard", tr("Discard"), leave)
        super().__init__(host, tr("Save your work?"), text, *saves, discard, CANCEL)


class DocumentScreen(Screen):
    unnamed = tr("Untitled")

    def __init__(
        self, host: Host, history: History[Any, Any], origin: FileVersion | None, stock: StockWords
    ) -> None:
        super().__init__(host)
        self.history, self.stock_words = history, stock
        self._origin, self._kind_in_file = origin, type(history.state)
        self.backup = Backup(host.library.root / "recovery")
        self._backed_up: Work | None = None
        self._backup_at = 0.0
        self._writing: Future[None] | None = None
        self._warned = False
        self._typed: tuple[object, Work | None] = None, None
        self.saved_title: str = history.state.name
        """As it was opened or last saved."""

    @property
    def origin(self) -> FileVersion | None:
        """The file as it was last read or written. A set that has grown into a level has none,
        so that it does not replace the set."""
        return self._origin if type(self.history.state) is self._kind_in_file else None

    def document(self) -> Document:
        """What is saved. Raises `BadInputError` if the draft is not fit for that."""
        raise NotImplementedError

    def rename(self, name: str) -> None:
        raise NotImplementedError

    def written(self) -> str:
        """The document is in its file. Gives any remark for the designer."""
        return ""

    def unsaved_work(self) -> Work | None:
        work = Work(self.history.state, self.origin, saved_title=self.saved_title)
        return work if self.history.unsaved else None

    def trial(self) -> AbstractContextManager[None]:
        return self.history.trial()

    def _work_at_stake(self) -> Work | None:
        """The unsaved work, with any text that is being typed, as if Enter had been pressed."""
        ui, top = self.host.ui, self.host.screens[-1]
        typing = ui.typing
        is_text = typing and typing.text != typing.original and type(typing) is not NumberEdit
        if not (typing and is_text and isinstance(top, DocumentScreen)):
            return self.unsaved_work()
        if self._typed[0] != (moment := (typing, typing.text, id(top.history.state))):
            notices = ui.notices
            with top.trial():
                typing.commit(typing.text)
                self._typed = moment, self.unsaved_work()
            ui.notices = notices
        return self._typed[1]

    def checked(self, refusal: str) -> Document | None:
        """The document, or None after showing why there is none, under the title `refusal`."""
        try:
            return self.document()
        except BadInputError as error:
            self.show_errors(refusal, error.problems)
            return None

    def show_errors(self, title: str, problems: list[Problem]) -> None:
        self.host.push(ProblemList(self.host, title, [*map(as_sentence, problems)]))

    def save(self, then: Do | None = None, ask: bool = False) -> None:
        doc = self.checked(tr("This cannot be saved yet"))
        if not doc:
            return
        origin = self.origin
        if origin and not ask:
            if self._is_retitled(origin):
                text, saves = self._ways_to_save(origin, then)
                self.host.push(Question(self.host, tr("Keep both?"), text, *saves, CANCEL))
            else:
                self._save_to(then, origin)
            return
        folder = origin.path.parent if origin else self.host.library.folder_for(type(doc))
        if doc.name and not ask:
            self._save_to(then, FileVersion(unused_path(folder, doc.name)), doc.name)
            return
        name = doc.name or first_name(doc)
        self.host.push(SaveAs(self.host, tr("Save as"), folder, partial(self._save_to, then), name))

    def _is_retitled(self, origin: FileVersion) -> bool:
        """Then it may be another design by now, which should not replace the first unasked."""
        title, old = shown(self.history.state.name), shown(self.saved_title)
        return bool(old) and title not in ("", old) and safe_stem(title) != origin.path.stem

    def _ways_to_save(self, origin: FileVersion, then: Do | None) -> tuple[str, list[Answer]]:
        """With what they do to the file."""
        name = origin.path.name
        if not self._is_retitled(origin):
            text = tr("Saving replaces {file}.", file=name)
            if self._is_in_library(origin.path):
                text = tr("Saving replaces the version in your library.")
            return text, [Answer("save", tr("Save"), partial(self.save, then))]

        def replace() -> None:
            if self.checked(tr("This cannot be saved yet")):
                self._save_to(then, origin)

        text = tr(
            "This came from {file}, and its title is now {title}. "
            "Keep both as separate files, or replace {file}.",
            file=name,
            title=quoted(self.history.state.name),
        )
        both = Answer("keep-both", tr("Keep both"), partial(self.save, then, ask=True))
        return text, [both, Answer("replace", tr("Replace"), replace)]

    def _save_to(self, then: Do | None, target: FileVersion, title: str = "") -> None:
        title, state = title or self.title_for(target.path), self.history.state
        doc = self.document().changed(name=title)
        if title != state.name:
            doc = doc.changed(
                description=self.stock_words.kept_true(state.changed(name=title)).description
            )
        content = partial(document_bytes, doc, keeps_paths=True)
        commented = CommentedCopy(self.host.library.root, target.path)

        def done(version: FileVersion) -> None:
            if self.history.state is not state:  # The prover has stored a solution meanwhile.
                self._save_to(then, version, title)
                return
            old = self.history.state.name
            remark = (
                tr("Its title is now {title}.", title=quoted(title))
                if old not in ("", title)
                else ""
            )
            if title != old:
                self.rename(title)
            self._origin, self._kind_in_file = version, type(self.history.state)
            self.saved_title = title
            self.host.library.note_recent(version.path)
            news = self._where_saved(version.path), remark, commented.news, self.written()
            self.saved(sentences(*news), then)

        save_file(
            self.host,
            target,
            partial(commented.before, content),
            done,
            partial(self.save, then, ask=True),
        )

    def _is_in_library(self, path: Path) -> bool:
        return path.parent == self.host.library.folder_for(type(self.history.state))

    def _where_saved(self, path: Path) -> str:
        if self._is_in_library(path):
            return tr("{name} is saved in your library.", name=quoted(self.history.state.name))
        return tr("Saved as {name}.", name=path.name)

    def title_for(self, path: Path) -> str:
        """A file with another name gives the title, unless a new one has just been typed."""
        title, origin = str(self.history.state.name), self.origin
        own_stems = safe_stem(title), safe_stem(shown(title)), origin and origin.path.stem
        if title and (path.stem in own_stems or shown(title) != shown(self.saved_title)):
            return title
        return composed(path.stem).strip()

    def saved(self, news: str, then: Do | None) -> None:
        self.history.mark_saved()
        self._back_up()
        self.host.tell(news)
        if then:
            then()

    def before_leaving(self, leave: Do) -> None:
        if not self.history.unsaved:
            leave()
        elif not isinstance(self.host.screens[-1], _LeavingQuestion):
            text, saves = "", [Answer("save", tr("Save"), partial(self.save, leave))]
            if origin := self.origin:
                text, saves = self._ways_to_save(origin, leave)
            self.host.push(_LeavingQuestion(self.host, text, saves, leave))

    def back(self) -> None:
        self.before_leaving(self.close)

    def keep_up(self) -> None:
        if self._writing and self._writing.done():
            error, self._writing = self._writing.exception(), None
            if isinstance(error, OSError) and not self._warned:
                self._warned = True
                self.host.warn(
                    tr("No copy can be kept against a crash: {cause}.", cause=explain(error))
                )
        if not self._writing and self.host.ui.time >= self._backup_at:
            self._back_up()

    def _back_up(self) -> None:
        work = self._work_at_stake()
        if not (work.is_same_as(self._backed_up) if work else self._backed_up is None):
            self._backed_up, self._backup_at = work, self.host.ui.time + _BACKUP_EVERY
            self._writing = self.backup.keep(work) if work else self.backup.forget()

    def rescue(self) -> Path | None:
        if not (work := self._work_at_stake()):
            return None
        if not self.backup.keep(work).exception():
            return self.backup.file
        doc = work.draft
        with suppress(BadInputError):
            doc = self.document()
        if work.level and isinstance(doc, PackDoc):
            doc = with_level(doc, work.level_index, work.level)
        return write_elsewhere(write_json(doc), ".json")

    def removed(self) -> None:
        self.backup.forget()
        self.backup.release()
        self._typed = None, None

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def _browse(self) -> None:
        def show(path: Path, opened: Opened | None) -> None:
            if not opened:
                offer(self.host, path)
                return
            self._open(opened)
            if opened.warnings:
                self.host.warn(with_label(path.name, as_sentence(opened.warnings[0]).cause))

        def read(path: Path) -> None:
            task = in_worker(partial(in_window_language(opened_unless_doubtful), path.absolute()))
            await_task(self.host, tr("Reading {file}", file=path.name), task, partial(show, path))

        library = self.host.library
        folder, recent = library.folder_for(type(self.history.state)), library.recent_files()
        browser = Browser(self.host, tr("Open"), folder, read, suffixes(), recent)
        own = self.origin and self.origin.path.absolute()
        if others := [index for index, path in enumerate(recent) if path != own]:
            browser.show_recent()
            browser.select(others[0])
        self.host.push(browser)

    def open_beside(self, doc: Document) -> None:
        self.host.edit(doc)
        if isinstance(editor := self.host.screens[-1], DocumentScreen):
            editor.history.mark_unsaved()

    def _switch_to(self, opened: Opened) -> None:
        self.close()
        self.host.edit(opened.document, opened.version)

    def _open(self, opened: Opened) -> None:
        if self.history.unsaved:
            # The answer to the question may be to save into this very file.
            self.before_leaving(partial(open_file, self.host, opened.version.path, self._switch_to))
        else:
            self._switch_to(opened)

    def share(self) -> None:
        if doc := self.checked(tr("This cannot be shared yet")):
            self.host.push(Share(self.host, self.to_share(doc)))

    def to_share(self, doc: Document) -> Document:
        return doc

    def own_shapes(self) -> ShapeSetDoc | None:
        """The open shapes, if New can put them into a bundled mode."""
        return None

    def start_anew(self) -> None:
        def start(doc: Document, is_own_work: bool) -> None:
            def switch() -> None:
                self.close()
                (self.open_beside if is_own_work else self.host.edit)(doc)

            # A set that is taken along whole is not lost.
            is_set = isinstance(self.history.state, ShapeSetDoc) and not self.origin
            if is_set and isinstance(doc, LevelDoc) and doc.shapes == self.own_shapes():
                switch()
            else:
                self.before_leaving(switch)

        is_a_set = isinstance(self.history.state, ShapeSetDoc)
        self.host.push(NewDocument(self.host, self.own_shapes(), start, is_a_set))

    def _open_settings(self) -> None:
        self.host.push(SettingsScreen(self.host))

    def file_commands(self) -> list[Command]:
        save_as = partial(self.save, ask=True)
        return [
            Command("new", tr("New"), self.start_anew, "file", "Ctrl+N"),
            Command("open", tr("Open"), self._browse, "folder", "Ctrl+O"),
            Command("save-as", tr("Save as"), save_as, "save-as", "Ctrl+Shift+S"),
        ]

    def build_bar(
        self,
        ui: Ui,
        box: Box,
        play: Do | None,
        is_roomy: bool = False,
        is_ready: bool = False,
        open_room: Do | None = None,
        needed: float = 0,
    ) -> Box:
        """The commands along the top. Gives the room that is left in the middle, where `needed` is
        wanted. Share takes over as the main action once the design `is_ready`."""
        history, bar = self.history, Stack(box, theme.XS)
        button(
            ui, bar.left(theme.BAR), "back", tr("Back"), self.back, "back", tip=tr("Leave (Esc)")
        )
        field = bar.left(theme.FIELD_M if is_roomy or not open_room else theme.FIELD_S)
        text_field(ui, field, "name", history.state.name, self.rename, self.unnamed)
        file, commands = bar.left(room_for(ui.p, tr("File"))), self.file_commands()
        settings = Command("settings", tr("Settings"), self._open_settings, "sliders")
        drop = partial(self.host.push, FileMenu(self.host, file, [*commands, settings]))
        button(ui, file, "file", tr("File"), drop, "down")
        keys_only(ui, commands)
        tip = tr("Keep it in your library")
        if self.origin and not self._is_in_library(self.origin.path):
            tip = tr("Save to {file}", file=self.origin.path.name)
        save = Command("save", tr("Save"), self.save, "save", "Ctrl+S", tip)
        tip = tr("Send it to a friend")
        share = Command("share", tr("Share"), self.share, "share", "Ctrl+E", tip, primary=is_ready)
        tip = tr("Play it, and come back")
        go = Command("play", tr("Try"), play, "play", TEST_KEY, tip, primary=not is_ready)
        hosting = host_command(self.host, open_room) if open_room else None
        undo, redo = undo_commands(history, self.undo, self.redo)
        actions = BarActions(undo, redo, save, share, hosting, go)
        return actions.build(ui, bar.rest, needed, is_roomy, history.unsaved)
