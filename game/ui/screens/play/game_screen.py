"""What the screens of a grid game and of a tower share: keys, time, restarts and the end."""

from functools import partial
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.play.progress import Progress
from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, Attempt
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.render import theme
from game.replays.matches import match_of
from game.replays.review import Review
from game.replays.run import LiveRun
from game.storage.bookkeeper import Placing
from game.storage.unfinished import ResumeState
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.input.standby import Standby
from game.ui.input.ticker import Ticker
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.fast_forward import catch_up
from game.ui.screens.play.margins import draw_key_line, draw_surroundings, hovers, key_hint
from game.ui.screens.play.not_saved import save_then
from game.ui.screens.play.overlay import TEST_KEY, UNDO_KEYS
from game.ui.screens.play.pause import Pause
from game.ui.screens.play.result import Result
from game.ui.screens.play.result_saver import Awards, LeavingSave, ResultSaver
from game.ui.screens.play.rival import RIVAL_WIDTH, RivalPanel
from game.ui.screens.play.series import Series
from game.ui.screens.play_options import DEFAULT_OPTIONS, PlayOptions
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row
from game.ui.views.callouts import draw_countdown, draw_wait
from game.ui.views.hud import Kept, Layout
from game.ui.views.live_figures import lead_figure, live_figures
from game.ui.views.scenes import scene_of

_COUNTDOWN = 3 * TICKS_PER_SECOND // 2
_TICKS_BEFORE_RESULT = 50
_TICKS_TO_SEE_A_FALL = 110
_FOR_STAGES, _FOR_TOOLS = 270, 230
"""Widths kept on the left."""
_REVIEW_A_TICK = 0.0003
"""Seconds for playing the best game through, which then stays well ahead of this one."""


class GameScreen(Screen):
    takes_imports = False
    series: Series | None = None

    def __init__(self, host: Host, doc: LevelDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
        super().__init__(host)
        self.doc, self.options = doc, options
        self.level = level = options.start.level if options.start else to_level(doc)
        self.keeper = ResultSaver(host.library, doc, level, options)
        self.seats = Seats(
            host.devices, self.seat_names, lambda: hovers(self.play), self.take_input
        )
        has_clock = any(part.time_limit or part.rules.start_level for part in level.parts)
        is_raced = level.time_limit or level.rank in (BY_TIME, BY_SURVIVAL) or self.has_bot
        self.is_timed = bool(has_clock or is_raced)
        self.can_undo = options.is_practice or doc.is_puzzle
        self.standby = Standby()
        self._was_hidden = False
        self._news = ""
        """Of what was kept, to be told once the screen has closed."""
        self._begin(options.seed, options.start)

    @property
    def has_bot(self) -> bool:
        return bool(self.options.opponent) and len(self.seat_names) == 1

    @property
    def play(self) -> Progress:
        """The first player's."""
        return self.run.match.games[0].play

    @property
    def is_over(self) -> bool:
        return self.run.match.over

    @property
    def _is_running(self) -> bool:
        """Time counts, and the game is past its own countdown."""
        return self.is_timed and not (self.is_over or self.run.match.games[0].countdown)

    def restart(self, seed: int | None = None) -> None:
        """A practice that began in the middle of a game begins there again."""
        self._keep_unasked(may_wait=False)
        start = self.options.start
        if start and self.options.is_practice:
            again = Review(start.doc, self.level, start.playback.length)
            catch_up(self.host, again, partial(self._begin, None))
        else:
            self._begin(self.options.seed if seed is None else seed, None)

    def _begin(self, seed: int | None, start: Review | None) -> None:
        self.keeper.begin(start)
        self.handlings = [self.host.settings.handling_of(seat).value for seat in self.seat_names]
        self.start_with(partial(self.new_game, seed, start))
        rival = self.options.rival
        self._rival = RivalPanel(self.host, rival) if rival and not self.series else None
        has_pace = self.keeper.has_records and not self.series
        self.to_beat = rival or (self.keeper.books.best_game() if has_pace else None)
        if start:
            self.count_down()

    def new_game(self, seed: int | None, start: Review | None) -> None:
        if start:
            self.run = LiveRun.after(start, self.can_undo)
            return
        handlings = self.handlings + [DEFAULT_HANDLING] * self.has_bot
        countdown = _COUNTDOWN if self.is_timed and not self.options.tested else 0
        match = match_of(self.level, randbits(48) if seed is None else seed, handlings, countdown)
        self.run = LiveRun(match, self.can_undo)

    def start_with(self, set_up_game: Do) -> None:
        """The keys that are held move over to the new game."""
        self.seats.release_all()
        self.placing: Placing | None = None
        self.replay: ReplayDoc | None = None
        self.standby, self._ticker = Standby(), Ticker()
        self.ticks_since_end = 0
        self._left_at: Attempt | None = None
        """How far the game had come when it was last saved, or given up, on leaving."""
        set_up_game()
        self.scene = scene_of(self.host, self.run.match, self.doc.name)
        self.set_up()
        self.seats.press_held_directions()

    def set_up(self) -> None:
        """The match is another one, or has gone back."""

    def undo(self) -> None:
        """Back to before the last piece, which must not fall again before the player is ready."""
        self.start_with(self.run.undo)
        self.standby.waits_for_a_key = self._is_running

    def take_input(self, player: int, action: Action, pressed: bool) -> None:
        if self.standby.ticks:
            self.standby.inputs.append((player, action, pressed))
        else:
            self.send(player, action, pressed)

    def send(self, player: int, action: Action, pressed: bool) -> None:
        self.standby.waits_for_a_key &= not pressed
        self.run.apply(player, action, pressed)

    def tap(self, action: Action) -> None:
        """For the first player, as the mouse does."""
        for pressed in (False, True, False)[(0, action) not in self.seats.held :]:
            self.send(0, action, pressed)

    def count_down(self) -> None:
        """Give the players time to find their keys before the game goes on."""
        if self._is_running and not self.standby.waits_for_a_key:
            self.standby.ticks = _COUNTDOWN

    def tick(self) -> None:
        self.scene.tick(self.run.tick(), len(self.seat_names))
        if self._rival:
            self._rival.keep_up(self.run.match.games[0].clock)
        if self.to_beat:
            self.to_beat.work(_REVIEW_A_TICK)

    def animate(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            if self.standby.ticks:
                self.standby.ticks -= 1
                for one in () if self.standby.ticks else self.standby.take(self.handlings):
                    self.send(*one)
                continue
            if self.standby.waits_for_a_key:
                return
            self.tick()
            if self.is_over:
                self.ticks_since_end += 1
                if not self.placing:
                    self.finish()
                    self.host.audio.play("won" if self.is_a_win else "lost")

    def update(self, seconds: float) -> None:
        self.animate(seconds)
        wait = _TICKS_TO_SEE_A_FALL if self.scene.ends_in_a_fall else _TICKS_BEFORE_RESULT
        if self.ticks_since_end >= wait:
            self.show_result()

    def show_result(self) -> None:
        self.host.push(Result(self))

    @property
    def is_a_win(self) -> bool:
        return len(self.seat_names) > 1 or bool(self.placing and self.placing.record.won)

    def recorded(self) -> ReplayDoc:
        return ReplayDoc.of(self.run.match, self.doc, self.series.names if self.series else [""])

    def awards(self) -> Awards:
        """Called once, as the game ends."""
        return Awards()

    def resume_state(self) -> ResumeState:
        return ResumeState()

    def finish(self) -> None:
        """Keep the result of a game that is over."""
        self.replay = None if self.options.is_practice else self.recorded()
        self.placing = self.keeper.finish(self.run, self.replay, self.awards())

    def _leaving_save(self, waits: bool) -> LeavingSave | None:
        """None if all is kept already."""
        if self.is_over and not self.placing:
            self.finish()
        if self.is_over or not self.options.counts or self._left_at == self.run.attempt():
            return None
        return self.keeper.leaving_save(
            self.run, self.recorded(), self.resume_state() if waits else None
        )

    def _keep_unasked(self, may_wait: bool = True) -> None:
        """Where the game ends whether or not the save succeeds."""
        if save := self._leaving_save(may_wait and self.keeper.is_worth_putting_aside(self.run)):
            self._left_at = self.run.attempt()
            if self.host.library.pending.attempt(save, "The game", save) and may_wait:
                self._news = save.news

    def _save_then(self, leave: Do, waits: bool) -> None:
        """The game stays open until it is saved, or the player gives it up."""
        if not (save := self._leaving_save(waits)):
            leave()
            return

        def go(is_saved: bool) -> None:
            self._left_at, self._news = self.run.attempt(), save.news * is_saved
            leave()

        give_up = Answer("give-up", "Leave without saving", partial(go, False))
        save_then(self.host, "The game", save, partial(go, True), give_up)

    def before_leaving(self, leave: Do) -> None:
        self._save_then(leave, self.keeper.is_worth_putting_aside(self.run))

    def close(self) -> None:
        self.before_leaving(super().close)

    def finish_later(self) -> None:
        self._left_at = None
        self._save_then(super().close, waits=True)

    def removed(self) -> None:
        self._keep_unasked()
        if self._news:
            self.host.tell(self._news)

    def rescue(self) -> None:
        self._keep_unasked()

    def key_down(self, key: Key) -> bool:
        action = self.seats.press(key)
        if action == "restart":
            self.restart()
        elif action == "pause" or (not action and key.position == "Esc"):
            self.back()
        elif not action and key.name == TEST_KEY and self.options.tested:
            self.close()
        is_for_controls = key.name in ("Esc", "Enter", "Tab", "Space", TEST_KEY) and not key.alt
        return bool(action or key.pad) or is_for_controls

    def key_up(self, key: Key) -> None:
        self.seats.release(key)

    def back(self) -> None:
        self.host.push(Result(self) if self.ticks_since_end else Pause(self))

    def lost_focus(self) -> None:
        self.back()

    def shown(self) -> None:
        self.host.ui.drop_good_news()  # It must not cover the well.
        if self._was_hidden:
            self.count_down()
        self.seats.press_held_directions()

    def hidden(self) -> None:
        self._was_hidden = True

    def tools(self) -> list[Command]:
        undo = self.undo if self.play.tally.pieces else None
        return [
            Command("undo", "Undo", undo, shortcut=UNDO_KEYS[0]),
            Command("restart", "Restart", self.restart),
        ]

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        """Gives what is left of the room for words."""
        return layout.about

    def _build_tools(self, ui: Ui, about: Box) -> Box:
        row, rest = about.cut_bottom(theme.CONTROL, theme.S)
        if self.series:  # Two wells leave room only between their names.
            row = ui.p.canvas.inset(theme.S).cut_top(theme.CONTROL)[0].centred(_FOR_TOOLS, row.h)
        command_row(ui, row, self.tools())
        ui.shortcuts |= dict.fromkeys(UNDO_KEYS, ui.shortcuts[UNDO_KEYS[0]])
        return rest

    def _draw_scene(self, ui: Ui) -> Layout:
        p, run, level = ui.p, self.run, self.level
        games, has_tray = run.match.games, any(part.rules.tray for part in level.parts)
        live = [*map(live_figures, games, run.statistics)]
        lead = self.to_beat and lead_figure(games[0], run.statistics[0], "Pace", self.to_beat)
        if lead and not self._rival and run.statistics[0].ranked_by != BY_PIECES:
            live[0].insert(0, lead)
        left = max(_FOR_STAGES * bool(level.stages), _FOR_TOOLS * (self.can_undo or has_tray))
        names = self.series.titles if self.series else ()
        kept = Kept(left, RIVAL_WIDTH * bool(self._rival))
        layout = self.scene.draw(p, p.canvas.inset(theme.L, theme.M), names, live, kept)
        if self._rival and lead:
            self._rival.draw(p, layout.aside, lead)
        for well in self.scene.wells if self.standby.ticks and ui.on_top else ():
            draw_countdown(p, self.standby.ticks, well)
        if self.standby.waits_for_a_key and ui.on_top:
            draw_wait(p, self.scene.wells[0])
        return layout

    def build(self, ui: Ui) -> None:
        p, layout = ui.p, self._draw_scene(ui)
        if ui.on_top:
            ui.animate()
        about = draw_key_line(p, layout.about, self.options)
        about = self._build_tools(ui, about) if self.can_undo else about
        about = self.build_on_well(ui, layout._replace(about=about))
        corner = p.canvas.inset(theme.ROOMY).cut_top(theme.BAR)[0].cut_right(theme.BAR)[0]
        button(ui, corner, "pause", "Pause", self.back, "pause", tip="Pause")
        hint = key_hint(self.play, partial(self.host.devices.keys_for, self.seat_names[0], most=1))
        draw_surroundings(p, about, self.doc, self.options, self.play, hint)
