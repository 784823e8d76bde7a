"""Watching a replay, and taking a clip from it."""

from collections.abc import Callable
from functools import partial

from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from game.formats.play.positions import position_as_level
from game.jobs.replay_tasks import make_clip
from game.language import shown, tr, trc
from game.render import theme
from game.replays.review import Review
from game.storage.opponents import can_be_raced
from game.storage.versioned import FileVersion
from game.text import numbers
from game.text.made_up_names import with_level_words
from game.text.summaries import REPORTED, player_names
from game.ui.screens.dialogs.challenge_share import ChallengeShare
from game.ui.screens.dialogs.file_browser import SaveAs
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.dialogs.share import Share, export, export_folder
from game.ui.screens.play.from_replay import catch_up, practise_from, race
from game.ui.screens.play.playback_screen import PlaybackScreen
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, labelled
from game.ui.views.level_text import Paragraph

_LONGEST_CLIP = 30


class ReplayScreen(PlaybackScreen):
    def __init__(self, host: Host, doc: ReplayDoc) -> None:
        doc = with_level_words(doc)
        level, names = to_level(doc.level), player_names(doc)
        super().__init__(host, doc.name, level, doc.recording(), names, looks=doc.level.looks)
        self.doc = doc

    def words(self) -> list[Paragraph]:
        note = Paragraph(REPORTED if self.doc.is_reported else "", theme.MUTED, theme.SMALL, 130)
        return [*super().words(), note]

    def _practise(self) -> None:
        """From its end, that is from before the last piece."""
        self.playing, tick = False, self.playback.tick
        if not self.playback.match.games[self.doc.own].end:
            practise_from(self.host, self.doc, tick)
            return

        def before_the_end(whole: Review) -> None:
            clock = whole.statistics.clock_before(whole.attempt.pieces)
            practise_from(self.host, self.doc, self.doc.countdown + clock)

        catch_up(self.host, Review(self.doc, self.playback.match.level), before_the_end)

    def _race(self) -> None:
        race(self.host, Review(self.doc, self.playback.match.level))

    def _clip(self) -> None:
        self.host.push(Clip(self))

    def _edit(self) -> None:
        game, self.playing = self.playback.match.games[self.watched], False
        assert isinstance(game, Game)
        self.host.edit(position_as_level(self.doc.level, game.play))

    def commands(self) -> list[Command]:
        host, doc, level = self.host, self.doc, self.playback.match.level

        def opens(dialog: Callable[[Host, ReplayDoc], Dialog]) -> Do:
            return lambda: host.push(dialog(host, doc))

        tip, commands = tr("As practice, with undo"), []
        if not doc.online:
            commands.append(
                Command("here", tr("Play from here"), self._practise, "target", "P", tip)
            )
        if level.mode_traits.has_grid:
            commands.append(Command("edit", tr("Edit this position"), self._edit, "brush", "E"))
        if can_be_raced(doc):
            tip = tr("The same pieces, beside this game")
            commands.append(Command("race", tr("Race this game"), self._race, "flag", tip=tip))
        if can_be_raced(doc) and not doc.challenge:
            tip = tr("Send it to a friend, to be beaten")
            commands.append(
                Command(
                    "challenge", tr("Challenge a friend"), opens(ChallengeShare), "cup", tip=tip
                )
            )
        if level.mode_traits.has_grid:
            tip = tr("An animated picture of a few seconds")
            commands.append(Command("clip", tr("Save a GIF"), self._clip, "picture", "G", tip))
        return [*commands, Command("share", tr("Share"), opens(Share), "share", "Ctrl+E")]


class Clip(Dialog):
    focus = "save-the-gif"

    def __init__(self, screen: ReplayScreen) -> None:
        super().__init__(screen.host)
        self._playback, self._name = screen.playback, shown(screen.title)
        self._names, self._watched = player_names(screen.doc), screen.watched
        self._total = -(-self._playback.length // TICKS_PER_SECOND)
        self.seconds = min(10, self._total)
        self.start = max(0, self._playback.tick // TICKS_PER_SECOND + 1 - self.seconds)

    def _begin(self, target: FileVersion) -> None:
        playback, start = self._playback, self.start * TICKS_PER_SECOND
        end = min(playback.length, start + self.seconds * TICKS_PER_SECOND)
        gif = partial(
            make_clip,
            playback.match.level,
            playback.recording,
            start,
            end,
            self._names,
            self._watched,
        )
        self.answer(partial(export, self.host, target, gif))

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, tr("Save a clip"), theme.DIALOG_S, 270), theme.S)
        row = column.bottom(theme.BUTTON)
        clock = numbers.clock(self.start * TICKS_PER_SECOND, False)
        for id, label, field, least, most, written in (
            ("from", trc("start of a clip", "From"), "start", 0, self._total - 1, clock),
            ("seconds", trc("length of a clip", "Seconds"), "seconds", 1, _LONGEST_CLIP, ""),
        ):
            place = labelled(ui.p, column.top(theme.CONTROL), label)
            value, change = getattr(self, field), partial(setattr, self, field)
            number_field(ui, place, id, label, value, change, least, most, shown=written)

        def choose() -> None:
            self.host.push(
                SaveAs(
                    self.host, tr("Save the clip"), export_folder(), self._begin, self._name, ".gif"
                )
            )

        button(ui, row, "save-the-gif", tr("Save the GIF"), choose, "picture", primary=True)
