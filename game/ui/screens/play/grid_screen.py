"""Playing a level on the grid."""

from functools import partial
from secrets import randbits

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.playback import Recording
from game.formats.model.level import LevelDoc
from game.render import theme
from game.replays.review import Review
from game.search.bot.bot import SKILLS
from game.storage.opponents import PERSON
from game.storage.unfinished import ResumeState
from game.ui.input.bot_seat import BotSeat
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_mouse_placing, add_tray_picking
from game.ui.screens.play.result_saver import Awards
from game.ui.screens.play.series import Series
from game.ui.screens.play_options import DEFAULT_OPTIONS, PlayOptions
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import Layout
from game.ui.views.scenes import GridScene
from game.ui.views.well_view import WellView

_TICKS_BETWEEN_ROUNDS = 170


class GridScreen(GameScreen):
    scene: GridScene
    bot: BotSeat | None = None

    def __init__(self, host: Host, doc: LevelDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
        if options.opponent == PERSON:
            self.seat_names = ("first", "second")
        if options.opponent:
            rounds = options.waiting.state.rounds if options.waiting else ()
            self.series = Series(options.opponent, options.first_to, rounds)
        super().__init__(host, doc, options)

    @property
    def match(self) -> Match:
        assert isinstance(self.run.match, Match)
        return self.run.match

    @property
    def play(self) -> Play:
        return self.match.games[0].play

    @property
    def views(self) -> list[WellView]:
        return self.scene.show.wells

    def new_game(self, seed: int | None, start: Review | None) -> None:
        super().new_game(seed, start)
        if self.options.is_practice:  # A recording may be somebody else's.
            for game, handling in zip(self.match.games, self.handlings, strict=False):
                game.handling = handling
        if self.series:
            self.series.begin_round()

    def set_up(self) -> None:
        if self.has_bot:
            skill = SKILLS[self.options.opponent]
            self.bot = self.bot or BotSeat(self.level, skill, randbits(32), self.host.warn)
            self.bot.sit(self.match, 1)

    def tick(self) -> None:
        if self.bot:
            self.bot.tick()
        super().tick()

    def awards(self) -> Awards:
        winner, series = self.match.winner, self.series
        if not series:
            return Awards()
        series.end_round(self.run, winner)
        return Awards(wins_match=not winner if series.is_decided and winner is not None else None)

    def resume_state(self) -> ResumeState:
        series = self.series
        return (
            ResumeState(first_to=series.first_to, rounds=series.figures)
            if series
            else ResumeState()
        )

    def finish(self) -> None:
        super().finish()
        if self.options.tested and self.run.attempt().won:
            self.options.tested(Recording.of(self.match))

    def show_result(self) -> None:
        if not self.series or self.series.is_decided:
            super().show_result()
        elif self.ticks_since_end >= _TICKS_BETWEEN_ROUNDS:
            self.restart()

    def removed(self) -> None:
        super().removed()
        if self.bot:
            self.bot.close()

    def _draw_round(self, p: Painter, series: Series) -> None:
        panel = p.canvas.centred(420, 170)
        p.rect(panel, theme.GROUND, theme.LARGE_RADIUS)
        p.rect(panel, theme.ACCENT, theme.LARGE_RADIUS, theme.OUTLINE)
        headline, tally = panel.inset(theme.M).cut_top(theme.BUTTON)
        p.text(series.headline, headline, size=theme.FIGURE, align=CENTRE, bold=True)
        p.text(series.tally, tally, theme.ACCENT, theme.HUGE, CENTRE, True)

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        play = self.play
        if self.series and self.ticks_since_end and not self.series.is_decided:
            self._draw_round(ui.p, self.series)
        if self.standby.ticks or len(self.seat_names) > 1:
            return layout.about
        if play.hovers:
            add_mouse_placing(ui, self.views[0], self.tap)
        if self.match.games[0].in_control:
            add_tray_picking(ui, play.hand, layout.tray, self.tap, play.has_room)
            if layout.hold and play.hovers:
                ui.add(
                    Control("hold", layout.hold, partial(self.tap, Action.HOLD), focusable=False)
                )
        return layout.about
