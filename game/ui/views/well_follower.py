"""Follows the events of one game, and keeps the state of each effect in its well."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.engine.play.stages import StagedPlay
from game.engine.rules.lock import Lock
from game.engine.rules.steps import Clear, Fall, Interlude, Reacted
from game.engine.rules.tally import Tally
from game.engine.timing.events import Event, EventKind
from game.engine.timing.game import Game
from game.language import tr, trc
from game.physics.collapse import Collapse
from game.physics.debris import Debris
from game.render import theme
from game.render.alterations import spoken_of
from game.render.entry_mark import entry_urgency
from game.render.housings import PLAIN_HOUSING
from game.render.layers import GameLayers
from game.render.scenery.palettes import PLAIN
from game.storage.effects import Strengths
from game.text.callouts import Announcement, Feat, feat_of
from game.text.endings import ending_text
from game.text.goals import stage_title
from game.ui.views.beats import Beats
from game.ui.views.callouts import Announcer, Callout, color_of
from game.ui.views.cells import (
    Frame,
)
from game.ui.views.danger import is_crowded, last_seconds_of
from game.ui.views.danger_warning import DangerWarning
from game.ui.views.reaction_show import ReactionShow
from game.ui.views.well_lights import WellLights

_FLASH_TICKS = 9
_REFUSAL_TICKS = 75
_ENTRY_FADE_TICKS = 20
WORDS = 190, 100
"""The least width and height in which a callout is easy to read."""
_FULL = ("no-room", "above-well", "buried")
_ROOM_FOR_WORDS = 0.1
"""Of its height, above a well that is filled from overhead."""


def _headroom(game: Game) -> float:
    """In rows. Where a board goes on into another stage, it must not change its size."""
    level = game.play.whole
    is_apart = all(stage.own_board for stage in level.stages[1:])
    largest, tallest = (game.play.level if is_apart else level).shape_extent
    if not all(part.rules.hovers for part in level.parts):
        return max(tallest, (largest + 1) // 2)
    has_news = level.stages or not level.rules.never_clears
    return _ROOM_FOR_WORDS * level.board.grid.height * bool(has_news)


class WellFollower:
    def __init__(self, game: Game, strengths: Strengths) -> None:
        self.game, self.strengths = game, strengths
        self.palette, self.housing = PLAIN, PLAIN_HOUSING
        self._debris: Debris | None = None
        self._collapse: Collapse | None = None
        self._headroom = _headroom(game)
        self.rows = float(game.board.grid.height + self._headroom)
        """How many rows are in view. It grows to keep everything above the well visible."""
        self.frame = Frame(0, 0, 1)
        self._age = 0
        self._layers, self.reactions = GameLayers(), ReactionShow(game)
        self._has_reactions = any(part.rules.reactions for part in game.play.whole.parts)
        self._remark = Announcement()
        """What reactions have said since the last lock or clear."""
        self._spoken_of, self.beats = 0, Beats(game)
        self._entry_mark = entry_urgency(game.play)
        self._shown, self.holds_all_clear = (game.play.level, game.play.tally), False
        self._follow_tally()
        self._bonus: int | None = None
        """The points of a held all-clear, if the last lock had one to pay."""
        self.events: Sequence[Event] = ()
        """Those of the last tick that are to be heard."""
        self._locked = (0, -_FLASH_TICKS)
        self._hold_refused_at = -_REFUSAL_TICKS
        self._announcer, self.lights = Announcer(), WellLights()
        self.alarm = DangerWarning(is_crowded(game), last_seconds_of(game))
        self.alarms: list[str] = []
        """The warnings to be heard for the last tick."""
        self.feats: list[Feat] = []
        """Those of the last tick."""
        self.over_last_clear = (0.0, 0.0)
        """In cells, just above the stack."""

    def tick(self, events: Sequence[Event]) -> None:
        game, self.feats = self.game, []
        self._age += 1
        self.lights.tick()
        self._layers.follow(events)
        if self.strengths.debris and not self._debris:
            self._debris = Debris(game.board.grid)
        self.events = self.reactions.tick(events) if self._has_reactions else events
        if self._debris and self.reactions.cracked:
            self._debris.burst(*self.reactions.cracked, self.strengths.debris)
        for event in self.events:
            if event.reacted:
                self._show_pass(event.reacted)
            elif event.lock:
                self._show_lock(event.lock, event.clear, event.amount)
            else:
                self._show(event.what)
        self._follow_tally()
        self._announcer.tick()
        change = entry_urgency(game.play) - self._entry_mark
        self._entry_mark += max(-1 / _ENTRY_FADE_TICKS, min(change, 1 / _ENTRY_FADE_TICKS))
        self.alarms = self.alarm.tick(is_crowded(game), last_seconds_of(game))
        self.rows = max(self._rows_needed(), self.rows - 0.03)
        if self._debris:
            self._debris.tick(game.board)
        if self._collapse and game.end and game.end.reason in _FULL:
            self._collapse.tick()
        else:  # The conclusion of an online match can overrule an end.
            self._collapse = None

    def _follow_tally(self) -> None:
        game, play = self.game, self.game.play
        if not game.step or self._shown[0] is not play.level:
            self._shown = play.level, play.tally
        is_held = bool(game.savings.all_clear or play.tally.held_points)
        self.holds_all_clear = is_held and (self.holds_all_clear or not game.step)

    @property
    def shown_tally(self) -> Tally:
        """Without a chain that is still being shown."""
        level, tally = self._shown
        return tally if level is self.game.play.level else self.game.play.tally

    def _show_pass(self, step: Reacted) -> None:
        before, self._remark = self._remark, self._remark.after(step, self.game.play.rules)
        if self._remark != before:
            self._spoken_of = spoken_of(step, self.game.play.rules) or self._spoken_of
            self._announcer.say(Callout.of_remark(self._remark)._replace(about=self._spoken_of))

    def _show_lock(self, lock: Lock, clear: Clear | None, dropped: int) -> None:
        if clear:
            grid = clear.board.grid
            columns = grid.columns_used(clear.cells)
            middle = (columns.bit_length() + (columns & -columns).bit_length()) / 2 - 1
            self.over_last_clear = middle, grid.top(clear.board.filled) + 1
            if self._debris:
                broken = clear.cells & ~self.reactions.merging
                self._debris.burst(clear.board, broken, self.strengths.debris)
        else:
            self._locked, self._remark = (lock.cells, self._age), Announcement()
            self._spoken_of = 0
            self._bonus = self._shown[1].held_points if self.holds_all_clear else None
            if dropped:
                self.lights.drop(lock, dropped)
        if feat := feat_of(lock, clear, self.game.play.level):
            if clear and self._bonus is not None:
                feat = feat._replace(points=feat.points + self._bonus, pays_bonus=True)
            self.feats.append(feat)
            about = self._spoken_of
            if clear and not about and self._is_cramped(lock.chain.board):
                about = clear.cells
            self._announcer.say(Callout.of_remark(self._remark, feat)._replace(about=about))
            self._remark, self._spoken_of = Announcement(), 0
            if feat.grade:
                self.lights.glow(color_of(feat), feat.grade)

    def _is_cramped(self, board: Board) -> bool:
        """Whether there is too little room for words above the stack."""
        return (self.rows - board.grid.top(board.filled)) * self.frame.cell < WORDS[1]

    def _show(self, what: EventKind) -> None:
        game = self.game
        if (
            what is EventKind.END
            and self.strengths.debris
            and game.end
            and game.end.reason in _FULL
        ):
            self._collapse = Collapse(game.board, game.play.rules.gravity)
        elif what is EventKind.HOLD_REFUSED:
            self._hold_refused_at = self._age
        elif what is EventKind.GARBAGE:
            self._locked = 0, self._age
        elif what is EventKind.LEVEL_UP:
            news = Callout(
                trc("the speed", "Level {number}", number=game.speed_level),
                theme.BANNER,
                self.palette.light,
            )
            self._announcer.say_next(news)
        elif what in (EventKind.STAGE_OVER, EventKind.STAGE_BEGUN):
            self._announce_stage()

    def end_collapse(self) -> None:
        self._collapse = None

    @property
    def is_collapsing(self) -> bool:
        return self._collapse is not None

    @property
    def hold_refusal(self) -> float:
        """From 1 as a hold is refused for lack of room, down to 0."""
        return max(0.0, 1 - (self._age - self._hold_refused_at) / _REFUSAL_TICKS)

    @property
    def _lock_flash(self) -> tuple[int, float]:
        """The cells that locked last, and what is left of their flash."""
        cells, when = self._locked
        return cells, 1 - (self._age - when) / _FLASH_TICKS

    def _announce_stage(self) -> None:
        play, step = self.game.play, self.game.step
        assert isinstance(play, StagedPlay)
        if isinstance(step, Interlude) and play.outcome:
            why = (
                tr("That did not meet the goal.")
                if play.outcome.reason == "pieces"
                else ending_text(play.outcome, play)[1]
            )
            headline, why = (
                (tr("Done!"), "") if step.won else (trc("a stage starts again", "Again"), why)
            )
            color = theme.ACCENT if step.won else theme.WARNING
            self._announcer.say(Callout(headline, theme.BANNER, color, "", why, is_needed=True))
        elif not play.misses:
            self._follow_stage()
            title, name = stage_title(play), play.stage.name
            self._announcer.say(Callout(title, theme.TITLE, detail=name, is_needed=True))
        self._locked = 0, self._age

    def _follow_stage(self) -> None:
        self._headroom = _headroom(self.game)
        self.rows = self._rows_needed()

    @property
    def waiting_garbage(self) -> tuple[int, float]:
        """Its amount, and the rows of the well that it will fill."""
        game, grid = self.game, self.game.board.grid
        in_a_row = grid.width if game.play.rules.drops_garbage else 1
        waiting = game.waiting_garbage + game.coming_garbage * in_a_row
        return waiting, min(waiting, grid.height * in_a_row) / in_a_row

    def _rows_needed(self) -> float:
        play = self.game.play
        # Garbage may fall from far above, and the well must not shrink for it.
        board = play.board if isinstance(self.game.step, Fall) else self.game.board
        rows = max(board.grid.height + self._headroom, board.grid.top(board.filled))
        if play.piece:
            rows = max(rows, play.y + play.piece.form.poses[play.state].height)
        return rows
