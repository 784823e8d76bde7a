"""The user's sets, levels, packs and replays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from game.formats.documents import MendableError, levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.formats.stock_words import StockWords
from game.jobs.task import Failure, in_worker, writing
from game.language import moment, shown, tr, trc, trn, with_label
from game.render import theme
from game.storage.comments import CommentedCopy
from game.storage.document_list import DocumentList, ListItem
from game.storage.files import explain
from game.storage.folder import Opened, document_bytes
from game.storage.versioned import FileVersion, write_file
from game.text import difficulty
from game.text.summaries import claimed_result, is_a_win, players_text, summary
from game.ui.screens.browse.launch import play_document
from game.ui.screens.browse.receive import Receive, choose_a_file
from game.ui.screens.dialogs.open_file import open_file
from game.ui.screens.dialogs.progress import await_task, warning
from game.ui.screens.dialogs.questions import TextQuestion
from game.ui.screens.dialogs.save_file import keep_in_library
from game.ui.screens.dialogs.share import Share
from game.ui.screens.hosting import host_command
from game.ui.screens.screen import Host, Screen
from game.ui.services.file_reader import Content
from game.ui.services.highlights import Highlights
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    command_button,
    empty_state,
    fitted_row,
    page,
    work_bar,
)
from game.ui.views.highlight_view import draw_replay
from game.ui.views.rating_view import draw_rating
from game.ui.views.thumbnails import draw_document

_FILTERS = {
    "all": tr("All designs"),
    "sets": tr("Shapes"),
    "levels": tr("Levels"),
    "packs": tr("Campaigns and packs"),
    "replays": tr("Replays"),
}
_WHEN_EMPTY = {
    "all": tr(
        "Nothing here yet. What you save in the editor is kept here, and so is what you play "
        "from a friend."
    ),
    "sets": tr("No shapes yet. A set of shapes that you draw and save can be used in any level."),
    "levels": tr("No levels yet. Save one in the editor, or open one from a friend."),
    "packs": tr("None yet. A pack is a row of levels, and a campaign is a pack with a map."),
    "replays": tr("No replays yet. Every game that you finish leaves one."),
}
_KINDS = {"sets": ShapeSetDoc, "levels": LevelDoc, "packs": PackDoc, "replays": ReplayDoc}
_LABELS = {
    ShapeSetDoc: (tr("Shapes"), theme.SWATCHES[7]),
    LevelDoc: (trc("kind of document", "Level"), theme.ACCENT),
    PackDoc: (tr("Pack"), theme.SPIN),
    ReplayDoc: (trc("kind of document", "Replay"), theme.MUTED),
}
_TILE_HEIGHT, _TILES_ACROSS = 186, 4
_SIDE, _PICTURE_HEIGHT = 340, 210
_BUTTONS_HEIGHT = theme.TALL + 2 * (theme.SNUG + theme.CONTROL)
_LOOK_EVERY = 1.0
"""Seconds between looks for files changed elsewhere."""
_SHARE_FOR_LOOKING = 0.005
"""Of the time, at most. A very large library is looked at less often."""


def _label_of(item: ListItem, content: Content | None) -> tuple[str, str]:
    """With its colour."""
    doc = content.document if isinstance(content, Opened) else None
    if isinstance(content, BadInputError):
        return tr("To mend") if isinstance(content, MendableError) else tr("Damaged"), theme.ERROR
    if isinstance(doc, PackDoc) and doc.chapters:
        return tr("Campaign"), theme.SWATCHES[1]
    if isinstance(doc, ReplayDoc) and doc.online:
        return tr("Online replay"), theme.QUAD
    if isinstance(doc, ReplayDoc) and doc.challenge:
        return trc("kind of document", "Challenge"), theme.GOLD
    return _LABELS[item.kind]


class LibraryScreen(Screen):
    focus = "items"
    _shows_a_rating = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.documents = DocumentList(host.library)
        self.filter = "all"
        self.search = ""
        self.selected = 0
        self._next_look = 0.0
        self._highlights = Highlights()

    def shown(self) -> None:
        self._refresh()

    def hidden(self) -> None:
        self._highlights.close()

    def _refresh(self, select: Path | None = None) -> None:
        """The selection stays on its file."""
        start, before = perf_counter(), self.documents.items
        select = select or next((item.path for item in self.listed()[self.selected :]), None)
        self.documents.refresh()
        if self.documents.items != before:
            found = (n for n, item in enumerate(self.listed()) if item.path == select)
            self.selected = next(found, self.selected)
            self.host.ui.animate()
        pause = max(_LOOK_EVERY, (perf_counter() - start) / _SHARE_FOR_LOOKING)
        self._next_look = self.host.ui.time + pause

    def listed(self) -> list[ListItem]:
        # Every game leaves a replay, and they would bury the rest.
        kinds = {_KINDS[self.filter]} if self.filter in _KINDS else _LABELS.keys() - {ReplayDoc}
        items = (item for item in self.documents.items if item.kind in kinds)
        return [item for item in items if not self.search or item.matches(self.search)]

    def _content(self, item: ListItem, first: bool = False) -> Content | None:
        """None while it is still being read."""
        content = self.host.reader.get(item.file, first)
        if content is None:
            self.host.ui.animate()
        else:
            name = "" if isinstance(content, BadInputError) else content.document.name
            item.name, item.was_read = name or item.path.stem, True
        return content

    def update(self, seconds: float) -> None:
        if self.host.ui.time >= self._next_look:
            self._refresh()
        if self._highlights.keep_up():
            self.host.ui.animate()
        # A search must also find names that differ from their file's.
        for item in self.documents.items if self.search else ():
            if not item.was_read:
                self.host.ui.animate()
                if not self._content(item):
                    break

    def _with_file(self, item: ListItem, use: Callable[[Opened], object]) -> None:
        """As it is at this moment, however long ago the list read it."""

        def failed(error: Failure) -> None:
            file, cause = item.path.name, explain(error)
            self.host.warn(tr("{file} cannot be opened: {cause}.", file=file, cause=cause))
            self._refresh()

        def compare(now: FileVersion) -> None:
            if isinstance(opened, Opened) and opened.version == now:
                use(opened)
            else:
                open_file(self.host, item.path, use, failed)

        opened, task = self._content(item), in_worker(partial(FileVersion.now, item.path))
        await_task(self.host, tr("Reading {file}", file=item.path.name), task, compare, failed)

    def _change(self, change: Callable[[], Path | None], news: str = "") -> None:
        try:
            path = change()
        except (OSError, BadInputError) as error:
            warning(self.host)(error)
            path = None
        else:
            if news:
                self.host.tell(news)
        self._refresh(path)

    def _rename(self, item: ListItem) -> None:
        def rename(name: str, opened: Opened) -> None:
            commented = CommentedCopy(self.host.library.root, item.path)

            def move(written: FileVersion) -> None:
                self._change(partial(self.documents.rename, written.path, name), commented.news)

            doc = StockWords(opened.document).kept_true(opened.document.changed(name=name))
            content = partial(document_bytes, doc, keeps_paths=True)
            task = writing(partial(commented.before, content), partial(write_file, opened.version))
            title = tr("Renaming {file}", file=item.path.name)
            await_task(self.host, title, task, move, warning(self.host))

        def done(name: str) -> None:
            if name.strip():
                self._with_file(item, partial(rename, name.strip()))

        self.host.push(TextQuestion(self.host, tr("Rename"), item.name, done))

    def _open(self, item: ListItem) -> None:
        if not isinstance(self._content(item, first=True), BadInputError):
            self._with_file(item, lambda opened: play_document(self.host, opened.document))

    def _edit(self, opened: Opened) -> None:
        self.host.edit(opened.document, opened.version)

    def _share(self, opened: Opened) -> None:
        self.host.push(Share(self.host, opened.document))

    def _host(self, opened: Opened) -> None:
        self.host.open_room(levels_in(opened.document)[0])

    def _duplicate(self, opened: Opened) -> None:
        doc = opened.document
        copy = doc.changed(name=shown(tr("{name} copy", name=doc.name or opened.version.path.stem)))
        keep_in_library(self.host, copy, self._refresh)

    def _draw_picture(
        self, p: Painter, item: ListItem, doc: Document, box: Box, largest: float
    ) -> None:
        if isinstance(doc, ReplayDoc):
            draw_replay(p, doc, self._highlights.of(item.file, doc), box, largest)
        else:
            draw_document(p, doc, box, largest=largest)

    def _draw_item(self, p: Painter, item: ListItem, box: Box) -> None:
        column, content = Stack(box.inset(theme.ROOMY, theme.S), 0), self._content(item)
        head, name = column.top(theme.NOTE_LINE), column.bottom(theme.TEXT_LINE)
        label, color = _label_of(item, content)
        p.text(label, head, color, theme.TINY, bold=True)
        when = head.cut_left(p.width_of(label, theme.TINY, True), theme.XS)[1]
        p.text(moment(item.file.changed), when, theme.FAINT, theme.TINY, RIGHT)
        if isinstance(content, BadInputError):
            p.icon("error", column.rest.cx, column.rest.cy, theme.ERROR, theme.ICON_XL)
        elif isinstance(content, Opened):
            if isinstance(doc := content.document, ReplayDoc):
                result, won = p.derived(doc, "result", lambda: (claimed_result(doc), is_a_win(doc)))
                if doc.author:
                    result = with_label(doc.author, result)
                ink = theme.GOLD if won else theme.MUTED
                p.text(result, column.bottom(theme.CAPTION), ink, theme.SMALL, CENTRE, True)
            elif isinstance(doc, LevelDoc) and doc.is_puzzle:
                self._shows_a_rating |= bool(rating := self.host.ratings.of(doc))
                draw_rating(p, rating, column.bottom(theme.NOTE_LINE))
            self._draw_picture(p, item, doc, column.rest.inset(theme.XS), theme.CELL_M)
        p.text(item.name, name, size=theme.LABEL, align=CENTRE, bold=True)

    def build(self, ui: Ui) -> None:
        p, items = ui.p, self.listed()
        self.selected = max(0, min(self.selected, len(items) - 1))
        top, body = page(ui, tr("Library"))
        bar = Stack(top.inset(0, theme.XS), theme.M)
        bring = bar.right(theme.BUTTON_M)
        self._build_filters(ui, bar)
        find = partial(setattr, self, "search")
        text_field(
            ui,
            bar.rest,
            "search",
            self.search,
            find,
            trc("hint of a field", "Search"),
            live=True,
            label=trc("hint of a field", "Search"),
            shortcut="Ctrl+F",
        )
        button(
            ui,
            bring,
            "import",
            tr("Import"),
            partial(choose_a_file, self.host),
            "folder",
            shortcut="Ctrl+O",
            tip=tr("Or paste a card, a code or a puzzle link, or drop a file on the window"),
        )
        side, grid = body.cut_right(_SIDE, theme.L)

        def draw(index: int, box: Box) -> None:
            self._draw_item(p, items[index], box)

        select, self._shows_a_rating = partial(setattr, self, "selected"), False
        if self.focus in ("items", "receive"):
            self.focus = "items" if items else "receive"
        if items:
            ItemList(
                "items",
                len(items),
                self.selected,
                select,
                draw,
                _TILE_HEIGHT,
                _TILES_ACROSS,
                lambda n: self._open(items[n]),
                gap=theme.S,
            ).build(ui, grid)
        column = Stack(side, theme.SNUG)
        if self._shows_a_rating:
            p.text(difficulty.LEGEND, column.bottom(theme.NOTE_LINE), theme.FAINT, theme.FINE)
        if self.documents.deleted:
            undo = partial(self._change, self.documents.undo_delete, tr("It is back."))
            button(
                ui,
                column.bottom(theme.BAR),
                "undo-delete",
                tr("Undo delete"),
                undo,
                "undo",
                shortcut="Ctrl+Z",
            )
        if items:
            p.panel(column.rest)
            details = Stack(column.rest.inset(theme.M), theme.SNUG)
            self._build_details(ui, details, items[self.selected])
        elif self.search:
            empty_state(p, body, tr("Nothing has that name. Try fewer words."))
        else:
            under = empty_state(p, body, _WHEN_EMPTY[self.filter], "folder")
            place, label = under.centred(theme.SIDEBAR, under.h), tr("Open what a friend sent")
            button(ui, place, "receive", label, self._receive, primary=True)

    def _receive(self) -> None:
        self.host.push(Receive(self.host))

    def _build_filters(self, ui: Ui, bar: Stack) -> None:
        """Their margins give way to the search field."""
        words = [ui.p.width_of(label, theme.SMALL) for label in _FILTERS.values()]
        spare = (bar.rest.w - theme.M - theme.FIELD_M - sum(words)) / len(words) - theme.XS
        widths = [width + max(theme.M, min(theme.XL, spare)) for width in words]
        row = Stack(bar.left(sum(widths) + theme.XS * len(widths)), theme.XS)
        for (name, label), width in zip(_FILTERS.items(), widths, strict=True):
            show = partial(setattr, self, "filter", name)
            button(ui, row.left(width), f"show:{name}", label, show, chosen=name == self.filter)

    def _build_details(self, ui: Ui, column: Stack, item: ListItem) -> None:
        p, content = ui.p, self._content(item, first=True)
        p.text(item.name, column.top(theme.COMPACT), size=theme.LARGE, bold=True)
        delete = partial(
            self._change,
            partial(self.documents.delete, item),
            tr("Deleted. Ctrl+Z brings it back."),
        )
        commands = [Command("delete", tr("Delete"), delete, shortcut="Delete")]
        if content is None:
            p.text(tr("Reading…"), column.top(theme.TEXT_LINE), theme.MUTED)
            work_bar(ui, column.top(theme.TEXT_LINE), None)
        elif isinstance(content, BadInputError):
            problem = str(content.problems[0])
            text = tr("This file is damaged, and is left as it is. {problem}", problem=problem)
            if isinstance(content, MendableError):
                text = tr("The editor mends this in one click: {problem}", problem=problem)
                mend = partial(open_file, self.host, item.path, self._edit, to_edit=True)
                commands.insert(0, Command("edit", tr("Edit"), mend, "brush", "E", primary=True))
            column.top(p.paragraph(text, column.rest._replace(h=200), theme.ERROR, theme.SMALL))
            column.top(p.paragraph(str(item.path), column.rest._replace(h=110), size=theme.FINE))
        else:
            doc = content.document
            buttons, about = column.rest.cut_bottom(_BUTTONS_HEIGHT, theme.S)
            picture, about = about.cut_top(_PICTURE_HEIGHT, theme.S)
            column = Stack(buttons, theme.SNUG)
            self._draw_picture(p, item, doc, picture, theme.CELL_L)
            if content.warnings and not isinstance(doc, ReplayDoc):
                line, about = about.cut_bottom(theme.CAPTION, theme.XS)
                notes = trn(
                    "The editor has {count} note on it.",
                    "The editor has {count} notes on it.",
                    len(content.warnings),
                )
                p.text(notes, line, theme.FAINT, theme.SMALL)
            used = p.paragraph(
                p.derived(doc, "summary", lambda: summary(doc)),
                about._replace(h=theme.lines(2, theme.BODY)),
                theme.ACCENT,
            )
            about = about.cut_top(used, theme.S)[1]
            if isinstance(doc, LevelDoc) and (rating := self.host.ratings.of(doc)):
                line, about = about.cut_top(theme.CAPTION, theme.S)
                p.text(difficulty.on_its_scale(rating), line, theme.MUTED, theme.SMALL)
            players = players_text(doc) if isinstance(doc, ReplayDoc) else ""
            p.paragraph(doc.description or players, about, size=theme.SMALL)
            is_replay = isinstance(doc, ReplayDoc)

            def using(use: Callable[[Opened], None]) -> Do:
                return partial(self._with_file, item, use)

            play = tr("Watch") if is_replay else tr("Play")
            if isinstance(doc, ReplayDoc) and doc.challenge:
                play = tr("Race or watch")
            edit = tr("Edit the level") if is_replay else tr("Edit")
            commands[:0] = [
                Command("play", play, partial(self._open, item), "play", "F5", primary=True),
                Command("edit", edit, using(self._edit), "brush", "E"),
                Command("share", tr("Share"), using(self._share), "share", "Ctrl+E"),
                *[host_command(self.host, using(self._host))]
                * isinstance(doc, LevelDoc | ShapeSetDoc),
                Command("rename", tr("Rename"), partial(self._rename, item), shortcut="F2"),
                Command("duplicate", tr("Duplicate"), using(self._duplicate), shortcut="Ctrl+D"),
            ]
        command_button(ui, column.top(theme.TALL), commands[0])
        second = max(3, len(commands) - 3)
        for row in (commands[1:second], commands[second:]):
            fitted_row(ui, column.top(theme.CONTROL), row, theme.SNUG)
