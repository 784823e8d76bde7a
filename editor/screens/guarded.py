"""A screen that holds work: it keeps a backup, and asks before anything is lost."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from editor.model.drafts import new_draft
from editor.model.history import History
from editor.model.recovery import Backup
from game.formats.documents import Document, write_json
from game.formats.level_doc import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.formats.shape_set import ShapeSetDoc
from game.formats.sources import SUFFIXES, read_file
from game.library.files import explain, write_elsewhere
from game.render import theme
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.controls import Do
from game.ui.fields import text_field
from game.ui.screen import Screen
from game.ui.screens.browser import Browser
from game.ui.screens.dialogs import ProblemList, Question, refuse
from game.ui.screens.playing import TEST_KEY
from game.ui.screens.share import Share
from game.ui.ui import Ui
from game.ui.widgets import button

_BACKUP_EVERY = 0.5
_FIRST_NAMES: dict[type, str] = {ShapeSetDoc: "My shapes", LevelDoc: "My level"}


def _stamp(path: Path | None) -> tuple[int, int, int] | None:
    """Changes whenever the file is written."""
    with suppress(OSError):
        if path:
            facts = path.stat()
            return facts.st_mtime_ns, facts.st_size, facts.st_ino
    return None


class Guarded(Screen):
    def __init__(self, app: App, history: History[Any, Any], path: Path | None) -> None:
        super().__init__(app)
        self.history, self.path = history, path
        self._kind_in_file = type(history.state)
        self._file_as_seen = _stamp(path)
        self.backup = Backup(app.library.root / "recovery")
        self._backed_up: Document | None = None
        self._backup_at = 0.0
        self._writing: Future[None] | None = None
        self._warned = False

    def document(self) -> Document:
        """What is saved. Raises `BadInputError` if the draft is not fit for that."""
        raise NotImplementedError

    def write(self, path: Path) -> str:
        """Save, and give any remark for the designer."""
        raise NotImplementedError

    def checked(self, purpose: str) -> Document | None:
        """The document, or None after showing why there is none."""
        try:
            return self.document()
        except BadInputError as error:
            self.app.push(ProblemList(self.app, f"This cannot be {purpose} yet", error.problems))
            return None

    def save(self, then: Do | None = None, ask: bool = False) -> None:
        doc = self.checked("saved")
        if not doc:
            return
        # A set that has grown into a level must not replace the set's own file.
        in_place = self.path if type(doc) is self._kind_in_file else None
        if in_place and not ask:
            self._save_over(then, in_place)
            return
        folder = in_place.parent if in_place else self.app.library.folder_for(type(doc))
        done = partial(self._save_to, then)
        self.app.push(
            Browser(
                self.app,
                "Save as",
                folder,
                done,
                save_as=doc.name or _FIRST_NAMES.get(type(doc), "My pack"),
            )
        )

    def _save_over(self, then: Do | None, path: Path) -> None:
        if _stamp(path) in (self._file_as_seen, None):
            self._save_to(then, path)
            return
        text = f"{path.name} has changed since you opened it, perhaps in another window."
        answers: dict[str, Do | None] = {
            "Save elsewhere": partial(self.save, then, ask=True),
            "Replace": partial(self._save_to, then, path),
            "Cancel": None,
        }
        self.app.push(Question(self.app, "Replace the newer file?", text, answers))

    def _save_to(self, then: Do | None, path: Path) -> None:
        try:
            remark = self.write(path)
        except (OSError, BadInputError) as error:
            cause = explain(error)
            text = f"{path} could not be written: {cause}. Your work is still here."
            elsewhere = partial(self.save, then, ask=True)
            self.app.push(
                Question(self.app, "Not saved", text, {"Save elsewhere": elsewhere, "Cancel": None})
            )
            return
        self.path, self._kind_in_file = path, type(self.history.state)
        self._file_as_seen = _stamp(path)
        self.saved(f"Saved as {path.name}. {remark}".strip(), then)

    def saved(self, news: str, then: Do | None) -> None:
        self.history.mark_saved()
        self._back_up()
        self.app.tell(news)
        if then:
            then()

    def before_leaving(self, leave: Do) -> None:
        if not self.history.unsaved:
            leave()
        elif not isinstance(self.app.top, Question) or "Discard" not in self.app.top.answers:
            answers: dict[str, Do | None] = {
                "Save": partial(self.save, leave),
                "Discard": leave,
                "Cancel": None,
            }
            text = "If you leave without saving, your changes are lost."
            self.app.push(Question(self.app, "Save your work?", text, answers))

    def back(self) -> None:
        self.before_leaving(self.close)

    def keep_up(self) -> None:
        if self._writing and self._writing.done():
            error, self._writing = self._writing.exception(), None
            if isinstance(error, OSError) and not self._warned:
                self._warned = True
                self.app.warn(f"No copy can be kept against a crash: {explain(error)}.")
        if not self._writing and self.app.ui.time >= self._backup_at:
            self._back_up()

    def _back_up(self) -> None:
        wanted = self.history.state if self.history.unsaved else None
        if wanted is not self._backed_up:
            self._backed_up, self._backup_at = wanted, self.app.ui.time + _BACKUP_EVERY
            self._writing = self.backup.keep(wanted, self.path) if wanted else self.backup.forget()

    def rescue(self) -> Path | None:
        if not self.history.unsaved:
            return None
        failed = self.backup.keep(self.history.state, self.path).exception()
        if not failed:
            return self.backup.file
        try:
            doc = self.document()
        except BadInputError:
            doc = self.history.state
        return write_elsewhere(write_json(doc), ".json")

    def removed(self) -> None:
        self.backup.forget()
        self.backup.release()

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def browse(
        self, title: str, kind: type[Document], use: Callable[[Document, Path], object]
    ) -> None:
        def read(path: Path) -> None:
            try:
                doc, warnings, _ = read_file(path)
            except BadInputError as error:
                refuse(self.app, error)
                return
            use(doc, path)
            if warnings:
                self.app.warn(f"{path.name}: {warnings[0]}")

        self.app.push(Browser(self.app, title, self.app.library.folder_for(kind), read, SUFFIXES))

    def switch_to(self, doc: Document, path: Path | None = None) -> None:
        def switch() -> None:
            self.close()
            self.app.edit(doc, path)

        self.before_leaving(switch)

    def share(self) -> None:
        if doc := self.checked("shared"):
            self.app.push(Share(self.app, doc))

    def _new(self) -> None:
        starts: dict[str, Document] = {
            "Shape set": new_draft(),
            "Level": LevelDoc(),
            "Pack": PackDoc(levels=()),
        }
        answers: dict[str, Do | None] = {
            label: partial(self.switch_to, doc) for label, doc in starts.items()
        }
        text = "A set holds shapes. A level adds a board, rules and a goal. A pack holds levels."
        self.app.push(Question(self.app, "Start something new", text, answers))

    def build_bar(self, ui: Ui, box: Box, rename: Callable[[str], object], play: Do | None) -> Box:
        """The commands along the top. Gives the room that is left in the middle."""
        history, bar = self.history, Stack(box, theme.XS)
        button(ui, bar.left(40), "Back", self.back, "back", tip="Leave (Esc)")
        text_field(ui, bar.left(226), "Name", history.state.name, rename, "Untitled")
        go, share, _, save_as, save, browse, new, _, redo, undo = map(
            bar.right, (104, 40, 4, 40, 40, 40, 40, 4, 40, 40)
        )
        button(
            ui,
            undo,
            "Undo",
            self.undo if history.undo_label else None,
            "undo",
            shortcut="Ctrl+Z",
            tip=f"Undo {history.undo_label.lower()}",
        )
        button(
            ui,
            redo,
            "Redo",
            self.redo if history.redo_label else None,
            "redo",
            shortcut="Ctrl+Y",
            tip=f"Redo {history.redo_label.lower()}",
        )
        ui.shortcuts["Ctrl+Shift+Z"] = ui.shortcuts["Ctrl+Y"]
        button(ui, new, "New", self._new, "file", shortcut="Ctrl+N")
        button(
            ui,
            browse,
            "Open",
            partial(self.browse, "Open", type(history.state), self.switch_to),
            "folder",
            shortcut="Ctrl+O",
        )
        button(ui, save, "Save", self.save, "save", shortcut="Ctrl+S", chosen=history.unsaved)
        button(
            ui, save_as, "Save as", partial(self.save, ask=True), "save-as", shortcut="Ctrl+Shift+S"
        )
        button(
            ui,
            share,
            "Share",
            self.share,
            "share",
            shortcut="Ctrl+E",
            tip="Copy its code, or export it",
        )
        button(
            ui,
            go,
            "Play",
            play,
            "play",
            shortcut=TEST_KEY,
            primary=True,
            tip="Play it, and come back",
        )
        return bar.rest
