"""All that one can play alone, beside the journey."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from game.formats.documents import bundled_mode
from game.formats.families import drawing_of_mode
from game.formats.model.level import PackDoc
from game.language import tr
from game.render import theme
from game.ui.screens.browse.custom import CustomScreen
from game.ui.screens.browse.daily import Today
from game.ui.screens.browse.modes import ModesScreen
from game.ui.screens.browse.packs import PacksScreen
from game.ui.screens.browse.scores import ScoresScreen
from game.ui.screens.menu.doors import Door, tall_door
from game.ui.screens.play.tower_screen import choose_tower
from game.ui.screens.screen import Host, Screen
from game.ui.screens.welcome.welcome_screen import Welcome
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, page
from game.ui.views.mode_progress import TileNote, menu_notes, note_on_mode
from game.ui.views.scenery_view import draw_scenery

_MODES = {
    "levels": tr("Ten levels, each a little faster"),
    "survival": tr("Last as long as you can"),
    "sprint": tr("Forty rows against the clock"),
    "ultra": tr("Two minutes to score"),
}
_DRAWINGS = {  # not shown
    "puzzles": "..TTT. XX.TXX X...XX XX@XXX",
    "modes": "OZ..S. Z*.SSO OZOS.O SOOZZS",
    "custom": "SSS.Z S.S.. SSS.Z",
}
_WORK_A_FRAME = 0.004
"""Seconds."""


class PlayMenu(Screen):
    focus = "levels"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._notes: dict[str, TileNote] = {}
        self._unread: Iterator[dict[str, TileNote]] = iter(())
        self._today = Today(host, self._show_days)

    def _show_days(self, pack: PackDoc) -> None:
        self.host.push(PacksScreen(self.host, pack, has_order=False))

    def shown(self) -> None:
        """The first modes are read at once, and the rest a little in each frame."""
        self._notes |= {name: note_on_mode(self.host.library, name) for name in _MODES}
        self._unread = menu_notes(self.host.library)

    def update(self, seconds: float) -> None:
        deadline = perf_counter() + _WORK_A_FRAME
        for notes in self._unread:
            self._notes |= notes
            self.host.ui.animate()
            if perf_counter() >= deadline:
                break

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.host.push(screen(self.host))

    def _doors(self) -> Iterator[Door]:
        host = self.host
        for name, about in _MODES.items():
            mode = bundled_mode(name)
            yield Door(name, mode.name, about, drawing_of_mode(name), partial(host.play, mode))
        about = tr("A few pieces, and no hurry")
        yield Door("puzzles", tr("Puzzles"), about, _DRAWINGS["puzzles"], self._opens(PacksScreen))
        about, do = tr("Stack pieces that really topple"), partial(choose_tower, host)
        yield Door("tower", tr("Tower"), about, drawing_of_mode("tower"), do)
        about = tr("Colours, bombs, tilings, drills")
        yield Door("modes", tr("More modes"), about, _DRAWINGS["modes"], self._opens(ModesScreen))
        about = tr("Your pick of shapes and rules")
        yield Door("custom", tr("Custom"), about, _DRAWINGS["custom"], self._opens(CustomScreen))

    def build(self, ui: Ui) -> None:
        draw_scenery(ui.p, self.host, "horizon", dimmed=0.3)
        bar, body = page(ui, tr("Play"))
        row, grid = body.cut_bottom(theme.BUTTON, theme.M)
        for door, box in zip(self._doors(), grid.grid(4, 2, theme.ROOMY), strict=True):
            tall_door(ui, box, door, self._notes.get(door.id, TileNote()))
        self._today.build(ui, bar)
        foot = Stack(row, theme.S)
        button(
            ui,
            foot.right(theme.BUTTON_L),
            "scores",
            tr("Your scores"),
            self._opens(ScoresScreen),
            "cup",
        )
        button(
            ui,
            foot.right(theme.BUTTON_L),
            "welcome",
            tr("How to play"),
            self._opens(Welcome),
            "help",
        )
