"""The title screen."""

from functools import cache, partial

from game.formats.building import play_key, to_level
from game.formats.documents import bundled_mode
from game.render import theme
from game.ui.art import emblem, logo
from game.ui.box import Box, Stack
from game.ui.cells import Frame, draw_cells, draw_centred
from game.ui.controls import Do
from game.ui.painter import CENTRE
from game.ui.screen import Screen
from game.ui.screens.custom import CustomScreen
from game.ui.screens.play import PlayScreen
from game.ui.screens.scores import ScoresScreen, best_text
from game.ui.ui import Ui
from game.ui.widgets import button, card

_MODES = {
    "levels": "....LL ..SSTL OSSTTL OOJJJT",
    "survival": ".ZZ..I J.ZZ.I JJJ.TI OO.TTI",
    "sprint": "..IIII .iiii. IIII..",
    "ultra": "JJJ.LI OOJLLI OOTSSI ZZTTSI",
}


@cache
def _mode_key(name: str) -> str:
    return play_key(to_level(bundled_mode(name)))


class Menu(Screen):
    focus = "Levels"

    def back(self) -> None:
        self.focus, self.app.ui.by_keyboard = "Quit", True

    def _play(self, mode: str) -> None:
        self.app.push(PlayScreen(self.app, bundled_mode(mode)))

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.app.push(screen(self.app))

    def build(self, ui: Ui) -> None:
        p = ui.p
        left = p.canvas.centred(780, 656)
        column = Stack(left, theme.M)
        top = column.top(140)
        draw_cells(p, logo(), "mass", Frame.fitting(p, top._replace(w=700), 35, 7))
        tagline = Box(top.x + 2, top.bottom - 30, 540, 28)
        p.text("Draw the shapes. Choose how they fall.", tagline, theme.MUTED, theme.LARGE - 2)
        tables = self.app.library.scores.value.tables
        for (name, art), box in zip(
            _MODES.items(), column.top(146).columns(4, theme.M), strict=True
        ):
            mode = bundled_mode(name)
            best = best_text(tables.get(_mode_key(name))) if tables else ""
            note = f"Best {best}" if best else ""
            self._tile(ui, box, mode.name, art, partial(self._play, name), mode.description, note)
        custom, editor = column.top(96).columns(2, theme.M)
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
        small = {"Scores": ("cup", self._opens(ScoresScreen)), "Quit": ("power", self.app.quit)}
        for (label, (icon, do)), box in zip(
            small.items(), column.top(44).columns(len(small), theme.M), strict=True
        ):
            button(ui, box, label, do, icon)

    def _tile(
        self, ui: Ui, box: Box, name: str, art: str, do: Do, tip: str, note: str = ""
    ) -> None:
        card(ui, box, name, do, tip=tip)
        column = Stack(box.inset(theme.S, 14), 0)
        draw_centred(ui.p, emblem(art), column.top(68), 16)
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
