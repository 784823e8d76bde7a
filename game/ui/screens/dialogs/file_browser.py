"""Choosing a file inside the window: the system's dialogs can freeze it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.language import english, sentences, shown, tr, trc
from game.render import theme
from game.storage.files import explain, home_folder, is_folder, safe_stem, usual_folder
from game.storage.versioned import FileVersion
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog, Question
from game.ui.screens.dialogs.save_file import last_saved
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, empty_state, problem_line

_USUAL_FOLDERS = trc("folder", "Desktop"), trc("folder", "Documents"), trc("folder", "Downloads")


class _Entry(NamedTuple):
    is_file: bool
    name: str


def _places(library: Path) -> list[tuple[str, str, Path]]:
    """The id, label and folder of each that is there."""
    places = [
        ("shapes", tr("My shapes"), library / "shapes"),
        ("levels", tr("My levels"), library / "levels"),
        ("packs", tr("Packs, campaigns"), library / "packs"),
        ("home", trc("folder", "Home"), Path.home()),
        *((name.lower(), name, usual_folder(english(name))) for name in _USUAL_FOLDERS),
    ]
    return [one for one in places if is_folder(one[2])]


class FolderDialog(Dialog):
    """The folders and files, to walk through."""

    focus = "files"
    advice = tr("Try another folder.")
    first_selected = 0
    recent: Sequence[Path] = ()
    is_on_recent = False
    """Then the entries are whole paths."""

    def __init__(self, host: Host, title: str, folder: Path, suffixes: tuple[str, ...]) -> None:
        super().__init__(host)
        self.title, self._suffixes, self.folder = title, suffixes, folder
        self.entries: list[_Entry] = []
        self.selected = self.first_selected
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self.trouble = ""
        if not self.enter(folder):
            trouble = sentences(self.trouble, tr("Here is another folder."))
            self.enter(home_folder("Documents"))  # not shown
            self.trouble = trouble

    def enter(self, folder: Path) -> bool:
        try:
            with os.scandir(folder) as found:
                entries = [_Entry(not os.path.isdir(e), e.name) for e in found if e.name[0] != "."]  # noqa: PTH112
        except (OSError, ValueError) as error:
            cause = explain(error) if isinstance(error, OSError) else tr("it is not a path")
            self.trouble = tr("{file} cannot be opened: {cause}.", file=str(folder), cause=cause)
            return False
        wanted = (e for e in entries if not e.is_file or e.name.lower().endswith(self._suffixes))
        self.entries = sorted(wanted, key=lambda entry: (entry.is_file, entry.name.casefold()))
        self.folder, self.selected, self.trouble = folder, self.first_selected, ""
        self.is_on_recent = False
        return True

    def path_of(self, typed: str) -> Path:
        path = self.folder / os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111
        return Path(os.path.normpath(path))

    def typed_path(self, text: str) -> None:
        self.enter(self.path_of(text))

    def select(self, index: int) -> None:
        self.selected = index

    def open_entry(self, index: int) -> None:
        is_file, name = self.entries[index]
        if is_file:
            self.choose(self.folder / name)
        else:
            self.enter(self.folder / name)

    def choose(self, file: Path) -> None:
        raise NotImplementedError

    def build_choice(self, ui: Ui, confirm: Box, rest: Box) -> None:
        raise NotImplementedError

    def show_recent(self) -> None:
        self.entries = [_Entry(True, str(path)) for path in self.recent]
        self.selected, self.trouble, self.is_on_recent = 0, "", True

    def _build_places(self, ui: Ui, side: Stack) -> None:
        if self.recent:
            slot, chosen = side.top(theme.CONTROL), self.is_on_recent
            button(
                ui, slot, "place:recent", trc("files", "Recent"), self.show_recent, chosen=chosen
            )
        for id, label, place in ui.p.kept(self, lambda: _places(self.host.library.root)):
            go, chosen = partial(self.enter, place), place == self.folder and not self.is_on_recent
            button(ui, side.top(theme.CONTROL), f"place:{id}", label, go, chosen=chosen)

    def draw_sign(self, p: Painter, index: int, box: Box) -> None:
        is_file = self.entries[index].is_file
        icon, color = ("file", theme.MUTED) if is_file else ("folder", theme.ACCENT)
        p.icon(icon, box.cx, box.cy, color, theme.ICON)

    def items(self, p: Painter) -> ItemList:
        def draw(index: int, box: Box) -> None:
            path = self.folder / self.entries[index].name
            sign, line = box.cut_right(theme.ROOMY)[1].cut_left(theme.BUTTON)
            self.draw_sign(p, index, sign)
            if self.is_on_recent:
                place, line = line.cut_right(theme.FIELD_L, theme.S)
                folder = tr("in {folder}", folder=path.parent.name or str(path.parent))
                p.text(folder, place, theme.MUTED, theme.FINE, RIGHT)
            p.text(path.name, line, size=theme.LABEL)

        count, opened = len(self.entries), self.open_entry
        return ItemList(
            "files", count, self.selected, self.select, draw, theme.CONTROL, open=opened
        )

    def build(self, ui: Ui) -> None:
        p = ui.p
        body = Stack(dialog(ui, self.title, theme.DIALOG_L, 600), theme.M)
        top = Stack(body.top(theme.CONTROL), theme.S)
        bottom = Stack(body.bottom(theme.BUTTON), theme.S)
        up = partial(self.enter, self.folder.parent)
        button(
            ui,
            top.left(theme.BUTTON),
            "folder-above",
            tr("Folder above"),
            up,
            "up",
            shortcut="Backspace",
        )
        path, hint = "" if self.is_on_recent else str(self.folder), tr("Recent files")
        text_field(ui, top.rest, "folder", path, self.typed_path, hint, longest=1000)
        if self.trouble:
            problem_line(p, body.bottom(theme.lines(2)), self.trouble, False)
        self._build_places(ui, Stack(body.left(160), theme.XS))
        self.items(p).build(ui, body.rest)
        if not self.entries:
            empty_state(p, body.rest, sentences(tr("Nothing here yet."), self.advice))
        cancel, confirm = bottom.right(theme.BUTTON_S), bottom.right(theme.BUTTON_S)
        self.build_choice(ui, confirm, bottom.rest)
        button(ui, cancel, "cancel", tr("Cancel"), self.close)


class Browser(FolderDialog):
    """Asks for a file to open."""

    def __init__(
        self,
        host: Host,
        title: str,
        folder: Path,
        done: Callable[[Path], object],
        suffixes: tuple[str, ...] = (".json",),
        recent: Sequence[Path] = (),
    ) -> None:
        super().__init__(host, title, folder, suffixes)
        self._done, self.recent = done, recent

    def typed_path(self, text: str) -> None:
        if os.path.isfile(path := self.path_of(text)):  # noqa: PTH113
            self.choose(path)
        else:
            self.enter(path)

    def choose(self, file: Path) -> None:
        self.answer(partial(self._done, file))

    def build_choice(self, ui: Ui, confirm: Box, rest: Box) -> None:
        do = partial(self.open_entry, self.selected) if self.entries else None
        button(ui, confirm, "open", tr("Open"), do, primary=True)


class SaveAs(FolderDialog):
    """Asks where to save. It gives the version that the user has agreed to replace, if any."""

    advice = tr("Name your file below.")
    first_selected = -1

    def __init__(
        self,
        host: Host,
        title: str,
        folder: Path,
        done: Callable[[FileVersion], object],
        name: str,
        suffix: str = ".json",
    ) -> None:
        super().__init__(host, title, folder, (suffix,))
        self._done, self._suffix = done, suffix
        self.name = safe_stem(shown(name or tr("Untitled")))

    def select(self, index: int) -> None:
        super().select(index)
        is_file, name = self.entries[index]
        if is_file:
            self.name = name.removesuffix(self._suffix)

    def _save(self) -> None:
        """The name is taken as it is typed, and may be a whole path."""
        typed = self.name.strip().strip('"') or shown(tr("Untitled"))
        path = self.path_of(typed)
        if typed == "~" or os.path.basename(typed) in ("", ".", ".."):  # noqa: PTH119
            self.name = "" if self.enter(path) else self.name
        else:
            has_suffix = path.name.lower().endswith(self._suffix)
            self.choose(path if has_suffix else path.with_name(path.name + self._suffix))

    def choose(self, file: Path) -> None:
        try:
            version = FileVersion.now(file)
        except OSError as error:
            cause = explain(error)
            self.trouble = tr("{file} cannot be saved to: {cause}.", file=file.name, cause=cause)
            return
        finish = partial(self.answer, partial(self._done, version))
        if version.digest:
            text = sentences(tr("{file} is already there.", file=file.name), last_saved(file))
            replace = Answer("replace", tr("Replace"), finish)
            self.host.push(Question(self.host, tr("Replace it?"), text, CANCEL, replace))
        else:
            finish()

    def build_choice(self, ui: Ui, confirm: Box, rest: Box) -> None:
        keep, save = partial(setattr, self, "name"), self._save
        text_field(
            ui, rest, "file-name", self.name, keep, submit=save, longest=1000, start_typing=True
        )
        button(ui, confirm, "save", tr("Save"), save, primary=True)
