"""The user's sets, levels, packs and replays."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from time import perf_counter

from game.formats.documents import Document
from game.formats.level_doc import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.formats.replay_doc import ReplayDoc
from game.formats.shape_set import ShapeSetDoc
from game.formats.sources import SUFFIXES
from game.library.files import explain
from game.library.shelf import Item, Shelf
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.controls import Do
from game.ui.fields import text_field
from game.ui.lists import Items
from game.ui.painter import CENTRE, Painter
from game.ui.pictures import draw_document
from game.ui.screen import Screen
from game.ui.screens.browser import Browser
from game.ui.screens.dialogs import TextQuestion
from game.ui.screens.incoming import offer
from game.ui.screens.share import Share, export_folder
from game.ui.screens.starting import play_document
from game.ui.ui import Ui
from game.ui.widgets import button, empty_state, page, segments

_KINDS: dict[type[Document] | None, str] = {
    None: "All",
    ShapeSetDoc: "Sets",
    LevelDoc: "Levels",
    PackDoc: "Packs",
    ReplayDoc: "Replays",
}
_READING_A_FRAME = 0.006


class LibraryScreen(Screen):
    focus = "Items"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shelf = Shelf(app.library)
        self.kind: type[Document] | None = None
        self.search = ""
        self.selected = 0
        self._read_until = 0.0

    def shown(self) -> None:
        self.shelf.refresh()

    def listed(self) -> list[Item]:
        items = (item for item in self.shelf.items if self.kind in (None, item.kind))
        return [item for item in items if not self.search or item.matches(self.search)]

    def update(self, seconds: float) -> None:
        # A search must also find names that differ from their file's.
        deadline = perf_counter() + _READING_A_FRAME
        for item in self.shelf.items if self.search else ():
            if not item.was_read and item.content and perf_counter() > deadline:
                break

    def _change(self, change: Callable[[], Path | None], news: str = "") -> None:
        try:
            path = change()
        except (OSError, BadInputError) as error:
            self.app.warn(f"That did not work: {explain(error)}.")
            path = None
        else:
            if news:
                self.app.tell(news)
        self.shelf.refresh()
        self.selected = next(
            (n for n, item in enumerate(self.listed()) if item.path == path), self.selected
        )

    def _rename(self, item: Item, doc: Document) -> None:
        def done(name: str) -> None:
            if name.strip():
                self._change(partial(self.shelf.rename, item, doc, name.strip()))

        self.app.push(TextQuestion(self.app, "Rename", item.name, done))

    def _open(self, item: Item) -> None:
        if not isinstance(item.content, BadInputError):
            play_document(self.app, item.content)

    def _draw_item(self, p: Painter, item: Item, box: Box) -> None:
        column = Stack(box.inset(theme.S), 0)
        kind, name = column.bottom(18), column.bottom(26)
        is_damaged = False
        if item.was_read or perf_counter() < self._read_until:
            content = item.content
            if is_damaged := isinstance(content, BadInputError):
                p.icon("error", column.rest.cx, column.rest.cy, theme.ERROR, 36)
            if not isinstance(content, BadInputError):
                draw_document(p, content, column.rest.inset(theme.XS))
        p.text(item.name, name, size=theme.SMALL, align=CENTRE)
        label = "Damaged" if is_damaged else _KINDS[item.kind].removesuffix("s")
        when = datetime.fromtimestamp(max(86400, min(item.changed, 2**32))).strftime(
            "%Y-%m-%d %H:%M"
        )
        p.text(
            f"{label} · {when}",
            kind,
            theme.ERROR if is_damaged else theme.MUTED,
            theme.SMALL - 3,
            CENTRE,
        )

    def build(self, ui: Ui) -> None:
        p, items = ui.p, self.listed()
        self._read_until = perf_counter() + _READING_A_FRAME
        self.selected = max(0, min(self.selected, len(items) - 1))
        top, body = page(ui, "Library")
        bar = Stack(top.inset(0, 4), theme.M)
        segments(ui, bar.left(440), "Show", _KINDS, self.kind, partial(setattr, self, "kind"))
        bring = bar.right(130)
        find = partial(setattr, self, "search")
        text_field(
            ui, bar.rest, "Search", self.search, find, "Search", live=True, shortcut="Ctrl+F"
        )

        def browse() -> None:
            self.app.push(
                Browser(self.app, "Import", export_folder(), partial(offer, self.app), SUFFIXES)
            )

        button(
            ui,
            bring,
            "Import",
            browse,
            "folder",
            shortcut="Ctrl+O",
            tip="Or paste a code, or drop a file on the window",
        )
        side, grid = body.cut_right(280, theme.L)

        def draw(index: int, box: Box) -> None:
            self._draw_item(p, items[index], box)

        select = partial(setattr, self, "selected")
        Items(
            "Items",
            len(items),
            self.selected,
            select,
            draw,
            170,
            5,
            lambda n: self._open(items[n]),
            gap=8,
        ).build(ui, grid)
        column = Stack(side, 6)
        if self.shelf.deleted:
            undo = partial(self._change, self.shelf.undo_delete, "It is back.")
            button(ui, column.bottom(40), "Undo delete", undo, "undo", shortcut="Ctrl+Z")
        if items:
            self._build_details(ui, column, items[self.selected])
        elif self.search:
            empty_state(p, grid, "Nothing has that name. Try fewer words.")
        else:
            empty_state(
                p,
                body,
                "Nothing here yet. Save something in the editor, "
                "finish a game, "
                "or paste a friend's code with Ctrl+V.",
            )

    def _build_details(self, ui: Ui, column: Stack, item: Item) -> None:
        p, doc = ui.p, item.content
        p.text(item.name, column.top(32), size=theme.LARGE, bold=True)
        delete = partial(
            self._change, partial(self.shelf.delete, item), "Deleted. Ctrl+Z brings it back."
        )
        actions: list[tuple[str, Do, str, str]] = [("Delete", delete, "bin", "Delete")]
        if isinstance(doc, BadInputError):
            text = f"This file is damaged, and is left as it is. {doc.problems[0]}"
            column.top(p.paragraph(text, column.rest._replace(h=200), theme.ERROR, theme.SMALL))
            column.top(
                p.paragraph(str(item.path), column.rest._replace(h=110), size=theme.SMALL - 1)
            )
        else:
            about = column.top(190)
            used = p.paragraph(
                p.derived(doc, "summary", lambda: words.summary(doc)),
                about._replace(h=48),
                theme.ACCENT,
            )
            p.paragraph(doc.description, about.cut_top(used, theme.S)[1], size=theme.SMALL)
            is_replay = isinstance(doc, ReplayDoc)
            copy = partial(self.app.library.keep, doc.changed(name=f"{item.name} copy"))
            actions[:0] = [
                ("Watch" if is_replay else "Play", partial(self._open, item), "play", "F5"),
                (
                    "Edit the level" if is_replay else "Edit",
                    partial(self.app.edit, doc, item.path),
                    "brush",
                    "E",
                ),
                ("Share", lambda: self.app.push(Share(self.app, doc)), "share", "Ctrl+E"),
                ("Rename", partial(self._rename, item, doc), "brush", "F2"),
                ("Duplicate", partial(self._change, copy), "copy", "Ctrl+D"),
            ]
        for label, do, icon, shortcut in actions:
            button(ui, column.top(40), label, do, icon, shortcut=shortcut, primary=shortcut == "F5")
