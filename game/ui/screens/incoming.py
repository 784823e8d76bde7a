"""Something pasted or dropped: a look at it before anything happens."""

import os
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from game.formats.checks.mending import first_slip
from game.formats.checks.slips import Slip
from game.formats.documents import Loaded, read_data, to_data
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.formats.sources import file_bytes, naming, read_bytes
from game.library.files import explain
from game.library.music import MUSIC_SUFFIXES
from game.render import theme
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.fields import number_field
from game.ui.pictures import draw_about
from game.ui.screens.dialogs import Dialog, Question, refuse
from game.ui.screens.starting import play_document
from game.ui.ui import Ui
from game.ui.widgets import button, dialog, problem_line


class Incoming(Dialog):
    focus = "Play"

    def __init__(self, app: App, data: bytes, loaded: Loaded) -> None:
        super().__init__(app)
        self._data, self.page = data, 1
        self._show(loaded)
        self._kept: set[int] = set()

    def _show(self, loaded: Loaded) -> None:
        self.loaded, self._slip = loaded, first_slip(loaded.document, loaded.warnings)

    def _turn_to(self, page: int) -> None:
        self.page = page
        self._show(read_bytes(self._data, page))

    def _mend(self, slip: Slip[Any]) -> None:
        try:
            self._show(read_data(to_data(slip.mend(self.loaded.document))))
        except BadInputError as error:
            self.app.warn(f"That did not work: {explain(error)}.")
        self._kept.clear()
        self.focus = "Play"

    def _build_warning(self, ui: Ui, box: Box) -> None:
        warnings, slip = self.loaded.warnings, self._slip
        if slip:
            place, box = box.cut_right(180, theme.S)
            button(ui, place, slip.label, partial(self._mend, slip), chosen=True)
        more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
        problem_line(ui.p, box, f"{slip.problem if slip else warnings[0]}{more}", False)

    def _keep(self) -> None:
        try:
            path = self.app.library.keep(self.loaded.document)
        except (OSError, BadInputError) as error:
            self.app.warn(f"It could not be kept: {explain(error)}.")
        else:
            self._kept.add(self.page)
            self.app.tell(f"Kept in your library as {path.name}.")

    def build(self, ui: Ui) -> None:
        doc, warnings, pages = self.loaded
        column = Stack(dialog(ui, "Open this?", 820, 480), theme.M)
        row = Stack(column.bottom(44), theme.S)
        if warnings:
            self._build_warning(ui, column.bottom(42))
        draw_about(ui.p, doc, column.rest)
        keep, edit, play = (row.right(140) for _ in range(3))
        is_replay = isinstance(doc, ReplayDoc)
        # It stays open underneath, so that it can still be kept after a try.
        button(
            ui,
            play,
            "Watch" if is_replay else "Play",
            partial(play_document, self.app, doc),
            "play",
            primary=True,
            name="Play",
        )
        button(ui, edit, "Edit", partial(self.answer, partial(self.app.edit, doc)), "brush")
        kept = self.page in self._kept
        button(
            ui, keep, "Kept" if kept else "Keep", None if kept else self._keep, "save", name="Keep"
        )
        if pages > 1:
            shown = f"Page {self.page} of {pages}"
            number_field(ui, row.left(220), "Page", self.page, self._turn_to, 1, pages, shown=shown)


def offer(app: App, given: Path | str | bytes) -> None:
    """A dropped file, a pasted picture, or pasted text, which may also be a file's path."""
    if isinstance(given, str):
        path = (
            unquote(given.strip()[7:]) if given.startswith("file://") else given.strip().strip('"')
        )
        given = Path(path) if os.path.isfile(path) else given  # noqa: PTH113
    if isinstance(given, Path) and given.suffix.lower() in MUSIC_SUFFIXES:
        text = f"{given.name} can be copied into your library and played as music."
        answers = {"Add": partial(app.audio.add, given), "Cancel": None}
        app.push(Question(app, "Add this music?", text, answers))
        return
    try:
        with naming(str(given) if isinstance(given, Path) else "The clipboard"):
            data = file_bytes(given) if isinstance(given, Path) else given
            data = data.encode(errors="replace") if isinstance(data, str) else data
            app.push(Incoming(app, data, read_bytes(data)))
    except BadInputError as error:
        refuse(app, error)
