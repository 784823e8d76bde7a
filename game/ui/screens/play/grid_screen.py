"""Playing a level on the grid."""

from functools import partial

from game.engine.match import Match
from game.engine.play.play import Play
from game.language import trn
from game.render import theme
from game.session.fate import fate_in
from game.session.series import Series
from game.text.special_key import ENTRY_MARK, entries_ahead
from game.ui.screens.play.briefing import Briefing
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_mouse
from game.ui.screens.play.result_summary import round_headline, tally_text
from game.ui.screens.play.small_well_controls import SmallWellControls
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog_ground
from game.ui.views.grid_scene import GridScene
from game.ui.views.hud import Layout
from game.ui.views.result_card import BANNER_HEIGHT, UNTINTED, draw_banner

_TICKS_BETWEEN_ROUNDS = 170
_ROUND_CARD = 480, 220


class GridScreen(GameScreen):
    scene: GridScene
    _told: set[tuple[str, str]] | None = None
    """The lines of the key that the player has been shown, once there has been a briefing."""
    _stage_told = 0

    @property
    def match(self) -> Match:
        assert isinstance(self.session.match, Match)
        return self.session.match

    @property
    def play(self) -> Play:
        return self.match.games[self.session.own].play

    def show_match(self) -> None:
        super().show_match()
        self.has_targets = self.scene.has_small_wells
        match, own = self.match, self.session.own
        self._small_wells = SmallWellControls(self.scene, match, own, partial(match.aim, own))

    def aim(self) -> None:
        self._small_wells.next()

    def watch_the_rest(self) -> None:
        super().watch_the_rest()
        if self.match.games[self.scene.large].end:
            self.scene.watch_next()

    def brief(self) -> None:
        """Holds the game back while the key has lines that the player has not seen. A puzzle
        without a clock has its key beside it, and all the time to read it."""
        session, play, is_first = self.session, self.play, self._told is None
        told = self._told = self._told or set()
        self._stage_told = play.stage_number
        has_time = self.doc.is_puzzle and not (session.is_timed or session.options.rival)
        teaches = is_first and session.has_a_lesson
        if has_time or (session.options.is_test and not teaches):
            return
        ahead = entries_ahead(self.level, play.stage_number)
        new = [one for one in ahead if (one.title, one.text) not in told]
        if any(one is not ENTRY_MARK for one in new) or (is_first and play.level.fails) or teaches:
            told.update((one.title, one.text) for one in new)
            self.host.push(Briefing(self, new, is_news=not is_first))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        stage = self.play.stage_number
        if self._told is not None and stage != self._stage_told and not self.session.is_over:
            self.brief()

    def show_result(self) -> None:
        if not self.session.series or self.session.series.is_decided or self._result_due:
            super().show_result()
        elif self.ticks_since_end >= _TICKS_BETWEEN_ROUNDS:
            self.restart()

    def _draw_round(self, p: Painter, series: Series) -> None:
        panel, fate = p.canvas.centred(*_ROUND_CARD), fate_in(self.session, series)
        dialog_ground(p, panel, UNTINTED)
        banner, tally = panel.cut_top(BANNER_HEIGHT)
        goal = trn(
            "The first to win {count} round takes the match",
            "The first to win {count} rounds takes the match",
            series.first_to,
        )
        if series.lone is not None:
            goal = trn(
                "Win {count} round before the bots do",
                "Win {count} rounds before the bots do",
                series.first_to,
            )
        draw_banner(p, banner, fate, round_headline(self.session, series), goal)
        p.text(tally_text(series), tally, theme.TEXT, theme.HUGE, CENTRE, True)

    def build_on_well(self, ui: Ui, layout: Layout) -> None:
        series = self.session.series
        if series and self.ticks_since_end and not (series.is_decided or self._result_due):
            self._draw_round(ui.p, series)
        if layout.cards and not self.match.over and (self._result_due or not self.session.result):
            seat = self.session.players[self.session.own].seat
            self._small_wells.build(ui, layout, self.host.devices.key_in_play(seat, False, "aim"))
        if self.session.standby.ticks or len(self.seat_names) > 1 or self.session.game.end:
            return
        add_mouse(ui, self.scene, layout, self.tap)
