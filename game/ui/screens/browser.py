"""Choosing a file inside the window: the system's dialogs can freeze it."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.library.files import explain, safe_stem
from game.render import theme
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.fields import text_field
from game.ui.lists import Items
from game.ui.screens.dialogs import Dialog, Question
from game.ui.ui import Ui
from game.ui.widgets import button, dialog, empty_state


class Browser(Dialog):
    """Opens a file, or, given `save_as`, asks where to save one."""

    focus = "Files"

    def __init__(
        self,
        app: App,
        title: str,
        folder: Path,
        done: Callable[[Path], object],
        suffixes: tuple[str, ...] = (".json",),
        save_as: str | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self._done, self._suffixes = title, done, suffixes
        self.saving = save_as is not None
        self.name = safe_stem(save_as) if save_as is not None else ""
        self.folder = folder
        self.entries: list[tuple[bool, str]] = []
        self.selected = 0
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self.enter(folder)

    def enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = [(not os.path.isdir(e), e.name) for e in found if e.name[0] != "."]  # noqa: PTH112
        except (OSError, ValueError) as error:
            cause = explain(error) if isinstance(error, OSError) else "it is not a path"
            self.app.warn(f"{folder} cannot be opened: {cause}.")
            return
        wanted = (e for e in entries if not e[0] or e[1].lower().endswith(self._suffixes))
        self.entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))
        self.folder, self.selected = folder, -1 if self.saving else 0

    def _typed_path(self, text: str) -> None:
        path = self.folder / os.path.expanduser(text.strip().strip('"'))  # noqa: PTH111
        if os.path.isfile(path) and not self.saving:  # noqa: PTH113
            self.answer(partial(self._done, path))
        else:
            self.enter(Path(os.path.normpath(path)))

    def _select(self, index: int) -> None:
        self.selected = index
        is_file, name = self.entries[index]
        if is_file and self.saving:
            self.name = Path(name).stem

    def _open(self, index: int) -> None:
        is_file, name = self.entries[index]
        if not is_file:
            self.enter(self.folder / name)
        elif self.saving:
            self._save_to(self.folder / name)
        else:
            self.answer(partial(self._done, self.folder / name))

    def _save(self) -> None:
        suffix = self._suffixes[0]
        self._save_to(self.folder / (safe_stem(self.name.removesuffix(suffix)) + suffix))

    def _save_to(self, path: Path) -> None:
        finish = partial(self.answer, partial(self._done, path))
        if os.path.lexists(path):
            text = f"{path.name} is already in this folder."
            self.app.push(
                Question(self.app, "Replace it?", text, {"Cancel": None, "Replace": finish})
            )
        else:
            finish()

    def build(self, ui: Ui) -> None:
        p = ui.p
        body = Stack(dialog(ui, self.title, 860, 600), theme.M)
        top, bottom = Stack(body.top(theme.CONTROL), theme.S), Stack(body.bottom(44), theme.S)
        up = partial(self.enter, self.folder.parent)
        button(ui, top.left(44), "Folder above", up, "up", shortcut="Backspace")
        text_field(ui, top.rest, "Folder", str(self.folder), self._typed_path, longest=1000)
        side = Stack(body.left(160), theme.S)
        home, root = Path.home(), self.app.library.root
        places = {
            "My shapes": root / "shapes",
            "My levels": root / "levels",
            "My packs": root / "packs",
            "Home": home,
        }
        places |= {n: home / n for n in ("Desktop", "Documents", "Downloads")}
        for label, place in p.kept(self, lambda: [i for i in places.items() if i[1].is_dir()]):
            go = partial(self.enter, place)
            button(ui, side.top(theme.CONTROL), label, go, chosen=place == self.folder)

        def draw(index: int, box: Box) -> None:
            is_file, name = self.entries[index]
            icon, color = ("file", theme.MUTED) if is_file else ("folder", theme.ACCENT)
            p.icon(icon, box.x + 22, box.cy, color, 18)
            p.text(name, box.inset(12, 0).cut_left(32)[1], size=theme.SMALL + 1)

        count = len(self.entries)
        Items("Files", count, self.selected, self._select, draw, 36, open=self._open).build(
            ui, body.rest
        )
        if not count:
            advice = "Name your file below." if self.saving else "Try another folder."
            empty_state(p, body.rest, f"Nothing here yet. {advice}")
        cancel, confirm = bottom.right(120), bottom.right(120)
        if self.saving:
            keep = partial(setattr, self, "name")
            text_field(
                ui, bottom.rest, "File name", self.name, keep, submit=self._save, start_typing=True
            )
            button(ui, confirm, "Save", self._save, primary=True)
        else:
            do = partial(self._open, self.selected) if count else None
            button(ui, confirm, "Open", do, primary=True)
        button(ui, cancel, "Cancel", self.close)
