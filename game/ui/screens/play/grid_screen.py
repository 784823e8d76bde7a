"""Playing a level on the grid."""

from datetime import datetime
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.match import Match
from game.engine.play import Play
from game.engine.playback import Recording, as_replayed
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.library.files import explain
from game.library.scores import Record, is_race
from game.render import theme, words
from game.search.bot import SKILLS
from game.ui.input.bot_seat import BotSeat
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_mouse_placing
from game.ui.screens.play.opponent import OPPONENTS
from game.ui.screens.play.over_game import Tested
from game.ui.screens.play.result import Summary
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import draw_match
from game.ui.views.well_view import WellView, draw_countdown

_PLACING_HINT = "Point and click, or use the keys. The right button turns."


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
        self.views = [WellView(game) for game in self.match.games]

    def send(self, player: int, action: Action, pressed: bool) -> None:
        self.match.apply(player, action, pressed)

    def tick(self) -> None:
        if self.bot:
            self.bot.tick()
        for player, events in enumerate(self.match.tick()):
            self.views[player].tick(events, self.host.settings.reduced_motion)
            if not (player and self.bot):
                self.host.audio.react(events)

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
        self.record = Record.of(match.games[0].play, match.games[0].clock).changed(replay=file)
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
        main, other = (time, score) if is_race(self.level) else (score, time)
        figures = [
            main,
            (f"{words.clear_noun(self.level)}s", words.number(game.rows)),
            other,
            ("Pieces", words.number(game.play.tally.pieces)),
            ("Longest chain", str(game.play.tally.longest_chain)),
        ]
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
        about = draw_match(p, self.views, p.canvas.inset(theme.L, theme.M), names)
        if self.standby.ticks:
            for view in self.views if ui.on_top else ():
                draw_countdown(p, self.standby.ticks, view.box)
        elif self.play.hovers and self.opponent != "person":
            add_mouse_placing(ui, self.views[0], self._tap)
        self.build_surroundings(ui, about, _PLACING_HINT if self.play.hovers else "")

    def _tap(self, action: Action) -> None:
        if action in self.match.games[0].held_actions:
            self.send(0, action, False)
        self.send(0, action, True)
        self.send(0, action, False)
