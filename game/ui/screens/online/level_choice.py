"""Choosing a room's level, among its own, the modes, the levels of packs and the library."""

from collections.abc import Callable, Sequence
from functools import partial

from game.formats.documents import bundled_pack, levels_in
from game.formats.model import bundled
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.language import tr
from game.render import theme
from game.render.pack_shapes import pack_shapes
from game.storage.folder import Listed, Opened
from game.ui.screens.browse.modes import Gallery
from game.ui.screens.online.room_levels import RoomLevel
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, empty_state, page, segments
from game.ui.views.thumbnails import draw_document, draw_level_card
from game.ui.views.well_picture import draw_well_picture

_TABS = {"modes": tr("Modes"), "packs": tr("Packs"), "library": tr("Your library")}
_TAB_WIDTH, _TILE_HEIGHT = 156, 196
_EMPTY = tr(
    "Your library has no levels or shapes yet. Those that you save in the editor will be here."
)


class LevelChoice(Screen):
    def __init__(
        self,
        host: Host,
        choose: Callable[[LevelDoc, Screen | None], object],
        known: Sequence[RoomLevel],
    ) -> None:
        """`choose` is given the level, and the editor if it is a draft."""
        super().__init__(host)
        self._choose, self._gallery = choose, Gallery()
        self._known, self._tabs = known, {"room": tr("This room"), **_TABS} if known else _TABS
        has_draft = any(one.editor for one in known)
        self.tab, self.focus = ("room", "levels") if has_draft else ("modes", "modes")
        self.pack = self.selected = 0
        files = host.library.files
        self._designs = sorted(files(LevelDoc) + files(ShapeSetDoc), key=lambda one: -one.changed)
        self._packs: list[Listed | str] = [*files(PackDoc), *bundled.puzzle_packs()]
        self._packs.append(bundled.JOURNEY)
        self._read: set[str] = set()
        self._may_read = True

    def update(self, seconds: float) -> None:
        self._may_read = True

    def _document(self, source: Listed | str, first: bool = False) -> Document | None:
        """None until it has been read, and for a damaged file. A frame reads one bundled pack."""
        if not isinstance(source, str):
            if (content := self.host.reader.get(source, first)) is None:
                self.host.ui.animate()
            return content.document if isinstance(content, Opened) else None
        if source not in self._read and not (self._may_read or first):
            self.host.ui.animate()
            return None
        self._may_read &= source in self._read
        self._read.add(source)
        return bundled_pack(source)

    @property
    def _chosen(self) -> Callable[[], LevelDoc] | None:
        if self.tab == "room":
            return lambda: self._known[self.selected].doc
        if self.tab == "modes":
            return lambda: self._gallery.mode
        if self.tab == "packs":
            pack = self._document(self._packs[self.pack], first=True)
            return partial(pack.level_alone, self.selected) if isinstance(pack, PackDoc) else None
        doc = self._document(self._designs[self.selected], first=True) if self._designs else None
        return (lambda: levels_in(doc)[0]) if doc else None

    def _use(self, _: int = 0) -> None:
        if chosen := self._chosen:
            self.close()
            self._choose(
                chosen(), self._known[self.selected].editor if self.tab == "room" else None
            )

    def _show(self, tab: str) -> None:
        self.tab, self.selected = tab, 0

    def _open_pack(self, index: int) -> None:
        self.pack, self.selected = index, 0

    def _build_tiles(
        self, ui: Ui, box: Box, count: int, draw: Callable[[int, Box], object], columns: int
    ) -> None:
        select = partial(setattr, self, "selected")
        ItemList(
            "levels", count, self.selected, select, draw, _TILE_HEIGHT, columns, self._use,
            gap=theme.S,
        ).build(ui, box)  # fmt: skip

    def _build_packs(self, ui: Ui, box: Box) -> None:
        def draw_name(index: int, row: Box) -> None:
            doc = self._document(source := self._packs[index])
            name = (doc and doc.name) or ("" if isinstance(source, str) else source.path.stem)
            ui.p.text(name, row.inset(theme.ROOMY, 0))

        side, main = box.cut_left(theme.SIDEBAR, theme.M)
        packs = ItemList(
            "packs", len(self._packs), self.pack, self._open_pack, draw_name, theme.BAR
        )
        packs.build(ui, side)
        if isinstance(pack := self._document(self._packs[self.pack], first=True), PackDoc):

            def draw(index: int, tile: Box) -> None:
                level = pack.levels[index]
                draw_level_card(
                    ui.p, level, tile, level.name or tr("Level {number}", number=index + 1)
                )

            self._build_tiles(ui, main, len(pack.levels), draw, 4)

    def _draw_known(self, p: Painter, index: int, tile: Box) -> None:
        doc, editor = self._known[index]
        label, picture = tile.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
        if doc.mode_traits.has_grid:
            draw_well_picture(p, doc, p.derived(doc, "few", lambda: pack_shapes(doc, 4)), picture)
        else:
            draw_document(p, doc, picture)
        title = doc.name or (tr("Your draft") if editor else tr("Untitled"))
        p.text(title, label, size=theme.LABEL, align=CENTRE)

    def _build_library(self, ui: Ui, box: Box) -> None:
        def draw(index: int, tile: Box) -> None:
            label, picture = tile.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
            if doc := self._document(file := self._designs[index]):
                draw_document(ui.p, doc, picture.inset(theme.XS), largest=theme.CELL_M)
            name = (doc and doc.name) or file.path.stem
            ui.p.text(name, label, theme.TEXT if doc else theme.FAINT, theme.LABEL, CENTRE)

        if self._designs:
            self._build_tiles(ui, box, len(self._designs), draw, 5)
        else:
            empty_state(ui.p, box, _EMPTY, "folder")

    def build(self, ui: Ui) -> None:
        bar, body = page(ui, tr("Choose a level"))
        go, bar = bar.cut_right(theme.BUTTON_L, theme.L)
        tabs = bar.cut_right(_TAB_WIDTH * len(self._tabs))[0].inset(0, theme.XS)
        segments(ui, tabs, "show", self._tabs, self.tab, self._show)
        button(
            ui,
            go,
            "choose",
            tr("Choose"),
            self._use if self._chosen else None,
            "tick",
            primary=True,
        )
        if self.tab == "modes":
            self._gallery.build(ui, body, self._use)
        elif self.tab == "room":
            self._build_tiles(ui, body, len(self._known), partial(self._draw_known, ui.p), 5)
        elif self.tab == "packs":
            self._build_packs(ui, body)
        else:
            self._build_library(ui, body)
