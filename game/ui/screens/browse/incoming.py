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
from game.ui.screens.browse.opening import play_document
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog, Question, refuse
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, dialog, problem_line
from game.ui.views.pictures import draw_about


class Incoming(Dialog):
    focus = "play"

    def __init__(self, host: Host, data: bytes, loaded: Loaded) -> None:
        super().__init__(host)
        self._data, self.page = data, 1
        self._beneath = next(one for one in reversed(host.screens) if not isinstance(one, Incoming))
        self._show(loaded)
        self._kept: set[int] = set()
        if use := self._beneath.use_for(loaded.document):
            self.focus = use.id

    def _show(self, loaded: Loaded) -> None:
        self.loaded, self._slip = loaded, first_slip(loaded.document, loaded.warnings)

    def _turn_to(self, page: int) -> None:
        self.page = page
        self._show(read_bytes(self._data, page))

    def _mend(self, slip: Slip[Any]) -> None:
        try:
            self._show(read_data(to_data(slip.mend(self.loaded.document))))
        except BadInputError as error:
            self.host.warn(f"That did not work: {explain(error)}.")
        self._kept.clear()
        self.focus = "play"

    def _build_warning(self, ui: Ui, box: Box) -> None:
        warnings, slip = self.loaded.warnings, self._slip
        if slip:
            place, box = box.cut_right(theme.BUTTON_L, theme.S)
            button(ui, place, "mend", slip.label, partial(self._mend, slip), chosen=True)
        more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
        problem_line(ui.p, box, f"{slip.problem if slip else warnings[0]}{more}", False)

    def _keep(self) -> None:
        try:
            path = self.host.library.keep(self.loaded.document)
        except (OSError, BadInputError) as error:
            self.host.warn(f"It could not be kept: {explain(error)}.")
        else:
            self._kept.add(self.page)
            self.host.tell(f"Kept in your library as {path.name}.")

    def build(self, ui: Ui) -> None:
        doc, warnings, pages = self.loaded
        column = Stack(dialog(ui, "Open this?", theme.DIALOG_L, 480), theme.M)
        row = Stack(column.bottom(theme.BUTTON), theme.S)
        if warnings:
            self._build_warning(ui, column.bottom(theme.lines(2)))
        draw_about(ui.p, doc, column.rest)
        keep, edit, play = (row.right(theme.BUTTON_M) for _ in range(3))
        is_replay = isinstance(doc, ReplayDoc)
        if use := self._beneath.use_for(doc):
            use = use._replace(do=partial(self.answer, use.do), primary=True)
            command_button(ui, row.right(theme.BUTTON_L + theme.L), use)
        # It stays open underneath, so that it can still be kept after a try.
        button(
            ui,
            play,
            "play",
            "Watch" if is_replay else "Play",
            partial(play_document, self.host, doc),
            "play",
            primary=not use,
        )
        button(
            ui, edit, "edit", "Edit", partial(self.answer, partial(self.host.edit, doc)), "brush"
        )
        kept = self.page in self._kept
        button(ui, keep, "keep", "Kept" if kept else "Keep", None if kept else self._keep, "save")
        if pages > 1:
            shown = f"Page {self.page} of {pages}"
            number_field(
                ui,
                row.left(min(220, row.rest.w)),
                "page",
                "Page",
                self.page,
                self._turn_to,
                1,
                pages,
                shown=shown,
            )


def offer(host: Host, given: Path | str | bytes) -> None:
    """A dropped file, a pasted picture, or pasted text, which may also be a file's path."""
    if isinstance(given, str):
        path = (
            unquote(given.strip()[7:]) if given.startswith("file://") else given.strip().strip('"')
        )
        given = Path(path) if os.path.isfile(path) else given  # noqa: PTH113
    if isinstance(given, Path) and given.suffix.lower() in MUSIC_SUFFIXES:
        text = f"{given.name} can be copied into your library and played as music."
        add = Answer("add", "Add", partial(host.audio.add, given))
        host.push(Question(host, "Add this music?", text, add, CANCEL))
        return
    try:
        with naming(str(given) if isinstance(given, Path) else "The clipboard"):
            data = file_bytes(given) if isinstance(given, Path) else given
            data = data.encode(errors="replace") if isinstance(data, str) else data
            host.push(Incoming(host, data, read_bytes(data)))
    except BadInputError as error:
        refuse(host, error)
