"""Playing a level on the grid."""

from datetime import datetime
from functools import cached_property
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.match import Match
from game.engine.play import Play
from game.engine.playback import Recording, as_replayed
from game.engine.ranking import BY_SCORE
from game.engine.stages import StagedPlay
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.library.files import explain
from game.library.scores import Record
from game.render import theme, words
from game.replays.matches import attempt_of
from game.search.bots.bot import SKILLS
from game.ui.input.bot_seat import BotSeat
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_mouse_placing, add_tray_picking
from game.ui.screens.play.opponent import OPPONENTS
from game.ui.screens.play.over_game import Tested
from game.ui.screens.play.result import Summary
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import draw_match
from game.ui.views.show import MatchShow
from game.ui.views.well_view import WellView, draw_countdown

_BESIDE_TEXT = 270
"""The width that is kept for the words of stages."""


class GridScreen(GameScreen):
    def __init__(
        self, host: Host, doc: LevelDoc, tested: Tested | None = None, opponent: str = ""
    ) -> None:
        if opponent == "person":
            self.seat_names = ("first", "second")
        super().__init__(host, doc, tested)
        self.key = f"{self.key} {opponent}".strip()
        self.opponent = opponent
        self.bot: BotSeat | None = None
        if opponent in SKILLS:
            self.bot = BotSeat(self.level, SKILLS[opponent], randbits(32), host.warn)
            self.title += f", {opponent} bot"
            self.is_timed = True
        self.names = ("You", OPPONENTS[opponent]) if self.bot else ("Player 1", "Player 2")
        self.wins = [0, 0]
        self.restart()

    @property
    def play(self) -> Play:
        return self.match.games[0].play

    @property
    def is_over(self) -> bool:
        return self.match.over

    @property
    def is_starting(self) -> bool:
        return self.match.games[0].countdown > 0

    def begin(self) -> None:
        handlings = self.handlings + [DEFAULT_HANDLING] * bool(self.bot)
        self.match = Match(self.level, randbits(48), handlings, self.countdown)
        if self.bot:
            self.bot.sit(self.match, 1)
        self.show = MatchShow(self.host, self.match, self.doc.name)

    @property
    def views(self) -> list[WellView]:
        return self.show.wells

    def send(self, player: int, action: Action, pressed: bool) -> None:
        self.match.apply(player, action, pressed)

    def tick(self) -> None:
        if self.bot:
            self.bot.tick()
        self.show.tick(self.match.tick(), len(self.seat_names))

    @property
    def ends_in_a_fall(self) -> bool:
        return any(view.is_collapsing for view in self.views)

    @property
    def is_a_win(self) -> bool:
        return self.opponent == "person" or super().is_a_win

    def finish(self) -> None:
        self.replay = ReplayDoc.of(self.match, self.doc, self.names if self.opponent else [""])
        stem = f"{datetime.now():%Y-%m-%d %H-%M-%S} {self.doc.name}"
        try:
            file = self.host.library.keep(self.replay, stem).name
        except (OSError, BadInputError) as error:
            self.host.warn(f"The replay could not be saved: {explain(error)}.")
            file = ""
        match = as_replayed(self.match)
        self.record = Record.of(attempt_of(match.games[0])).changed(replay=file)
        if self.opponent and match.over and match.winner is not None:
            self.wins[match.winner] += 1
        if self.tested and self.record.won:
            self.tested(Recording.of(self.match))
        elif not self.tested and self.opponent != "person":
            self.keep_score(self.record)

    def _headline(self, winner: int | None) -> str:
        if winner is None:
            return "A draw"
        return "You win" if self.opponent in SKILLS and not winner else f"{self.names[winner]} wins"

    def summary(self) -> Summary:
        game, winner = self.match.games[0], self.match.winner
        assert game.end
        headline, reason = words.ending(game.end)
        if self.opponent:
            headline = self._headline(winner)
            reason = " – ".join(map("{} {}".format, self.names, self.wins))
        score, time = ("Score", words.number(game.score, 15)), ("Time", words.clock(game.clock))
        main, other = (score, time) if self.ranking == BY_SCORE else (time, score)
        figures = [
            main,
            (f"{words.clear_noun(self.level)}s", words.number(game.rows)),
            other,
            ("Pieces", words.number(game.play.tally.pieces)),
            ("Longest chain", str(game.play.tally.longest_chain)),
        ]
        if isinstance(game.play, StagedPlay):
            done = game.play.passed + (game.end.won and not self.level.repeats)
            figures[-1] = "Stages done", str(done)
        elif game.play.rules.clear_traits.never:
            figures = [time, figures[3]]
        return Summary(headline, reason, figures)

    def removed(self) -> None:
        super().removed()
        if self.bot:
            self.bot.close()

    def build(self, ui: Ui) -> None:
        p = ui.p
        names = [
            f"{name}  ·  {wins}" if any(self.wins) else name
            for name, wins in zip(self.names, self.wins, strict=True)
        ]
        area, kept = p.canvas.inset(theme.L, theme.M), self._room_for_words
        beside, area = area.cut_left(kept, theme.M if kept else 0)
        self.show.draw_behind(p)
        about = draw_match(p, self.views, area, names)
        self.show.draw_over(p)
        about = self.build_tools(ui, beside.inset(0, theme.XL) if kept else about)
        if self.standby.ticks:
            for view in self.views if ui.on_top else ():
                draw_countdown(p, self.standby.ticks, view.box)
        elif self.opponent != "person":
            if self.play.hovers:
                add_mouse_placing(ui, self.views[0], self.tap)
            if self.match.games[0].in_control:
                add_tray_picking(
                    ui, self.play.hand, self.views[0].tray, self.tap, self.play.has_room
                )
        self.build_surroundings(ui, about)

    @cached_property
    def _room_for_words(self) -> int:
        """Otherwise they get what the well leaves."""
        if self.opponent:
            return 0
        has_tray = any(part.rules.tray for part in self.level.parts)
        return _BESIDE_TEXT if self.level.stages else theme.SIDEBAR_S * has_tray

    def build_tools(self, ui: Ui, about: Box) -> Box:
        """Gives what is left of the room for words."""
        return about
