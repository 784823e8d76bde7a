"""What the screens of a grid game and of a tower share: they show a session and pass it keys."""

from collections.abc import Callable
from functools import partial
from math import inf

from game.engine.inputs import Action
from game.engine.play.progress import Progress
from game.engine.ranking import BY_PIECES
from game.formats.model.look import LookDoc
from game.language import tr, trc, with_label
from game.render import theme
from game.replays.review import Review
from game.replays.statistics import Waste
from game.session.fate import Fate, fate_of
from game.session.medals import BRONZE, medal_in_sight, targets_in_words
from game.session.purpose import can_restart_on_waste, shows_pace, shows_skill
from game.session.session import Session
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.input.ticker import Ticker
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.from_replay import catch_up
from game.ui.screens.play.key_coach import KeyCoach
from game.ui.screens.play.keyed_buttons import keyed_row
from game.ui.screens.play.not_saved import save_then
from game.ui.screens.play.overlay import REDO_KEYS, TEST_KEY, UNDO_KEYS
from game.ui.screens.play.pause_dialog import Pause
from game.ui.screens.play.result_screen import Result
from game.ui.screens.play.result_summary import well_title
from game.ui.screens.play.rival_panel import RIVAL_WIDTH, RivalPanel
from game.ui.screens.play.side_text import (
    KEY_LINE,
    draw_key_line,
    draw_surroundings,
    hovers,
    key_hint,
    words_beside,
)
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row
from game.ui.views.callouts import draw_countdown, draw_wait
from game.ui.views.hint_cards import HintCard, draw_hint_card
from game.ui.views.hud import NOWHERE, Layout, Margins, Panel
from game.ui.views.key_view import SIDE_KEY_WIDTH, draw_side_key, key_of, side_key_height
from game.ui.views.level_text import paragraphs_height
from game.ui.views.live_figures import LiveFigure, lead_figure, live_figures
from game.ui.views.medal_views import medal_name
from game.ui.views.restart_note import draw_restart_note
from game.ui.views.scenes import Scene, scene_of

_TICKS_BEFORE_RESULT = 50
_TICKS_TO_SEE_A_FALL = 110
_SECONDS_TO_READ = 4
ENDING_SOUNDS = {Fate.WON: "won", Fate.LOST: "lost", Fate.FINISHED: "level"}


def ticks_before_result(scene: Scene) -> int:
    return _TICKS_TO_SEE_A_FALL if scene.ends_in_a_fall else _TICKS_BEFORE_RESULT


def is_kept_from_controls(key: Key) -> bool:
    """In play, no key moves the focus or presses a button."""
    is_for_controls = key.name in ("Esc", "Enter", "Tab", "Space", TEST_KEY) and not key.alt
    return bool(key.pad) or is_for_controls


def build_corner_button(ui: Ui, id: str, label: str, do: Do, icon: str) -> None:
    corner = ui.p.canvas.inset(theme.ROOMY).cut_top(theme.BAR)[0].cut_right(theme.BAR)[0]
    button(ui, corner, id, label, do, icon, tip=label)


def _game_not_saved(cause: str) -> str:
    return tr("The game cannot be saved: {cause}.", cause=cause)


class GameScreen(Screen):
    takes_imports = False

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self.session, self.doc, self.level = session, session.doc, session.level
        seats = session.options.seats
        self.seat_names = tuple(seats.values())
        self.seats = Seats(host.devices, seats, lambda: hovers(self.play), session.apply)
        self._key_coach = KeyCoach(host, session)
        self._was_hidden = False
        self.last_played = -inf
        """When a key of play was last pressed."""
        self._restarted_for: tuple[Waste, float] | None = None
        """And until when that is said."""
        self._news = ""
        """What was saved, to be told once the screen has closed."""
        self._targets = targets_in_words(self.doc)
        self._rival = self._new_rival()
        self.show_match()

    @property
    def play(self) -> Progress:
        return self.session.game.play

    @property
    def look(self) -> LookDoc:
        return self.scene.look

    def show_match(self) -> None:
        """At first, and after each restart and undo."""
        session = self.session
        self._shown, self._ticker, self.ticks_since_end = session.match, Ticker(), 0
        self._wasted = session.live.statistics[session.own].latest.wasted
        self._result_due = 0
        """The ticks since the end from which the result is near. Watching on puts it off."""
        self.scene = scene_of(self.host, session.match, self.doc.looks, session.own)
        self.seats.carry_over()
        is_for_medals = session.doc.medals.targets and session.options.has_records
        self._medal_held = session.records.medals.earned if is_for_medals else 0

    def _new_rival(self) -> RivalPanel | None:
        rival = self.session.options.rival
        return RivalPanel(self.host, rival) if rival and not self.session.series else None

    def _follow_session(self) -> None:
        if self.session.match is not self._shown:
            self.host.ui.finish_gestures()  # A piece that is being dragged was of the old match.
            self.show_match()

    def _catch_up(self, review: Review, then: Callable[[Review], object]) -> None:
        def go_on(done: Review) -> None:
            then(done)
            self._follow_session()

        catch_up(self.host, review, go_on)

    def restart(self, seed: int | None = None) -> None:
        self.session.restart(seed, self._catch_up)
        self._rival = self._new_rival()
        self._follow_session()

    def undo(self) -> None:
        self.session.undo(self._catch_up)
        self._follow_session()

    def redo(self) -> None:
        self.session.redo(self._catch_up)
        self._follow_session()

    def _restart_on_waste(self) -> None:
        session = self.session
        statistics = session.live.statistics[session.own]
        before, self._wasted = self._wasted, statistics.latest.wasted
        is_asked = self._wasted > before and self.host.settings.restart_on_waste
        is_resumed = session.saver.waiting
        waste = statistics.last_waste
        if (
            is_asked
            and waste
            and not is_resumed
            and can_restart_on_waste(self.level, session.options)
        ):
            self.restart()
            self._restarted_for = waste, self.host.ui.time + _SECONDS_TO_READ

    def tap(self, action: Action) -> None:
        """For the own player, as the mouse does."""
        own = self.session.own
        for pressed in self.seats.tap_of(own, action):
            self.session.apply_at_once(own, action, pressed)

    def animate(self, seconds: float) -> None:
        session, seats = self.session, self.session.options.seats
        for _ in self._ticker.ticks(seconds):
            if (events := session.tick()) is None:
                continue
            self.scene.tick(events, seats)
            if self._rival:
                self._rival.keep_up(session.game.clock)
            if session.result:
                self.ticks_since_end += 1
                if self.ticks_since_end == 1:
                    self.host.audio.play(ENDING_SOUNDS[fate_of(session, session.result)])

    def update(self, seconds: float) -> None:
        self.animate(seconds)
        if not self.session.match.over:
            self._restart_on_waste()
        wait = ticks_before_result(self.scene)
        if self._result_due and not self.session.match.over:
            self._result_due = self.ticks_since_end
        elif self.ticks_since_end >= self._result_due + wait:
            self.show_result()

    def watch_the_rest(self) -> None:
        """Of a match that several bots still fight."""
        self._result_due = self.ticks_since_end

    def show_result(self) -> None:
        self.host.push(Result(self))

    def _save_then(self, leave: Do, finish_later: bool = False) -> None:
        """The game stays open until it is saved, or the player gives it up."""
        if not (save := self.session.leaving_save(finish_later)):
            leave()
            return

        def go(is_saved: bool) -> None:
            self.session.mark_left()
            self._news = save.news if is_saved else ""
            leave()

        give_up = Answer("give-up", tr("Leave without saving"), partial(go, False))
        save_then(self.host, _game_not_saved, save, partial(go, True), give_up)

    def before_leaving(self, leave: Do) -> None:
        self._save_then(leave)

    def close(self) -> None:
        self._save_then(super().close)

    def finish_later(self) -> None:
        self._save_then(super().close, finish_later=True)

    def removed(self) -> None:
        if news := self.session.close() or self._news:
            self.host.tell(news)

    def rescue(self) -> None:
        self.session.save()

    def key_down(self, key: Key) -> bool:
        action = self.seats.press(key)
        self._key_coach.note(action, by_pad=bool(key.pad))
        if action in tuple(Action):
            self.last_played = self.host.ui.time
        if action == "restart":
            self.restart()
        elif action == "aim":
            self.aim()
        elif action == "pause" or (not action and key.position == "Esc"):
            self.back()
        elif not action and key.name == TEST_KEY and self.session.options.is_test:
            self.close()
        return bool(action) or is_kept_from_controls(key)

    def aim(self) -> None:
        """For the aim key."""

    def key_up(self, key: Key) -> None:
        self.seats.release(key)

    def back(self) -> None:
        self.host.push(Result(self) if self.ticks_since_end else Pause(self))

    def lost_focus(self) -> None:
        self.back()

    def shown(self) -> None:
        self.host.ui.drop_good_news()  # It must not cover the well.
        if self._was_hidden:
            self.session.count_down()
        self.seats.press_held_directions()

    def hidden(self) -> None:
        self._was_hidden = True

    def tools(self) -> list[Command]:
        undo = self.undo if self.play.tally.pieces else None
        redo = self.redo if self.session.can_redo else None
        return [
            Command("undo", trc("a move", "Undo"), undo, "undo", UNDO_KEYS[0]),
            Command("redo", trc("a move", "Redo"), redo, "redo", REDO_KEYS[0]),
            Command("restart", tr("Restart"), self.restart, "anticlockwise"),
        ]

    def build_on_well(self, ui: Ui, layout: Layout) -> None:
        """What the mouse can do there, and what is marked."""

    def hint_cards(self, p: Painter) -> list[HintCard]:
        return []

    @property
    def restart_key(self) -> str:
        devices, seat = self.host.devices, self.session.players[self.session.own].seat
        return next(map(devices.label_of, devices.bindings(seat)["restart"]), "")

    def _build_tools(self, ui: Ui, layout: Layout) -> Layout:
        tools, column, strip = self.tools(), Stack(layout.about, theme.S), layout.strip
        if self.session.series:  # Several wells leave room only at the top.
            row, strip = strip.cut_left(len(tools) * theme.ITEM, theme.M)
            ui.p.panel(row.inset(-theme.XS))
            command_row(ui, row, tools)
        else:
            ui.p.panel(panel := column.bottom(2 * theme.CONTROL + 3 * theme.SNUG))
            upper, lower = panel.inset(theme.SNUG).rows(2, theme.SNUG)
            keyed_row(ui, upper, tools[:2], self.restart_key)
            keyed_row(ui, lower, tools[2:], self.restart_key)
        for keys in (UNDO_KEYS, REDO_KEYS):
            ui.shortcuts |= dict.fromkeys(keys, ui.shortcuts[keys[0]])
        return layout._replace(about=column.rest, strip=strip)

    def _panel(self, player: int, live: list[LiveFigure]) -> Panel:
        session, seat = self.session, self.session.options.seats.get(player)
        key = self.host.devices.key_in_play(seat, False, Action.HOLD) if seat else ""
        place = session.options.place.text if session.options.place else ""
        return Panel(well_title(session, player), live, key, self.doc.name, place, self._target())

    def _panels(self) -> list[Panel]:
        session, level = self.session, self.level
        games, statistics = session.match.games, session.live.statistics
        is_shown = shows_skill(level, session.options, self.host.settings)
        return [
            Panel(player.name)
            if n in self.scene.small
            else self._panel(n, live_figures(games[n], statistics[n]) if is_shown else [])
            for n, player in enumerate(session.players)
        ]

    def _target(self) -> tuple[int, str] | None:
        options, medals = self.session.options, self.doc.medals
        if not medals.targets or options.is_practice or self.session.series:
            return None
        is_for_any_win = options.is_in_campaign and medals.measure.is_cost
        held = max(self._medal_held, BRONZE * is_for_any_win)
        medal = medal_in_sight(medals, self.session.game.attempt, held)
        if not medal:
            return None
        return medal, with_label(medal_name(medal), self._targets[medal])

    def _draw_scene(self, ui: Ui) -> Layout:
        p, session, level = ui.p, self.session, self.level
        statistics, standby = session.live.statistics, session.standby
        own_statistics = statistics[session.own]
        purpose = level, session.options, self.host.settings
        panels = self._panels()
        lead = session.to_beat and lead_figure(session.game, own_statistics, session.to_beat)
        has_pace = not self._rival and (session.options.rival or shows_pace(*purpose))
        if lead and has_pace and own_statistics.ranked_by != BY_PIECES:
            own = panels[session.own]
            panels[session.own] = own._replace(live=[lead, *own.live])
        key = key_of(p, self.play)
        # A puzzle turns on its key. Elsewhere the key takes only room that the well leaves.
        for_key = SIDE_KEY_WIDTH * bool(key and not self._rival)
        right = RIVAL_WIDTH if self._rival else for_key * self.doc.is_puzzle
        margins = Margins(right, SIDE_KEY_WIDTH if self.doc.is_puzzle else for_key)  # For hints.
        layout = self.scene.draw(p, p.canvas.inset(theme.L, theme.M), panels, margins)
        if self._rival and lead:
            self._rival.draw(p, layout.aside, lead)
            layout = layout._replace(aside=NOWHERE)
        for well in self.scene.boxes if standby.ticks and ui.on_top else ():
            draw_countdown(p, standby.ticks, well)
        if standby.waits_for_a_key and ui.on_top:
            draw_wait(p, layout.well)
        if self._restarted_for and ui.time < self._restarted_for[1] and ui.on_top:
            draw_restart_note(p, layout.well, self._restarted_for[0])
        return layout

    def build(self, ui: Ui) -> None:
        p, layout = ui.p, self._draw_scene(ui)
        if ui.on_top:
            ui.animate()
        whole_column = layout.about
        about = whole_column.cut_bottom(KEY_LINE, theme.S)[1]
        layout = layout._replace(about=about)
        layout = self._build_tools(ui, layout) if self.session.can_undo else layout
        about = layout.about
        self.build_on_well(ui, layout)
        build_corner_button(ui, "pause", trc("a game", "Pause"), self.back, "pause")
        seat = self.session.players[self.session.own].seat
        hint = key_hint(self.play, partial(self.host.devices.key_in_play, seat, hovers(self.play)))
        words, key = words_beside(p, self.session, hint), key_of(p, self.play)
        with p.side_by_side():
            layout = self._key_coach.draw(p, layout)
            draw_key_line(p, whole_column, self.session.options)
            for card in self.hint_cards(p):
                for_words = paragraphs_height(p, about.w, words)
                for_key = side_key_height(p, key, layout.aside)
                layout = draw_hint_card(p, card, layout, for_words, for_key)
            under_words = draw_surroundings(p, layout.about, words)
            draw_side_key(p, key, layout.aside, under_words, layout.low_aside)
