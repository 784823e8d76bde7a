"""Playing a level."""

from collections.abc import Callable
from datetime import datetime
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import play_key, to_level
from game.formats.level_doc import LevelDoc
from game.formats.problems import BadInputError
from game.formats.replay_doc import ReplayDoc
from game.library.bindings import DEFAULT_KEYS
from game.library.files import explain
from game.library.scores import Record, Scores, is_race
from game.render import theme, words
from game.search.bot import SKILLS
from game.ui.app import App
from game.ui.bot_seat import BotSeat
from game.ui.box import Box, Stack
from game.ui.controls import Do
from game.ui.hud import draw_match
from game.ui.keys import Key
from game.ui.placing import add_placing
from game.ui.screen import Screen
from game.ui.screens.opponent import OPPONENTS
from game.ui.screens.pause import Pause
from game.ui.screens.result import Result
from game.ui.seats import Seats
from game.ui.ticker import Ticker
from game.ui.ui import Ui
from game.ui.well_view import WellView
from game.ui.widgets import button

COUNTDOWN = 3 * TICKS_PER_SECOND // 2
TEST_KEY = "F5"
_TICKS_BEFORE_RESULT = 50


class PlayScreen(Screen):
    takes_imports = False
    next_level: Do | None = None

    def __init__(
        self,
        app: App,
        doc: LevelDoc,
        tested: Callable[[Recording], object] | None = None,
        opponent: str = "",
    ) -> None:
        """`tested` marks a trial from the editor: it gets each game won, and no record
        is kept."""
        super().__init__(app)
        self.doc, self.tested = doc, tested
        self.level = to_level(doc)
        self.key = f"{play_key(self.level)} {opponent}".strip()
        self.opponent = opponent
        self.bot: BotSeat | None = None
        if opponent in SKILLS:
            self.bot = BotSeat(self.level, SKILLS[opponent], randbits(32), app.warn)
        self.names = ("You", OPPONENTS[opponent]) if self.bot else ("Player 1", "Player 2")
        self.wins = [0, 0]
        self.restart()

    def restart(self) -> None:
        timed = self.level.rules.start_level or self.level.time_limit
        countdown = COUNTDOWN if timed and not self.tested else 0
        handling = self.app.library.settings.value.handling.value
        others = [DEFAULT_HANDLING if self.bot else handling] if self.opponent else []
        self.match = Match(self.level, randbits(48), [handling, *others], countdown)
        if self.bot:
            self.bot.sit(self.match, 1)
        self.views = [WellView(game) for game in self.match.games]
        seats = ("first", "second") if self.opponent == "person" else ("solo",)
        hovers = self.level.rules.entry == "place"
        self.seats = Seats([DEFAULT_KEYS[seat] for seat in seats], hovers, self._send)
        self.record: Record | None = None
        self.replay: ReplayDoc | None = None
        self._ticker = Ticker()
        self.ticks_since_end = 0

    def _send(self, player: int, action: Action, pressed: bool) -> None:
        self.match.apply(player, action, pressed)

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            if self.bot:
                self.bot.tick()
            for view, events in zip(self.views, self.match.tick(), strict=True):
                view.tick(events)
            if self.match.over:
                self.ticks_since_end += 1
                if self.ticks_since_end == 1:
                    self._keep_result()
        if self.ticks_since_end >= _TICKS_BEFORE_RESULT:
            self.app.push(Result(self))

    def _keep_result(self) -> None:
        self.replay = ReplayDoc.of(self.match, self.doc, self.names if self.opponent else [""])
        try:
            file = self.app.library.keep(
                self.replay, f"{datetime.now():%Y-%m-%d %H-%M-%S} {self.doc.name}"
            ).name
        except (OSError, BadInputError) as error:
            self.app.warn(f"The replay could not be saved: {explain(error)}.")
            file = ""
        self.record = Record.of(self.match.games[0], file)
        if self.opponent and self.match.winner is not None:
            self.wins[self.match.winner] += 1
        if self.tested and self.record.won:
            self.tested(Recording.of(self.match))
        elif not self.tested and self.opponent != "person":
            self.keep_score(self.record)

    def keep_score(self, record: Record) -> None:
        name, by_time = self.doc.name or "Untitled", is_race(self.level)
        name += f", {self.opponent} bot" if self.bot else ""

        def add(scores: Scores) -> Scores:
            scores = scores.with_record(self.key, name, by_time, record)
            return scores.with_solved(self.key) if record.won else scores

        self.app.library.scores.update(add)

    def choices_after(self) -> dict[str, Do | None]:
        """What the result screen offers, the likeliest first."""
        goes_on = self.next_level and self.record and self.record.won
        first = {"Next level": self.next_level} if goes_on else {}
        return first | {"Play again": self.restart, self.leave_label: self.close}

    @property
    def leave_label(self) -> str:
        return "Back to editor" if self.tested else "Leave"

    def key_down(self, key: Key) -> bool:
        action = self.seats.press(key)
        if action == "restart":
            self.restart()
        elif action == "pause" or key.name == "Esc":
            self.back()
        elif key.name == TEST_KEY and self.tested:
            self.close()
        return bool(action) or key.name in ("Esc", "Enter", "Tab", "Space", TEST_KEY)

    def key_up(self, key: Key) -> None:
        self.seats.release(key)

    def back(self) -> None:
        if not self.match.over:
            self.app.push(Pause(self))

    def lost_focus(self) -> None:
        self.back()

    def shown(self) -> None:
        # Good news must not cover the well.
        self.app.notices = [notice for notice in self.app.notices if notice.bad]

    def hidden(self) -> None:
        self.seats.release_all()

    def removed(self) -> None:
        if self.bot:
            self.bot.close()

    def build(self, ui: Ui) -> None:
        p = ui.p
        names = [
            f"{name}  ·  {wins}" if any(self.wins) else name
            for name, wins in zip(self.names, self.wins, strict=True)
        ]
        about = draw_match(p, self.views, p.canvas.inset(theme.L, theme.M), names)
        if about.w > 120:
            self._draw_about(ui, about)
        if self.match.games[0].play.hovers and self.opponent != "person":
            add_placing(ui, self.views[0], self._tap)
        corner = Box(p.canvas.right - 52, 12, 40, 40)
        button(ui, corner, "Pause", self.back, "pause", tip="Pause (Esc)")

    def _tap(self, action: Action) -> None:
        for pressed in (
            (False, True, False) if action in self.match.games[0].held_actions else (True, False)
        ):
            self._send(0, action, pressed)

    def _draw_about(self, ui: Ui, box: Box) -> None:
        p, column = ui.p, Stack(box, theme.S)
        p.text(self.doc.name, column.top(34), size=theme.LARGE, bold=True)
        column.top(p.paragraph(words.goal(self.level), column.rest, theme.ACCENT))
        column.top(p.paragraph(self.doc.description, column.rest._replace(h=230), size=theme.SMALL))
        if self.level.rules.entry == "place":
            hint = "Point and click, or use the arrows and Space. The right button or X turns."
            column.top(p.paragraph(hint, column.rest, theme.FAINT, theme.SMALL))
        if self.tested:
            p.text(
                f"{TEST_KEY} goes back to the editor", column.bottom(24), theme.MUTED, theme.SMALL
            )
