"""What the screens of a grid game and of a tower share: keys, pause, records and the result."""

from functools import partial

from game.engine.inputs import Action
from game.engine.progress import Progress
from game.engine.ranking import BY_SURVIVAL, BY_TIME, ranking
from game.engine.stages import StagedPlay
from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.library.scores import Record, Scores, is_worth_keeping
from game.render import theme
from game.ui.input.seats import Seats
from game.ui.input.standby import Standby
from game.ui.input.ticker import Ticker
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.over_game import TEST_KEY, Tested
from game.ui.screens.play.pause import Pause
from game.ui.screens.play.result import Result, Summary
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do, Shortcut
from game.ui.toolkit.keys import Key
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.level_words import level_words

_COUNTDOWN = 3 * TICKS_PER_SECOND // 2
_TICKS_BEFORE_RESULT = 50
_TICKS_TO_SEE_A_FALL = 110


class GameScreen(Screen):
    takes_imports = False
    next_level: Do | None = None

    def __init__(self, host: Host, doc: LevelDoc, tested: Tested | None = None) -> None:
        super().__init__(host)
        self.doc, self.tested = doc, tested
        self.level = to_level(doc)
        self.key = play_key(self.level)
        self.title = doc.name or "Untitled"
        self.seats = Seats(host.devices, self.seat_names, self._hovers, self.take_input)
        parts, self.ranking = self.level.parts, ranking(self.level)
        has_clock = any(part.time_limit or part.rules.start_level for part in parts)
        self.is_timed = bool(
            has_clock or self.level.time_limit or self.level.rank in (BY_TIME, BY_SURVIVAL)
        )
        self.countdown = _COUNTDOWN if self.is_timed and not tested else 0
        self.standby = Standby()
        self._is_kept = True
        self._was_hidden = False
        self.scores = host.library.scores
        """Read now, so that the end of the game does not wait for it."""

    @property
    def play(self) -> Progress:
        """The first player's."""
        raise NotImplementedError

    def _hovers(self) -> bool:
        return self.play.level.rules.hovers and self.level.mode_traits.has_grid

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def is_starting(self) -> bool:
        """Whether the game's own countdown is running."""
        raise NotImplementedError

    def begin(self) -> None:
        """Make a new game, with `handlings`."""
        raise NotImplementedError

    def send(self, player: int, action: Action, pressed: bool) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Keep the result, of a game that is over or is being left."""
        raise NotImplementedError

    def summary(self) -> Summary:
        raise NotImplementedError

    @property
    def ends_in_a_fall(self) -> bool:
        return False

    @property
    def is_worth_keeping(self) -> bool:
        return not self.tested and is_worth_keeping(self.play)

    def _keep_result(self) -> bool:
        keeps = not self._is_kept and (self.is_over or self.is_worth_keeping)
        self._is_kept = True
        if keeps:
            self.finish()
        return keeps

    def restart(self) -> None:
        self._keep_result()
        self.handlings = [self.host.settings.handling_of(seat).value for seat in self.seat_names]
        self.start_with(self.begin)

    def start_with(self, set_up_game: Do) -> None:
        """The keys that are held move over to the new game."""
        self.seats.release_all()
        self.record: Record | None = None
        self.replay: ReplayDoc | None = None
        self.standby, self._ticker = Standby(), Ticker()
        self.ticks_since_end, self._is_kept = 0, False
        set_up_game()
        self.seats.press_held_directions()

    def take_input(self, player: int, action: Action, pressed: bool) -> None:
        if self.standby.ticks:
            self.standby.inputs.append((player, action, pressed))
        else:
            self.send(player, action, pressed)

    def tap(self, action: Action) -> None:
        """For the first player, as the mouse does."""
        for pressed in (False, True, False)[(0, action) not in self.seats.held :]:
            self.send(0, action, pressed)

    def count_down(self) -> None:
        """Give the players time to find their keys before the game goes on."""
        if self.is_timed and not (self.is_over or self.is_starting):
            self.standby.ticks = _COUNTDOWN

    def animate(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            if self.standby.ticks:
                self.standby.ticks -= 1
                for one in () if self.standby.ticks else self.standby.take(self.handlings):
                    self.send(*one)
                continue
            self.tick()
            if self.is_over:
                self.ticks_since_end += 1
                if self._keep_result():
                    self.host.audio.play("won" if self.is_a_win else "lost")

    @property
    def is_a_win(self) -> bool:
        return bool(self.record and self.record.won)

    def update(self, seconds: float) -> None:
        self.animate(seconds)
        wait = _TICKS_TO_SEE_A_FALL if self.ends_in_a_fall else _TICKS_BEFORE_RESULT
        if self.ticks_since_end >= wait:
            self.host.push(Result(self))

    def keep_score(self, record: Record) -> None:
        def add(scores: Scores) -> Scores:
            scores = scores.with_record(self.key, self.title, self.ranking, record)
            return scores.with_solved(self.key) if record.won else scores

        self.scores.update(add)

    def choices_after(self) -> list[Answer]:
        """What the result screen offers, the likeliest first."""
        choices = [
            Answer("play-again", "Play again", self.restart),
            Answer("leave", self.leave_label, self.close),
        ]
        if self.next_level and self.is_a_win:
            choices.insert(0, Answer("next-level", "Next level", self.next_level))
        return choices

    def shortcuts_after(self) -> dict[str, Shortcut]:
        """Those that still work on the result screen."""
        return {}

    @property
    def leave_label(self) -> str:
        return "Back to editor" if self.tested else "Leave"

    def key_down(self, key: Key) -> bool:
        action = self.seats.press(key)
        if action == "restart":
            self.restart()
        elif action == "pause" or (not action and key.position == "Esc"):
            self.back()
        elif not action and key.name == TEST_KEY and self.tested:
            self.close()
        return bool(action or key.pad) or key.name in ("Esc", "Enter", "Tab", "Space", TEST_KEY)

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

    def removed(self) -> None:
        if self._keep_result() and not self.tested:
            self.host.tell("Its score and replay are kept.")

    def rescue(self) -> None:
        self._keep_result()

    def key_hint(self) -> str:
        """For the rules that a player cannot guess."""
        rules = self.play.level.rules
        if not (rules.hovers or rules.flip or rules.tray or rules.double_turn):
            return ""
        keys = partial(self.host.devices.keys_for, self.seat_names[0], most=1)
        piece = self.play.piece or self.play.hand.ahead(-1)
        hints = {
            "Point and click, or use the keys.": self._hovers(),
            "The right button turns.": self._hovers() and piece and len(piece.form.shape.poses) > 1,
            f"{keys('flip')} flips{', as does the middle button' * self._hovers()}.": rules.flip,
            f"Click a piece to pick it, or press its number or {keys('hold')}.": rules.tray,
            "In a shaft, turn twice to swap ends.": rules.double_turn and not self._hovers(),
        }
        return " ".join(hint for hint, applies in hints.items() if applies)

    def build_surroundings(self, ui: Ui, about: Box) -> None:
        """The pause button and, where there is room, words about the level."""
        p, column = ui.p, Stack(about, theme.S)
        if ui.on_top:
            ui.animate()
        corner = p.canvas.inset(theme.ROOMY).cut_top(theme.BAR)[0].cut_right(theme.BAR)[0]
        button(ui, corner, "pause", "Pause", self.back, "pause", tip="Pause")
        if about.w <= 120:
            return
        keys = f"{TEST_KEY} goes back" if self.tested else "F1 shows the keys"
        p.text(
            keys,
            column.bottom(theme.CAPTION),
            theme.MUTED if self.tested else theme.FAINT,
            theme.SMALL,
        )
        play = self.play
        passed = isinstance(play, StagedPlay) and play.passed
        for text, color, size, tallest in (
            (self.doc.name, theme.TEXT, theme.LARGE, 96),
            *p.derived(play.level, passed, lambda: level_words(play, self.doc.description)),
            (self.key_hint(), theme.FAINT, theme.SMALL, 150),
        ):
            if text and column.rest.h > 2 * size:
                room = column.rest._replace(h=min(tallest, column.rest.h))
                column.top(p.paragraph(text, room, color, size))
