"""The title screen."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.formats.documents import bundled_pack
from game.formats.model.bundled import JOURNEY
from game.language import joined, tr, trn
from game.render import theme
from game.session.campaign import CampaignProgress
from game.session.options import DEFAULT_OPTIONS
from game.storage.unfinished import UnfinishedGames, level_key_in, name_in
from game.text.campaigns import chapter_name, level_name
from game.ui.screens.browse.library import LibraryScreen
from game.ui.screens.campaign.map_screen import CampaignMap
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.menu.doors import Door, wide_door
from game.ui.screens.menu.play_menu import PlayMenu
from game.ui.screens.menu.together_menu import TogetherMenu
from game.ui.screens.play.launch import resume_file
from game.ui.screens.play.not_saved import save_then
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.screens.welcome.showcase import Showcase
from game.ui.screens.welcome.title import build_language_button, draw_title
from game.ui.services.records_import import RecordsImport
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_row
from game.ui.views.mode_progress import TileNote, share_note

_DRAWINGS = {  # not shown
    "continue": "SS.. SSS. SSSS SSS. SS..",
    "journey": ".OOO. OOO.. OO..T OOO.. .OOO.",
    "play": "..TTT. J..T.S JJJ.SS ZZ*OS.",
    "editor": ".Z.Z. ZZZZZ .ZZZ. ..Z..",
    "together": ".I...L. III.LLL .I...L. I.I.L.L",
}


def _results_not_saved(count: int, cause: str) -> str:
    return trn(
        "{count} result cannot be saved: {cause}.",
        "{count} results cannot be saved: {cause}.",
        count,
        cause=cause,
    )


class Menu(Screen):
    _left_game: tuple[Path, str] | None = None
    """The latest one's file and name."""
    _journey: CampaignProgress | None = None
    """Only once there is a record of anything."""
    _revision_read: int | None = None
    _had_pending = False
    _first_door = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.showcase = Showcase(host)
        self._import = RecordsImport(host.library)

    def shown(self) -> None:
        self._revision_read = None

    def keep_up(self) -> None:
        self._import.keep_up()
        if self._had_pending and not self.host.library.pending:
            self.host.tell(tr("Everything that waited is saved now."))
        self._had_pending = bool(self.host.library.pending)

    def before_leaving(self, leave: Do) -> None:
        pending = self.host.library.pending
        refusal = partial(_results_not_saved, len(pending))
        save_then(
            self.host, refusal, pending.save_all, leave, Answer("give-up", tr("Quit anyway"), leave)
        )

    def removed(self) -> None:
        self._import.close()

    def _follow_scores(self) -> None:
        library = self.host.library
        if (revision := library.records.database.revision) != self._revision_read:
            self._revision_read, paths = revision, UnfinishedGames(library).paths()
            self._left_game = next(((one, name_in(one)) for one in paths), None)
            if library.records.has_progress:
                self._journey = self._journey or CampaignProgress(library, bundled_pack(JOURNEY))
                self._journey.read()

    def update(self, seconds: float) -> None:
        self.showcase.update(seconds)

    def hidden(self) -> None:
        self.showcase.rest()

    def back(self) -> None:
        self.focus, self.host.ui.by_keyboard = "quit", True

    def _open_journey(self) -> CampaignMap:
        self.host.push(screen := CampaignMap(self.host, bundled_pack(JOURNEY)))
        return screen

    def _go_on_with_journey(self, index: int) -> None:
        """A chapter that is yet to begin tells its story first."""
        screen = self._open_journey()
        if index != screen.progress.spans[screen.pack.chapter_of(index) or 0].start:
            screen.play(index)

    def _resume(self, path: Path) -> None:
        self._revision_read = None  # It may have gone, or be damaged.
        journey = self._journey or CampaignProgress(self.host.library, bundled_pack(JOURNEY))
        index = journey.index_of(level_key_in(path))
        options = DEFAULT_OPTIONS if index is None else self._open_journey().options_for(index)
        resume_file(self.host, path, options)

    def _opens(self, screen: type[Screen]) -> Do:
        return lambda: self.host.push(screen(self.host))

    def _doors(self) -> Iterator[Door]:
        journey, go_on = self._journey, _DRAWINGS["continue"]
        if self._left_game:
            path, name = self._left_game
            about = (
                tr("The game of {name} that you left", name=name)
                if name
                else tr("The game that you left")
            )
            yield Door("resume", tr("Continue"), about, go_on, partial(self._resume, path))
        elif journey and journey.count and (index := journey.next_level) is not None:
            chapter = chapter_name(journey.pack, journey.pack.chapter_of(index) or 0)
            about = joined(" · ", (chapter, level_name(journey.pack, index)))
            do = partial(self._go_on_with_journey, index)
            yield Door("continue", tr("Continue"), about, go_on, do)
        about = tr("Put the Moon back together")
        yield Door("journey", tr("Journey"), about, _DRAWINGS["journey"], self._open_journey)
        about = tr("Quick games, puzzles and towers")
        yield Door("play", tr("Play"), about, _DRAWINGS["play"], self._opens(PlayMenu))
        about = tr("Draw shapes, levels and rules")
        yield Door("editor", tr("Create"), about, _DRAWINGS["editor"], self.host.edit)
        about = tr("Online rooms, duels and challenges")
        yield Door(
            "together", tr("Together"), about, _DRAWINGS["together"], self._opens(TogetherMenu)
        )

    def build(self, ui: Ui) -> None:
        foot, room = draw_title(ui, self.showcase).cut_bottom(theme.BUTTON, theme.ROOMY)
        self._follow_scores()
        doors, journey = [*self._doors()], self._journey
        if self.focus in (self._first_door, "resume", "continue"):
            self.focus = doors[0].id
        self._first_door = doors[0].id
        note = share_note(journey.count, journey.most, "medals") if journey else TileNote()
        for door, box in zip(doors, room.rows(len(doors), theme.S), strict=True):
            wide_door(
                ui, box, door, door.id == self.focus, note if door.id == "journey" else TileNote()
            )
        small = (
            Command("library", tr("Library"), self._opens(LibraryScreen), "folder"),
            Command("settings", tr("Settings"), self._opens(SettingsScreen), "sliders"),
            Command("help", tr("Help"), self.host.show_help, "help"),
            Command("quit", tr("Quit"), self.host.quit, "power"),
        )
        command_row(ui, foot, small)
        build_language_button(ui, self.host)
