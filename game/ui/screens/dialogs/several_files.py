"""Choosing several files at once."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.language import tr, trc
from game.render import theme
from game.systems.keys import Key
from game.ui.screens.dialogs.file_browser import FolderDialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button


class SeveralFiles(FolderDialog):
    """They come in the order in which they were ticked, from any folders."""

    drawing_keys = (("Space", tr("Tick a file")),)  # not shown

    def __init__(
        self,
        host: Host,
        title: str,
        folder: Path,
        done: Callable[[list[Path]], object],
        suffixes: tuple[str, ...],
    ) -> None:
        super().__init__(host, title, folder, suffixes)
        self._done, self.recent = done, host.library.recent_files()
        self._ticked: list[Path] = []

    def _file_at(self, index: int) -> Path | None:
        is_file, name = self.entries[index] if self.entries else (False, "")
        return self.folder / name if is_file else None

    def _tick(self, index: int) -> None:
        if (file := self._file_at(index)) in self._ticked:
            self._ticked.remove(file)
        elif file:
            self._ticked.append(file)

    def _tick_all(self) -> None:
        """Unticks the folder's files if they are all ticked already."""
        here = dict.fromkeys(filter(None, map(self._file_at, range(len(self.entries)))))
        if here.keys() <= set(self._ticked):
            self._ticked = [file for file in self._ticked if file not in here]
        else:
            self._ticked = list(dict.fromkeys(self._ticked) | here)

    def key_down(self, key: Key) -> bool:
        if ticks := key.chord == "Space" and self.focus == "files":
            self._tick(self.selected)
        return ticks

    def typed_path(self, text: str) -> None:
        if os.path.isfile(path := self.path_of(text)):  # noqa: PTH113
            self._finish([*dict.fromkeys([*self._ticked, path])])
        else:
            self.enter(path)

    def choose(self, file: Path) -> None:
        self._finish(self._ticked or [file])

    def _finish(self, files: list[Path]) -> None:
        self.answer(partial(self._done, files))

    def draw_sign(self, p: Painter, index: int, box: Box) -> None:
        file, square = self._file_at(index), box.centred(theme.TEXT_LINE, theme.TEXT_LINE)
        if not file:
            super().draw_sign(p, index, box)
        elif file in self._ticked:
            p.rect(square, theme.ACCENT, theme.SMALL_RADIUS)
            number = str(self._ticked.index(file) + 1)
            p.text(number, square, theme.GROUND, theme.TINY, CENTRE, bold=True)
        else:
            p.rect(square, theme.FAINT, theme.SMALL_RADIUS, theme.OUTLINE)

    def items(self, p: Painter) -> ItemList:
        items = super().items(p)
        items.clicked = self._tick
        return items

    def build_choice(self, ui: Ui, confirm: Box, rest: Box) -> None:
        place, note = rest.cut_left(160, theme.M)
        button(ui, place, "tick-all", tr("Tick all"), self._tick_all, "tick", shortcut="Ctrl+A")
        ui.p.text(tr("A click or Space ticks a file."), note, theme.MUTED, theme.SMALL)
        label = tr("Add") if self._file_at(self.selected) or not self.entries else tr("Open")
        do = partial(self.open_entry, self.selected) if self.entries else None
        if self._ticked:
            label = trc("ticked files", "Add {count}", count=len(self._ticked))
            do = partial(self._finish, self._ticked)
        button(ui, confirm, "open", label, do, primary=True)
