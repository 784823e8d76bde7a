"""The title screen."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

from game.formats.documents import bundled_mode
from game.formats.families import drawing_of_mode
from game.render import theme
from game.render.art import emblem, logo
from game.storage.unfinished import UnfinishedGames, name_in
from game.text import numbers
from game.ui.screens.browse.custom import CustomScreen
from game.ui.screens.browse.library import LibraryScreen
from game.ui.screens.browse.modes import ModesScreen
from game.ui.screens.browse.packs import PacksScreen
from game.ui.screens.browse.scores import ScoresScreen
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.menu.attract import Attract
from game.ui.screens.play.launch import resume_file
from game.ui.screens.play.not_saved import save_then
from game.ui.screens.play.opponent_dialog import ChooseOpponent
from game.ui.screens.play.tower_screen import choose_tower
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.services.records_import import RecordsImport
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, command_button, progress_bar
from game.ui.views.cells import Frame, draw_cells, draw_centred
from game.ui.views.medal_views import draw_medal_badge
from game.ui.views.mode_progress import TileNote, menu_notes, note_on_mode

_ART = {
    "modes": "OZ..S. ZZ.SSO OZOS.O SOOZZS",
    "puzzles": "..TTT. XX.TXX X...XX XX@XXX",
    "custom": "SSS.Z S.S.. SSS.Z",
    "editor": "TTT.. T...O TT.OO",
}
_MODES = ("levels", "survival", "sprint", "ultra")
_WORK_A_FRAME = 0.004
"""Seconds."""


class Menu(Screen):
    focus = "levels"
    _left_game: tuple[Path, str] | None = None
    """The latest one's file and name."""
    _revision_read: int | None = None
    _had_pending = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.attract = Attract(host)
        self._import = RecordsImport(host.library)
        self._notes: dict[str, TileNote] = {}
        self._progress: Iterator[dict[str, TileNote]] = iter(())

    def shown(self) -> None:
        self._revision_read = None

    def keep_up(self) -> None:
        self._import.keep_up()
        if self._had_pending and not self.host.library.pending:
            self.host.tell("Everything that waited is saved now.")
        self._had_pending = bool(self.host.library.pending)

    def before_leaving(self, leave: Do) -> None:
        pending = self.host.library.pending
        what = numbers.counted(len(pending), "result")
        save_then(self.host, what, pending.save_all, leave, Answer("give-up", "Quit anyway", leave))

    def removed(self) -> None:
        self._import.close()

    def _read_progress(self) -> Iterator[dict[str, TileNote]]:
        library = self.host.library
        self._left_game = next(
            ((one, name_in(one)) for one in UnfinishedGames(library).paths()), None
        )
        yield {name: note_on_mode(library, name) for name in _MODES}
        yield from menu_notes(library)

    def _follow_scores(self) -> None:
        """The first modes are read at once, and the rest a little in each frame."""
        if (revision := self.host.library.records.database.revision) != self._revision_read:
            self._revision_read = revision
            self._progress = self._read_progress()
            self._notes |= next(self._progress)

    def update(self, seconds: float) -> None:
        deadline = perf_counter() + _WORK_A_FRAME
        for notes in self._progress:
            self._notes |= notes
            if perf_counter() >= deadline:
                break
        self.attract.update(seconds)

    def hidden(self) -> None:
        self.attract.rest()

    def back(self) -> None:
        self.focus, self.host.ui.by_keyboard = "quit", True

    def _play(self, mode: str) -> None:
        self.host.play(bundled_mode(mode))

    def _resume(self, path: Path) -> None:
        self._revision_read = None  # It may have gone, or be damaged.
        resume_file(self.host, path)

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.host.push(screen(self.host))

    def build(self, ui: Ui) -> None:
        p = ui.p
        self.attract.draw_behind(p)
        demo, left = p.canvas.centred(1184, 664).cut_right(360, theme.XL)
        self._follow_scores()
        if self._left_game:
            path, name = self._left_game
            place, demo = demo.cut_top(theme.BUTTON, theme.S)
            label, do = f"Resume {name}".strip(), partial(self._resume, path)
            button(ui, place, "resume", label, do, "clock", chosen=True, tip="The game you left")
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
            _tile(ui, box, tile, self._notes.get(name, TileNote()))
        for tile, box in zip(self._more_tiles(), slots[len(_MODES) :], strict=True):
            _tile(ui, box, tile, self._notes.get(tile.id, TileNote()))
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
        modes, puzzles = self._opens(ModesScreen), self._opens(PacksScreen)
        versus, tower = self._opens(ChooseOpponent), partial(choose_tower, self.host)
        against = "Rows or colours, against a bot or a friend"
        return [
            Command(
                "modes", "Modes", modes, tip="Races, drills, colours, tilings, towers, a tutorial"
            ),
            Command(
                "puzzles",
                "Puzzles",
                puzzles,
                tip="Learn each gravity. Today's puzzle and challenge are here.",
            ),
            Command("versus", "Versus", versus, tip=against),
            Command("tower", "Tower", tower, tip="Stack the pieces as real bodies"),
        ]


def _tile(ui: Ui, box: Box, tile: Command, note: TileNote) -> None:
    card(ui, box, tile.id, tile.do, tip=tile.tip)
    column = Stack(box.inset(theme.S, theme.ROOMY), 0)
    draw_centred(
        ui.p, emblem(_ART.get(tile.id) or drawing_of_mode(tile.id)), column.top(80), theme.CELL_M
    )
    label = column.rest._replace(h=theme.CONTROL) if note.text else column.rest
    ui.p.text(tile.label, label, size=theme.SUBTITLE, align=CENTRE, bold=True)
    ui.p.text(note.text, column.bottom(theme.M), theme.ACCENT, theme.FINE, CENTRE)
    draw_medal_badge(ui.p, box, note.medal)
    if note.share is not None:
        progress_bar(ui.p, box.inset(theme.M, theme.XS).cut_bottom(theme.WALL)[0], note.share)


def _wide_tile(ui: Ui, box: Box, tile: Command, about: str) -> None:
    card(ui, box, tile.id, tile.do)
    picture, text = box.inset(theme.M, theme.M).cut_left(96, theme.M)
    draw_centred(ui.p, emblem(_ART[tile.id]), picture, theme.CELL_M)
    title, line = text.rows(2)
    ui.p.text(tile.label, title, size=theme.LARGE, bold=True)
    ui.p.text(about, line, theme.MUTED, theme.SMALL)
