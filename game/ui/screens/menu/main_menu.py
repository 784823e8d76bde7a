"""The title screen."""

from functools import partial

from game.formats.documents import bundled_mode
from game.formats.families import drawing_of_mode
from game.render import theme
from game.render.art import emblem, logo
from game.ui.screens.browse.custom import CustomScreen
from game.ui.screens.browse.gallery import ModesScreen
from game.ui.screens.browse.library import LibraryScreen
from game.ui.screens.browse.packs import Packs
from game.ui.screens.browse.scores import ScoresScreen, best_in_mode
from game.ui.screens.menu.attract import Attract
from game.ui.screens.play.starting import play_level
from game.ui.screens.play.tower_screen import choose_tower
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card, command_button
from game.ui.views.cells import Frame, draw_cells, draw_centred

_ART = {
    "modes": "OZ..S. ZZ.SSO OZOS.O SOOZZS",
    "puzzles": "..TTT. XX.TXX X...XX XX@XXX",
    "custom": "SSS.Z S.S.. SSS.Z",
    "editor": "TTT.. T...O TT.OO",
}
_MODES = ("levels", "survival", "sprint", "ultra")


class Menu(Screen):
    focus = "levels"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.attract = Attract(host)

    def update(self, seconds: float) -> None:
        self.attract.update(seconds)

    def hidden(self) -> None:
        self.attract.rest()

    def back(self) -> None:
        self.focus, self.host.ui.by_keyboard = "quit", True

    def _play(self, mode: str) -> None:
        play_level(self.host, bundled_mode(mode))

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.host.push(screen(self.host))

    def build(self, ui: Ui) -> None:
        p = ui.p
        demo, left = p.canvas.centred(1184, 664).cut_right(360, theme.XL)
        self.attract.draw(p, demo)
        if ui.on_top:
            ui.animate()
        column = Stack(left, theme.ROOMY)
        top = column.top(154)
        draw_cells(p, logo(), "mass", Frame.fitting(p, top._replace(w=777), 37, 7))
        tagline = top.inset(theme.XXS, theme.SNUG).cut_bottom(theme.TITLE_LINE)[0]._replace(w=540)
        p.text("Draw the shapes. Choose how they fall.", tagline, theme.MUTED, theme.SUBTITLE)
        slots = column.top(334).grid(4, 2, theme.ROOMY)
        for name, box in zip(_MODES, slots, strict=False):
            mode, do = bundled_mode(name), partial(self._play, name)
            tile = Command(name, mode.name, do, tip=mode.description)
            _tile(ui, box, tile, best_in_mode(self.host, name))
        for tile, box in zip(self._more_tiles(), slots[len(_MODES) :], strict=True):
            _tile(ui, box, tile)
        left, right = column.top(90).columns(2, theme.ROOMY)
        custom = Command("custom", "Custom", self._opens(CustomScreen))
        _wide_tile(ui, left, custom, "Any shapes, well and gravity")
        editor = Command("editor", "Editor", self.host.edit)
        _wide_tile(ui, right, editor, "Draw shapes, build levels")
        small = (
            Command("library", "Library", self._opens(LibraryScreen), "folder"),
            Command("scores", "Scores", self._opens(ScoresScreen), "cup"),
            Command("settings", "Settings", self._opens(SettingsScreen), "sliders"),
            Command("help", "Help", self.host.show_help, "help"),
            Command("quit", "Quit", self.host.quit, "power"),
        )
        for command, box in zip(small, column.rest.columns(len(small), theme.ROOMY), strict=True):
            command_button(ui, box, command)

    def _more_tiles(self) -> list[Command]:
        modes, puzzles = self._opens(ModesScreen), self._opens(Packs)
        versus, tower = partial(self._play, "versus"), partial(choose_tower, self.host)
        against = "Against the bot or a friend. Custom has other shapes and rules for it."
        return [
            Command(
                "modes", "Modes", modes, tip="Races, drills, colours, tilings, towers, a tutorial"
            ),
            Command("puzzles", "Puzzles", puzzles, tip="Learn each gravity, one idea at a time"),
            Command("versus", "Versus", versus, tip=against),
            Command("tower", "Tower", tower, tip="Stack the pieces as real bodies"),
        ]


def _tile(ui: Ui, box: Box, tile: Command, note: str = "") -> None:
    card(ui, box, tile.id, tile.do, tip=tile.tip)
    column = Stack(box.inset(theme.S, theme.ROOMY), 0)
    draw_centred(
        ui.p, emblem(_ART.get(tile.id) or drawing_of_mode(tile.id)), column.top(80), theme.CELL_M
    )
    label = column.rest._replace(h=theme.CONTROL) if note else column.rest
    ui.p.text(tile.label, label, size=theme.SUBTITLE, align=CENTRE, bold=True)
    ui.p.text(note, column.bottom(theme.M), theme.ACCENT, theme.FINE, CENTRE)


def _wide_tile(ui: Ui, box: Box, tile: Command, about: str) -> None:
    card(ui, box, tile.id, tile.do)
    picture, text = box.inset(theme.M, theme.M).cut_left(96, theme.M)
    draw_centred(ui.p, emblem(_ART[tile.id]), picture, theme.CELL_M)
    title, line = text.rows(2)
    ui.p.text(tile.label, title, size=theme.LARGE, bold=True)
    ui.p.text(about, line, theme.MUTED, theme.SMALL)
