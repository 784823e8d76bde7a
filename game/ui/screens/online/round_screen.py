"""An online round, as it is played or watched. The room's screen makes it tick."""

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.play.progress import Progress
from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import LookDoc
from game.language import tr
from game.render import theme
from game.session.online_round import OnlineRound
from game.session.options import DEFAULT_OPTIONS
from game.session.purpose import shows_skill
from game.systems.keys import Key
from game.text.online import name_of
from game.text.players import YOU
from game.ui.input.seats import Seats
from game.ui.screens.online.round_menu import RoundMenu
from game.ui.screens.online.round_notes import (
    draw_first_keys,
    draw_notice_card,
    draw_round_tag,
    ticks_left,
)
from game.ui.screens.online.round_result import RoundResult, fate_in_round
from game.ui.screens.online.visit import Visit
from game.ui.screens.play.game_screen import (
    ENDING_SOUNDS,
    build_corner_button,
    is_kept_from_controls,
    ticks_before_result,
)
from game.ui.screens.play.mouse_placing import add_mouse
from game.ui.screens.play.side_text import draw_surroundings, hovers, key_hint, words_on
from game.ui.screens.play.small_well_controls import SmallWellControls
from game.ui.screens.screen import Screen
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import Layout, Panel
from game.ui.views.key_view import draw_side_key, key_of
from game.ui.views.live_figures import live_figures
from game.ui.views.scenes import scene_of

_SEAT = "solo"
_UNNOTICED_WAIT = TICKS_PER_SECOND // 3
_TO_SEE_ONES_PLACE = 3 * TICKS_PER_SECOND
_SLOW = tr("Your moves take long to reach the host. The game goes on once they have.")


class RoundScreen(Screen):
    takes_imports = False
    is_busy = True
    can_restart = False

    def __init__(self, visit: Visit, round: OnlineRound) -> None:
        super().__init__(visit.host)
        self.visit, self.round, self.match = visit, round, round.match
        self.level, self._own = round.match.level, round.own
        self._viewer = viewer = round.own or 0
        self.scene = scene_of(self.host, self.match, round.doc.looks, viewer)
        self.has_targets = self.scene.has_small_wells
        self.seats = Seats(
            self.host.devices, {viewer: _SEAT}, lambda: hovers(self._play), round.apply
        )
        self._small_wells = SmallWellControls(self.scene, self.match, round.own, self._aim)
        self._ticks_waited = self._ticks_out = self._ticks_since_end = 0
        self._has_result = False
        round.on_tick = self._tick

    @property
    def _play(self) -> Progress:
        return self.match.games[self._viewer].play

    @property
    def look(self) -> LookDoc:
        return self.scene.look

    # Time.

    def _tick(self, events: list[list[Event]]) -> None:
        round, own, is_open = self.round, self._own, self in self.host.screens
        if not (is_open or round.play.is_on):
            return
        self.scene.tick(events, {self.scene.large} if is_open else ())
        if not round.play.is_on:
            self._ticks_since_end += 1
            if self._ticks_since_end == 1:
                self.host.audio.play(ENDING_SOUNDS[fate_in_round(round)])
        elif own is not None and round.is_playing:
            self._follow_waiting(self.match.clocks[own].is_waiting)
        elif own is not None:
            self._ticks_out += 1
            if self._ticks_out == _TO_SEE_ONES_PLACE and self.scene.large == own:
                self.scene.watch_next()

    def _follow_waiting(self, is_waiting: bool) -> None:
        """A game that waits takes no presses, so a direction that is held by then is new to it."""
        if self._ticks_waited and not is_waiting and self.host.screens[-1] is self:
            self.seats.release_all()
            self.seats.press_held_directions()
        self._ticks_waited = self._ticks_waited + 1 if is_waiting else 0

    def keep_up(self) -> None:
        """The result takes the place of the menu, but waits for any other dialog."""
        screens = self.host.screens
        if self._has_result or self._ticks_since_end < ticks_before_result(self.scene):
            return
        if self in screens and isinstance(screens[-1], RoundMenu):
            screens[-1].close()
        if self.host.screens[-1] is self:
            self._has_result = True
            self.visit.push(RoundResult(self.visit, self.round, self.scene, self.seats, self.close))

    # Keys.

    def _aim(self, target: int) -> None:
        if isinstance(self.match, Match) and self.round.is_playing:
            self.match.aim(self._viewer, target)

    def _tap(self, action: Action) -> None:
        for pressed in self.seats.tap_of(self._viewer, action):
            self.round.apply(self._viewer, action, pressed)

    def key_down(self, key: Key) -> bool:
        action = self.seats.press(key)
        if action == "aim":
            self._small_wells.next()
        elif action == "pause" or (not action and key.position == "Esc"):
            self.back()
        return bool(action) or is_kept_from_controls(key)

    def key_up(self, key: Key) -> None:
        self.seats.release(key)

    def back(self) -> None:
        if self.round.play.is_on:
            self.visit.push(RoundMenu(self.visit, self.round, self.seats, self.close))

    def shown(self) -> None:
        self.host.ui.drop_good_news()  # It must not cover the well.
        self.seats.press_held_directions()

    def hidden(self) -> None:
        self.seats.release_all()

    # What is shown.

    def _key_for(self, action: str) -> str:
        return self.host.devices.key_in_play(_SEAT, hovers(self._play), action)

    def _panel(self, player: int) -> Panel:
        round, state = self.round, self.visit.room.state
        entrant, game = round.entrants[player], self.match.games[player]
        member = state.member(entrant.member) if state else None
        is_own, is_away = player == self._own, bool(member and member.is_away and not game.end)
        trouble = tr("Reconnecting") if is_away and not is_own and round.play.is_on else ""
        panel = Panel(
            YOU if is_own else name_of(entrant),
            name=round.doc.name,
            state=trouble or self.visit.leaver_state(round, player),
            wins=member.wins if member else 0,
        )
        if not is_own or player in self.scene.small:
            return panel
        is_shown = shows_skill(self.level, DEFAULT_OPTIONS, self.host.settings)
        live = live_figures(game, round.statistics) if is_shown else []
        return panel._replace(live=live, hold_key=self._key_for(Action.HOLD))

    def _hold_up(self) -> tuple[str, str, str] | None:
        """Why the game stands still: a title, a sentence and their colour."""
        round, own = self.round, self._own
        if not round.play.is_on:
            return None
        if trouble := self.visit.lost_connection:
            return tr("Reconnecting"), trouble, theme.WARNING
        if own is None or not round.is_playing or self._ticks_waited < _UNNOTICED_WAIT:
            return None
        if round.play.ticks_until_ready(own):
            return tr("Get ready"), "", theme.ACCENT
        return tr("Waiting for the host"), _SLOW, theme.WARNING

    def _draw_words(self, ui: Ui, layout: Layout) -> None:
        p, play = ui.p, self.match.games[self.scene.large].play
        hint = key_hint(play, self._key_for) if self.round.is_playing else ""
        with p.side_by_side():
            rest = draw_surroundings(p, layout.about, words_on(p, self.round.doc, play, hint))
            draw_side_key(p, key_of(p, play), rest, layout.under_next, more=tr("Esc for more"))

    def build(self, ui: Ui) -> None:
        p, round, scene = ui.p, self.round, self.scene
        ui.animate()
        panels = [*map(self._panel, range(len(round.entrants)))]
        layout = scene.draw(p, p.canvas.inset(theme.L, theme.M), panels)
        self._draw_words(ui, layout)
        if round.play.is_on:
            left = ticks_left(round, scene.large)
            strip = draw_round_tag(p, layout.strip, left, not round.is_playing)
            self._small_wells.build(ui, layout._replace(strip=strip), self._key_for("aim"))
            build_corner_button(ui, "menu", tr("Menu (Esc)"), self.back, "menu")
        if hold_up := self._hold_up():
            draw_notice_card(p, layout.well, *hold_up)
        elif round.is_playing and self.match.games[self._viewer].countdown:
            if not hovers(self._play):
                draw_first_keys(p, layout.well, self.host.settings.keys_known, self._key_for)
        elif round.is_playing and not self._ticks_waited:
            add_mouse(ui, scene, layout, self._tap)
