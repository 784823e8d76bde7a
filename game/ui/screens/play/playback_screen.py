"""Watching a recorded game."""

from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter

from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import LookDoc
from game.language import joined, tr, trc, trn
from game.render import theme
from game.replays.any_match import playback_of
from game.replays.settled_places import settled_place
from game.replays.stepper import Stepper
from game.systems.keys import Key
from game.text import numbers
from game.text.endings import ending_text
from game.text.results import place_text
from game.ui.input.ticker import Ticker
from game.ui.screens.play.replay_controls import BACK, FORWARD, STEP_WIDTH, StepControls
from game.ui.screens.play.small_well_controls import SmallWellControls
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Shortcut
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, command_row, slider
from game.ui.views.hud import Panel
from game.ui.views.key_view import draw_side_key, key_of
from game.ui.views.level_text import Paragraph, draw_paragraphs, level_words
from game.ui.views.scenes import scene_of

_SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
_JUMP = 5 * TICKS_PER_SECOND
_POSITION_WIDTH = 330
_WATCH_KEY, _PAUSE_KEY = "V", "Space"  # not shown
_WORK_A_FRAME = 0.03
"""Seconds."""


class PlaybackScreen(Screen):
    focus = "position"
    speeds = _SPEEDS

    def __init__(
        self,
        host: Host,
        title: str,
        level: Level,
        recording: Recording,
        names: Sequence[str] = (),
        start: int = 0,
        looks: Sequence[LookDoc] = (),
    ) -> None:
        """`start` is the tick to begin at."""
        super().__init__(host)
        self.title, self._looks = title, looks
        self._panels = [Panel(one, name=title) for one in names or [""] * len(recording.logs)]
        self.playback = playback_of(level, recording)
        self.playing, self.speed = True, 1.0
        self._ticker = Ticker()
        self._stepper, self._steps = Stepper(self.playback), StepControls(host, self._step)
        self.drawing_keys = self._steps.keys
        self._show_match(recording.own)
        self.seek(max(start, recording.countdown))

    @property
    def look(self) -> LookDoc:
        return self.scene.look

    @property
    def watched(self) -> int:
        """The player whose well is large."""
        return self.scene.large

    def _show_match(self, watched: int) -> None:
        self._shown = match = self.playback.match
        self.scene = scene_of(self.host, match, self._looks, self.playback.recording.own)
        self._small_wells: SmallWellControls | None = None
        if self.scene.has_small_wells:
            self.scene.watch(watched)
            self._small_wells = SmallWellControls(self.scene, match)

    def _travel(self) -> None:
        """A long way is gone over several frames. The way back is played in a new match, and so
        the old picture can stay until it has arrived."""
        if self._stepper.work(_WORK_A_FRAME) or self.playback.match is self._shown:
            self._show_match(self.watched)

    def seek(self, tick: int) -> None:
        self._stepper.go_to(tick)
        self._travel()

    def _step(self, take: Callable[[Stepper], object]) -> None:
        self.playing = False
        self._stepper.player = self.watched
        take(self._stepper)
        self._travel()

    def key_down(self, key: Key) -> bool:
        if self._small_wells and key.pad and key.name in self.host.devices.bindings("pad")["aim"]:
            self._small_wells.next()
            return True
        return self._steps.key_down(key)

    def key_up(self, key: Key) -> None:
        self._steps.key_up(key)

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playback.finished:
            self.seek(self.playback.recording.countdown)

    def update(self, seconds: float) -> None:
        if self._stepper.target is not None:
            self._travel()
            return
        self._steps.repeat()
        deadline = perf_counter() + _WORK_A_FRAME
        for _ in self._ticker.ticks(seconds, self.speed * (self.playing and not self.host.ui.drag)):
            playback = self.playback
            events = [[]] * len(playback.applied) if playback.finished else self._stepper.step()
            self.scene.tick(events, range(len(events)) if self.speed <= 1 else ())
            if perf_counter() > deadline:
                break
        self.playing &= not self.playback.finished

    def commands(self) -> list[Command]:
        """They get a row of their own."""
        return []

    def words(self) -> list[Paragraph]:
        """What stands under the goal: the words of the stage, or how the game ended."""
        match = self._shown
        game = match.games[self.watched]
        if not (end := game.end):
            return level_words(game.play, "")
        headline, reason = ending_text(end, game.play)
        if (count := len(match.games)) > 1:
            place = settled_place(match, self.watched)
            headline = place_text(place, count) if place else ""
        return [
            Paragraph(headline, theme.ACCENT if end.won else theme.ERROR, theme.SUBTITLE, 70),
            Paragraph(reason, theme.TEXT, theme.BODY, 170),
        ]

    def _build_position(self, ui: Ui, row: Box) -> None:
        stepper, length = self._stepper, self.playback.length
        at = length if self.playback.finished else stepper.position
        place, track = row.cut_right(_POSITION_WIDTH, theme.S)
        frame, total = max(0, stepper.position - stepper.start), length - stepper.start

        def seek(share: float) -> None:
            self.seek(stepper.start + round(share * total))

        span = max(1, total)  # The countdown is no part of it.
        share = max(0, at - stepper.start) / span
        slider(ui, track, "position", share, seek, min(_JUMP / span, 0.1))
        ui.shortcuts["Home"] = Shortcut(tr("To the start"), partial(seek, 0))
        ui.shortcuts["End"] = Shortcut(tr("To the end"), partial(seek, 1))
        time = joined(" / ", (numbers.clock(one, False) for one in (min(frame, total), total)))
        pieces = self.playback.match.games[self.watched].play.tally.pieces
        placed = trn("{count} piece", "{count} pieces", pieces)
        told = joined("  ·  ", (placed, tr("frame {number}", number=frame), time))
        is_there = stepper.target is None
        ui.p.figure(told if is_there else tr("Winding…"), place, theme.MUTED, theme.SMALL, RIGHT)

    def _build_transport(self, ui: Ui, row: Box) -> None:
        stepper, bar = self._stepper, Stack(row, theme.S)
        button(
            ui,
            bar.left(theme.BUTTON_S),
            "back",
            tr("Back"),
            self.back,
            "back",
            tip=tr("Back (Esc)"),
        )
        speed = bar.right(theme.BUTTON_S)
        play, pause = trc("a recording", "Play"), tr("Pause")
        for_toggle = max(ui.p.width_of(one, bold=True) for one in (play, pause)) + theme.ITEM
        for_toggle = min(max(theme.BUTTON_S, for_toggle), theme.BUTTON_M)
        bar = Stack(row.centred(4 * (STEP_WIDTH + theme.S) + for_toggle, row.h), theme.S)
        for step in BACK:
            self._steps.build(ui, bar.left(STEP_WIDTH), step, stepper.position > stepper.start)
        label, icon = (pause, "pause") if self.playing else (play, "play")
        toggle = Command("play-or-pause", label, self._toggle, icon, _PAUSE_KEY, primary=True)
        command_row(ui, bar.left(for_toggle), [toggle])
        for step in FORWARD:
            self._steps.build(ui, bar.left(STEP_WIDTH), step, not self.playback.finished)
        choice(
            ui,
            speed,
            "speed",
            self.speeds,
            self.speed,
            partial(setattr, self, "speed"),
            tr("Speed"),
        )

    def build(self, ui: Ui) -> None:
        p, commands = ui.p, self.commands()
        if ui.on_top and (self.playing or self._stepper.target is not None):
            ui.animate()
        dock, body = p.canvas.cut_bottom(theme.TITLE_LINE + theme.BAR + 2 * theme.S + theme.SNUG)
        body = body.inset(theme.L, theme.S)
        top, under = body.cut_top(theme.ROW, theme.S)
        # First, since its backdrop covers the whole window.
        layout = self.scene.draw(p, under if commands else body, self._panels)
        if layout.about.w > 120:
            column = Stack(layout.about, theme.S)
            draw_paragraphs(p, column, self.words())
        play = self.playback.match.games[self.watched].play
        if self._small_wells:
            self._small_wells.build(ui, layout, _WATCH_KEY)
            ui.shortcuts[_WATCH_KEY] = Shortcut(tr("Watch another player"), self._small_wells.next)
        draw_side_key(p, key_of(p, play), layout.aside, layout.low_aside)
        command_row(ui, top.centred(len(commands) * theme.FIELD_L, top.h), commands)
        p.panel(dock, theme.GROUND, 0)
        position, transport = dock.inset(theme.L, theme.S).cut_top(theme.TITLE_LINE, theme.SNUG)
        self._build_position(ui, position)
        self._build_transport(ui, transport)
