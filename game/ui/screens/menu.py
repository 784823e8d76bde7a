"""The title screen."""

from functools import partial

from game.formats.documents import bundled_mode
from game.render import theme
from game.render.art import emblem, logo
from game.ui.app import App
from game.ui.attract import Attract
from game.ui.box import Box, Stack
from game.ui.cells import Frame, draw_cells, draw_centred
from game.ui.controls import Do
from game.ui.painter import CENTRE
from game.ui.screen import Screen
from game.ui.screens.custom import CustomScreen
from game.ui.screens.gravities import GravityModes
from game.ui.screens.library import LibraryScreen
from game.ui.screens.packs import Packs
from game.ui.screens.scores import ScoresScreen, best_in_mode
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.starting import play_level
from game.ui.screens.tower import choose_tower
from game.ui.ui import Ui
from game.ui.widgets import button, card

_MODES = {
    "levels": "....LL ..SSTL OSSTTL OOJJJT",
    "survival": ".ZZ..I J.ZZ.I JJJ.TI OO.TTI",
    "sprint": "..IIII .iiii. IIII..",
    "ultra": "JJJ.LI OOJLLI OOTSSI ZZTTSI",
}


class Menu(Screen):
    focus = "Levels"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.attract = Attract()

    def update(self, seconds: float) -> None:
        self.attract.update(seconds, self.app.settings.reduced_motion)

    def hidden(self) -> None:
        self.attract.rest()

    def back(self) -> None:
        self.focus, self.app.ui.by_keyboard = "Quit", True

    def _play(self, mode: str) -> None:
        play_level(self.app, bundled_mode(mode))

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.app.push(screen(self.app))

    def build(self, ui: Ui) -> None:
        p = ui.p
        demo, left = p.canvas.centred(1184, 664).cut_right(360, theme.XL)
        self.attract.draw(p, demo)
        if ui.on_top:
            ui.animate()
        column = Stack(left, 14)
        top = column.top(154)
        draw_cells(p, logo(), "mass", Frame.fitting(p, top._replace(w=777), 37, 7))
        tagline = Box(top.x + 2, top.bottom - 34, 540, 28)
        p.text("Draw the shapes. Choose how they fall.", tagline, theme.MUTED, theme.LARGE - 2)
        slots = column.top(334).grid(4, 2, 14)
        for (name, art), box in zip(_MODES.items(), slots, strict=False):
            mode, best = bundled_mode(name), best_in_mode(self.app, name)
            self._tile(ui, box, mode.name, art, partial(self._play, name), mode.description, best)
        more: tuple[tuple[str, str, Do, str], ...] = (
            (
                "Gravities",
                "OZ..S. ZZ.SSO OZOS.O SOOZZS",
                self._opens(GravityModes),
                "A game for each way of falling",
            ),
            (
                "Puzzles",
                "..TTT. XX.TXX X...XX XX@XXX",
                self._opens(Packs),
                "Learn each gravity, one idea at a time",
            ),
            (
                "Versus",
                "TTT.... .T....S XX.X.SS XX.X.SO",
                partial(self._play, "versus"),
                "Against the bot or a friend. Custom has other shapes and rules for it.",
            ),
            (
                "Tower",
                "..OO.. .LOO.. .LLLS. ..XX..",
                partial(choose_tower, self.app),
                "Stack the pieces as real bodies",
            ),
        )
        for (name, art, do, tip), box in zip(more, slots[len(_MODES) :], strict=False):
            self._tile(ui, box, name, art, do, tip)
        custom, editor = column.top(90).columns(2, 14)
        self._wide(
            ui,
            custom,
            "Custom",
            "Any shapes, well and gravity",
            "SSS.Z S.S.. SSS.Z",
            self._opens(CustomScreen),
        )
        self._wide(
            ui, editor, "Editor", "Draw shapes, build levels", "TTT.. T...O TT.OO", self.app.edit
        )
        small = {
            "Library": ("folder", self._opens(LibraryScreen)),
            "Scores": ("cup", self._opens(ScoresScreen)),
            "Settings": ("sliders", self._opens(SettingsScreen)),
            "Help": ("help", self.app.show_help),
            "Quit": ("power", self.app.quit),
        }
        for (label, (icon, do)), box in zip(
            small.items(), column.rest.columns(len(small), 14), strict=True
        ):
            button(ui, box, label, do, icon)

    def _tile(
        self, ui: Ui, box: Box, name: str, art: str, do: Do, tip: str, note: str = ""
    ) -> None:
        card(ui, box, name, do, tip=tip)
        column = Stack(box.inset(theme.S, 14), 0)
        draw_centred(ui.p, emblem(art), column.top(80), 18)
        label = column.rest._replace(h=36) if note else column.rest
        ui.p.text(name, label, size=theme.LARGE - 2, align=CENTRE, bold=True)
        ui.p.text(note, column.bottom(14), theme.ACCENT, theme.SMALL - 1, CENTRE)

    def _wide(self, ui: Ui, box: Box, name: str, about: str, art: str, do: Do) -> None:
        card(ui, box, name, do)
        picture, text = box.inset(theme.M, 20).cut_left(96, theme.M)
        draw_centred(ui.p, emblem(art), picture, 16)
        title, line = text.rows(2)
        ui.p.text(name, title, size=theme.LARGE, bold=True)
        ui.p.text(about, line, theme.MUTED, theme.SMALL)
