"""Watching a recorded game."""

from collections.abc import Sequence
from functools import partial
from time import perf_counter

from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import LookDoc
from game.render import theme
from game.replays.any_match import playback_of
from game.replays.review import Review
from game.text import numbers
from game.text.endings import ending_text
from game.ui.input.ticker import Ticker
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, command_row, slider
from game.ui.views.hud import Panel
from game.ui.views.key_view import draw_side_key, key_of
from game.ui.views.level_text import Paragraph, draw_paragraphs, level_words
from game.ui.views.scenes import scene_of

_SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
_JUMP = 5 * TICKS_PER_SECOND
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
        self._panels = [*map(Panel, names)] or [Panel()] * len(recording.logs)
        self.playback = playback_of(level, recording)
        self.playing, self.speed = True, 1.0
        self._ticker = Ticker()
        self._target: int | None = None
        self.seek(max(start, recording.countdown))

    @property
    def look(self) -> LookDoc:
        return self.scene.look

    def seek(self, tick: int) -> None:
        """A long way is gone over several frames."""
        playback, deadline = self.playback, perf_counter() + _WORK_A_FRAME
        tick = max(0, min(tick, playback.length))
        playback.start_towards(tick)
        while playback.tick < tick and not playback.finished and perf_counter() < deadline:
            playback.step()
        self._target = tick if playback.tick < tick and not playback.finished else None
        self.scene = scene_of(self.host, playback.match, self._looks, Review.player)

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playback.finished:
            self.seek(self.playback.recording.countdown)

    def update(self, seconds: float) -> None:
        if self._target is not None:
            self.seek(self._target)
            return
        deadline = perf_counter() + _WORK_A_FRAME
        for _ in self._ticker.ticks(seconds, self.speed * (self.playing and not self.host.ui.drag)):
            playback = self.playback
            events = [[]] * len(playback.applied) if playback.finished else playback.step()
            self.scene.tick(events, range(len(events)) if self.speed <= 1 else ())
            if perf_counter() > deadline:
                break
        self.playing &= not self.playback.finished

    def commands(self) -> list[Command]:
        """They get a row of their own."""
        return []

    def words(self) -> list[Paragraph]:
        """What stands under the title. How a game ended takes the place of its goal."""
        game = self.playback.match.games[Review.player]
        if not (end := game.end):
            return level_words(game.play, "")
        headline, reason = ending_text(end, game.play)
        return [
            Paragraph(headline, theme.ACCENT if end.won else theme.ERROR, theme.SUBTITLE, 70),
            Paragraph(reason, theme.TEXT, theme.BODY, 170),
        ]

    def build(self, ui: Ui) -> None:
        p, playback = ui.p, self.playback
        if ui.on_top and (self.playing or self._target is not None):
            ui.animate()
        row, body = p.canvas.inset(theme.L, theme.ROOMY).cut_bottom(theme.BAR, theme.S)
        commands, game = self.commands(), playback.match.games[Review.player]
        place, above = body.cut_bottom(theme.ROW, theme.S)
        # First, since its backdrop covers the whole window.
        layout = self.scene.draw(p, above if commands else body, self._panels)
        if commands:
            command_row(ui, place.centred(len(commands) * theme.BUTTON_L, place.h), commands)
        if layout.about.w > 120:
            column = Stack(layout.about, theme.S)
            p.text(self.title, column.top(theme.ROW), size=theme.LARGE, bold=True)
            draw_paragraphs(p, column, self.words())
        draw_side_key(p, key_of(p, game.play), layout.aside, layout.under_next)
        bar = Stack(row, theme.S)
        button(ui, bar.left(theme.BUTTON), "back", "Back", self.back, "back", tip="Back (Esc)")
        icon = "pause" if self.playing else "play"
        button(
            ui,
            bar.left(theme.ITEM),
            "play-or-pause",
            "Play or pause",
            self._toggle,
            icon,
            shortcut="Space",
            primary=True,
        )
        choice(
            ui,
            bar.left(theme.BUTTON_S),
            "speed",
            self.speeds,
            self.speed,
            partial(setattr, self, "speed"),
        )
        length = playback.length
        at = length if playback.finished else self._target or playback.tick
        p.figure(
            f"{numbers.clock(at, False)} / {numbers.clock(length, False)}",
            bar.right(theme.BUTTON_S),
            theme.MUTED,
            theme.SMALL,
            RIGHT,
        )
        jump = min(_JUMP / length, 0.1)
        slider(
            ui,
            bar.rest,
            "position",
            at / length,
            lambda share: self.seek(round(share * length)),
            jump,
        )
