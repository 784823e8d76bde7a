"""The ticking game: a thin layer of time over `Play`. Inputs go in, events come out."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from enum import StrEnum
from typing import NamedTuple

from game.engine import garbage, timing
from game.engine.board import Board
from game.engine.chain import Chain, Clear, Step
from game.engine.inputs import DEFAULT_HANDLING, Action, Handling, Input
from game.engine.keyboard import Keyboard
from game.engine.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.engine.level import Level
from game.engine.lock_delay import LockDelay
from game.engine.play import End, Play
from game.engine.rng import Rng

TURNS = {Action.CLOCKWISE: CLOCKWISE, Action.ANTICLOCKWISE: ANTICLOCKWISE, Action.HALF_TURN: HALF}
STEPS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.DOWN: (0, -1), Action.UP: (0, 1)}
SIDEWAYS = (Action.LEFT, Action.RIGHT)
_VERTICAL = (Action.DOWN, Action.UP)
_BURIED_AT = 8
"""Rows above the well that garbage can reach before the game is lost."""


class Happened(StrEnum):
    MOVE = "move"
    TURN = "turn"
    HOLD = "hold"
    HOLD_REFUSED = "hold-refused"
    LOCK = "lock"
    CLEAR = "clear"
    GARBAGE = "garbage"
    PIECE_LOST = "piece-lost"
    LEVEL_UP = "level-up"
    END = "end"


class Event(NamedTuple):
    what: Happened
    cells: int = 0
    """Where the piece locked."""
    clear: Clear | None = None


_MOVED, _TURNED = Event(Happened.MOVE), Event(Happened.TURN)


class Game:
    """`play` knows a lock's outcome at once; `board`, `score`, `rows` and `end` reveal it
    step by step, as the player sees it."""

    # What is known of the piece in play; set by `_start_piece`.
    _fallen: int
    _lifts: int
    _delay: LockDelay
    _shift_cut_due: bool

    def __init__(
        self, level: Level, seed: int = 0, handling: Handling = DEFAULT_HANDLING, countdown: int = 0
    ) -> None:
        self.play = Play(level, seed)
        self.handling = handling
        self.countdown = countdown
        """Ticks left before the first piece can move. Held keys charge meanwhile."""
        self.ticks = 0
        self.clock = 0
        """Ticks of play, without the countdown."""
        self.score = self.rows = 0
        self.speed_level = self.play.speed_level
        self.end: End | None = self.play.end
        self.step: Step | None = None
        """The part of a chain being shown."""
        self.step_age = self.step_length = 0
        self.waiting_garbage = 0
        self._garbage_rng = Rng(self.play.seed, stream=1)
        self._chain: Chain | None = None
        self._steps: deque[Step] = deque()
        self._keys = Keyboard()
        self._locked_at = self._no_drop_before = 0
        self._events: list[Event] = []
        self._start_piece()

    @property
    def board(self) -> Board:
        return self.step.board if self.step else self.play.board

    @property
    def in_control(self) -> bool:
        """Whether there is a piece to move right now."""
        return self.play.piece is not None and not self.countdown

    @property
    def held_actions(self) -> list[Action]:
        return list(self._keys.held)

    @property
    def step_progress(self) -> float:
        return (self.step_age + 0.5) / max(1, self.step_length)

    @property
    def lock_progress(self) -> float:
        """From 0 to 1, how much of the lock delay has passed."""
        return self._delay.waited / max(1, timing.lock_ticks(self.play.rules, self.speed_level))

    def tick(self, inputs: Iterable[Input] = ()) -> list[Event]:
        """Apply the inputs in order and advance one tick. Gives the events since the last."""
        for action, pressed in inputs:
            self.apply(action, pressed)
        if not self.end:
            self._advance()
        return self.take_events()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def apply(self, action: Action, pressed: bool = True) -> None:
        """Act on one input now. It belongs to the coming tick, but can be drawn before it."""
        held = self._keys.held
        if not pressed:
            held.pop(action, None)
        elif action not in held and not self.end:
            held[action] = 0
            if self.in_control:
                self._act(action)
            else:
                self._keys.early.append(action)

    def copy(self) -> "Game":
        twin = copy(self)
        twin.play = self.play.copy()
        twin._delay, twin._garbage_rng = copy(self._delay), copy(self._garbage_rng)
        twin._steps, twin._events = self._steps.copy(), self._events.copy()
        twin._keys = self._keys.copy()
        return twin

    def finish(self, end: End) -> None:
        """End the game from outside, as when the opponent has lost."""
        self.play.finish(end)
        self.step, self.score, self.rows = None, self.play.score, self.play.rows
        self._show_end()

    def _act(self, action: Action) -> None:
        play = self.play
        if action in SIDEWAYS or (play.hovers and action in _VERTICAL):
            dx, dy = STEPS[action]
            if play.move(dx, dy):
                self._after_handling(_MOVED)
        elif action in TURNS:
            if kick := play.turn(TURNS[action], self._lifts > 0 or not self.speed_level):
                self._lifts -= kick.lifts
                self._after_handling(_TURNED)
        elif action is Action.DROP:
            if self.ticks >= self._no_drop_before and play.can_lock():
                self._lock()
        elif action is Action.DOWN:
            self._fallen = 0
            self._descend(1 if self.handling.soft_drop else play.y)
        elif action is Action.HOLD:
            self._hold()

    def _hold(self) -> None:
        if self.play.hold():
            self._events.append(Event(Happened.HOLD))
            self._start_piece()
        elif self.play.hold_brings():
            self._events.append(Event(Happened.HOLD_REFUSED))

    def _advance(self) -> None:
        self.ticks += 1
        if self.countdown:
            self.countdown -= 1
            if not self.countdown:
                self._apply_early_keys()
        else:
            self.clock += 1
            if self.step:
                self.step_age += 1
                self._show_chain()
            else:
                if self._shift_cut_due:
                    self._shift_cut_due = False
                    self._keys.cut_shift(self.handling)
                if self._keys.held:
                    self._auto_shift(SIDEWAYS)
                if self.play.hovers:
                    self._auto_shift(_VERTICAL)
                else:
                    self._fall()
            limit = self.play.level.time_limit
            # A chain that began in time is played out.
            if limit and self.clock >= limit * timing.TICKS_PER_SECOND and self.play.piece:
                self.play.run_out("time")
                self._show_end()
        if self._keys.held:
            self._keys.tick()

    def _auto_shift(self, pair: tuple[Action, Action]) -> None:
        action = self._keys.repeating(pair, self.handling)
        if action and self.play.move(*STEPS[action]):
            while not self.handling.shift_repeat:
                self._fall_between_steps()
                if not self.play.move(*STEPS[action]):
                    break
            self._after_handling(_MOVED)

    def _fall_between_steps(self) -> None:
        """An instant shift takes the path that a step in each tick would, so it jumps no gap."""
        if rows := self._fall_speed() // timing.ROW:
            self._descend(rows)

    def _fall_speed(self) -> int:
        speed = timing.fall_speed(self.speed_level)
        held = self._keys.held
        if held and Action.DOWN in held:
            factor = self.handling.soft_drop
            return (speed or timing.fall_speed(1)) * factor if factor else self.play.y * timing.ROW
        return speed

    def _fall(self) -> None:
        delay = self._delay
        was_grounded = delay.grounded
        rows, self._fallen = divmod(self._fallen + self._fall_speed(), timing.ROW)
        if rows:
            self._descend(rows)
        if not delay.grounded or not self.speed_level:
            return
        self._fallen = 0
        delay.waited += was_grounded
        if delay.spent or delay.waited >= timing.lock_ticks(self.play.rules, self.speed_level):
            self._no_drop_before = self.ticks + timing.HARD_DROP_GUARD
            self._lock()

    def _descend(self, rows: int) -> None:
        play = self.play
        landing = play.landing_row()
        play.y = max(play.y - rows, landing)
        self._delay.moved(play.y, play.y == landing, by_player=False)

    def _after_handling(self, event: Event) -> None:
        self._events.append(event)
        self._delay.moved(self.play.y, self.play.is_grounded(), by_player=True)

    def _start_piece(self) -> None:
        play = self.play
        self._fallen, self._lifts = 0, timing.LIFTS
        self._shift_cut_due = self.handling.shift_cut > 0
        self._delay = LockDelay(play.y, not play.end and play.is_grounded())
        if play.end:
            self._show_end()

    def _lock(self) -> None:
        play = self.play
        assert play.piece
        form = play.piece.form
        self._chain = play.lock()
        self._events.append(Event(Happened.LOCK, form.cells(play.state, play.x, play.y)))
        self._locked_at = self.ticks
        self._steps.extend(self._chain.steps)
        if self.waiting_garbage and not self._chain.clears and not play.end:
            self._take_garbage()
        self._show_chain()

    def _take_garbage(self) -> None:
        play = self.play
        delivery = garbage.deliver(play.board, self.waiting_garbage, play.rules, self._garbage_rng)
        play.board, play.at_rest = delivery.board, False
        self.waiting_garbage -= delivery.amount
        self._steps.extend(delivery.steps)
        self._events.append(Event(Happened.GARBAGE))
        grid = play.board.grid
        if grid.top(play.board.filled) > grid.height + (0 if play.hovers else _BURIED_AT):
            play.finish(End(False, "buried"))

    def _show_chain(self) -> None:
        while self.step_age >= self.step_length:
            self.step_age = self.step_length = 0
            if not self._steps:
                self.step = None
                self._next_piece()
                return
            self.step = step = self._steps.popleft()
            self.step_length = timing.step_ticks(step, self.play.rules)
            if isinstance(step, Clear):
                assert self._chain
                self.rows += step.clears
                self.score = self.play.score - self._chain.points + step.points
                self._events.append(Event(Happened.CLEAR, clear=step))

    def _next_piece(self) -> None:
        if self.play.speed_level > self.speed_level:
            self.speed_level = self.play.speed_level
            self._events.append(Event(Happened.LEVEL_UP))
        self.play.spawn()
        self._start_piece()
        if self._keys.early or self.ticks > self._locked_at:
            self._apply_early_keys()

    @property
    def _ticks_since_clearing(self) -> int:
        """Since the last lock, if it cleared anything."""
        return self.ticks - self._locked_at if self._chain and self._chain.clears else 0

    def _apply_early_keys(self) -> None:
        keys = self._keys
        if self._ticks_since_clearing >= timing.HELD_ON_PURPOSE:
            kept_down = (action for action in keys.held if action is Action.HOLD or action in TURNS)
            keys.early[:0] = [action for action in kept_down if action not in keys.early]
        for action in keys.take_early(self.handling):
            if self.in_control:
                self._act(action)

    def _show_end(self) -> None:
        if not self.end:
            self.end = self.play.end
            self._events.append(Event(Happened.END))
