"""The bundled modes, by family."""

from functools import partial
from math import ceil

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.families import families
from game.formats.model.level import LevelDoc
from game.language import joined, tr
from game.render import theme
from game.render.art import emblem
from game.session.options import PlaceInPack, PlayOptions
from game.storage.folder import Library
from game.text.goals import goal_text
from game.text.rules import set_up_text
from game.ui.screens.hosting import host_command
from game.ui.screens.play.overlay import PRACTICE_TIP
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, command_button, page
from game.ui.views.cells import draw_centred
from game.ui.views.medal_views import draw_medal_badge, draw_medal_line
from game.ui.views.mode_progress import TileNote, earlier_best_text, medals_of_mode, note_on_mode
from game.ui.views.thumbnails import draw_document

_MOST_ROWS = 3
_TALLEST_FAMILY, _ABOUT_HEIGHT, _PLAY_WIDTH = 76, 118, 170


class Gallery:
    """A list of families, the chosen one's modes as pictures, and words on the chosen mode."""

    def __init__(self) -> None:
        self.family = next(iter(families()))
        self.selected = 0

    @property
    def names(self) -> list[str]:
        return list(families()[self.family].modes)

    @property
    def mode(self) -> LevelDoc:
        return bundled_mode(self.names[self.selected])

    def _choose(self, family: str) -> None:
        self.family, self.selected = family, 0

    def _build_families(self, ui: Ui, box: Box) -> None:
        p, count = ui.p, len(families())
        rows = box._replace(h=min(box.h, count * _TALLEST_FAMILY)).rows(count, theme.SNUG)
        for (id, family), row in zip(families().items(), rows, strict=True):
            is_chosen = id == self.family
            card(ui, row, f"family:{id}", partial(self._choose, id), is_chosen)
            picture, label = row.inset(theme.S).cut_left(theme.CONTROL, theme.S)
            drawing = next(filter(None, family.modes.values()))
            draw_centred(p, emblem(drawing), picture, theme.CELL_XS)
            p.text(family.name, label, theme.ACCENT if is_chosen else theme.TEXT)

    def _draw_about(self, p: Painter, box: Box, library: Library | None) -> None:
        mode, name, column = self.mode, self.names[self.selected], Stack(box, theme.XXS)

        def headline() -> str:
            level = to_level(mode)
            return joined(" · ", (goal_text(level), set_up_text(level)))

        p.text(p.derived(mode, "headline", headline), column.top(theme.TEXT_LINE), theme.ACCENT)
        if library:
            line = column.bottom(theme.TITLE_LINE)
            draw_medal_line(p, line, medals_of_mode(library, name))
            if (earlier := earlier_best_text(library, name)) != note_on_mode(library, name).text:
                p.text(earlier, line, theme.MUTED, theme.SMALL, RIGHT)
        p.paragraph(mode.description, column.rest, size=theme.SMALL)

    def build(self, ui: Ui, box: Box, open: Do, library: Library | None = None) -> Box:
        """With a library, it shows the player's records and medals, and gives a place for Play."""
        p, family = ui.p, families()[self.family]
        side, main = box.cut_left(theme.SIDEBAR_S, theme.M)
        self._build_families(ui, side)

        def draw(index: int, slot: Box) -> None:
            name, inside = self.names[index], Stack(slot.inset(theme.S), 0)
            mode = bundled_mode(name)
            note = note_on_mode(library, name) if library else TileNote()
            if note.text:
                p.text(note.text, inside.bottom(theme.NOTE_LINE), theme.ACCENT, theme.FINE, CENTRE)
            p.text(mode.name, inside.bottom(theme.TITLE_LINE), align=CENTRE, bold=True)
            if drawing := family.modes[name]:
                draw_centred(p, emblem(drawing), inside.rest.inset(theme.XS), theme.CELL_XL)
            else:
                draw_document(p, mode, inside.rest.inset(theme.XXS))
            draw_medal_badge(p, slot, note.medal)

        about, grid = main.cut_bottom(_ABOUT_HEIGHT - theme.TITLE_LINE * (not library), theme.S)
        select = partial(setattr, self, "selected")
        count = len(self.names)
        columns = 2 if count <= 4 else 3 if count <= 6 else 4
        rows = min(_MOST_ROWS, max(2, ceil(count / columns)))
        height = (grid.h - theme.S * (rows - 1)) // rows
        items = ItemList("modes", count, self.selected, select, draw, height, columns)
        items.open, items.gap = lambda _: open(), theme.S
        items.build(ui, grid)
        p.panel(about)
        action, words = about.inset(theme.M, theme.S).cut_right(
            _PLAY_WIDTH * bool(library), theme.M
        )
        self._draw_about(p, words, library)
        return action.centred(action.w, theme.ITEM)


class ModesScreen(Screen):
    focus = "modes"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.gallery = Gallery()

    def _play(self) -> None:
        gallery = self.gallery
        has_next = gallery.selected + 1 < len(gallery.names)
        is_series = gallery.mode.is_puzzle or not gallery.mode.mode_traits.has_grid
        place = PlaceInPack(
            families()[gallery.family].name,
            gallery.selected + 1,
            len(gallery.names),
            self._play_next if has_next else None,
        )
        self.host.play(gallery.mode, PlayOptions(place=place if is_series else None))

    def _play_next(self) -> None:
        self.gallery.selected += 1
        self._play()

    def build(self, ui: Ui) -> None:
        bar, body = page(ui, tr("Modes"))
        place = self.gallery.build(ui, body, self._play, self.host.library)
        button(ui, place, "play", tr("Play"), self._play, "play", primary=True, shortcut="F5")
        row, mode = Stack(bar, theme.S), self.gallery.mode
        command_button(
            ui,
            row.right(theme.BUTTON_S),
            host_command(self.host, partial(self.host.open_room, mode)),
        )
        practise, edit = row.right(theme.BUTTON_M), row.right(theme.BUTTON_L)
        do, tip = partial(self.host.edit, mode), tr("Change this mode in the editor")
        button(ui, edit, "edit", tr("Edit a copy"), do, "brush", shortcut="E", tip=tip)
        start = (
            None if mode.is_puzzle else partial(self.host.play, mode, PlayOptions(is_practice=True))
        )
        button(
            ui,
            practise,
            "practise",
            tr("Practise"),
            start,
            "target",
            shortcut="P",
            tip=PRACTICE_TIP,
        )
        ui.p.text(families()[self.gallery.family].about, row.rest, theme.MUTED)
