"""The piece in play over time: what keys and the fall do to it, until it locks."""

from abc import ABC, abstractmethod

from game.engine.inputs import SIDEWAYS, STEPS, TURNS, Action, Handling
from game.engine.play.play import Play
from game.engine.rules.speeds import INSTANT, ROW
from game.engine.timing.events import Event, EventKind
from game.engine.timing.keyboard import Keyboard
from game.engine.timing.lock_delay import LOCK_DELAYS, LockDelay
from game.engine.timing.ticks import (
    FALL_SPEEDS,
    HARD_DROP_GUARD,
    LIFTS,
    LOCKING_SOFT_DROP,
    pace_at,
)

INITIAL_ACTIONS = (Action.HOLD, *TURNS)
"""What a player can ask of a piece before it falls, by a key that stays down."""
_VERTICAL = (Action.DOWN, Action.UP)
_DROP = Action.DROP
"""Looking up a member of an enum is slow, and this is needed for every piece."""
_MOVED, _TURNED = Event(EventKind.MOVE), Event(EventKind.TURN)


class Steering(ABC):
    """The half of a `Game` that knows nothing of what follows a lock."""

    # In slots, since Python looks attributes up more slowly once an object has over thirty.
    __slots__ = (
        *("play", "countdown", "ticks", "_keys", "_events", "_no_drop_before"),
        *("speed_level", "pace", "drop_key", "down_locks", "_is_instant"),
        *("_fallen", "_lifts", "_delay"),
    )

    # What is known of the piece in play; set by `_start_piece`.
    _fallen: int
    _lifts: int
    _delay: LockDelay

    def __init__(self, play: Play, handling: Handling, countdown: int) -> None:
        self.play = play
        self.countdown = countdown
        """Ticks left before the first piece can move. Held keys charge meanwhile."""
        self.ticks = self._no_drop_before = 0
        self._keys = Keyboard(handling)
        self._events: list[Event] = []
        self._take_speed()

    @abstractmethod
    def _lock(self) -> None: ...

    @abstractmethod
    def _show_end(self) -> None: ...

    def _take_speed(self) -> None:
        play = self.play
        self.speed_level = play.speed_level
        self.pace = pace_at(play.rules, self.speed_level)
        falls = bool(self.speed_level) and not play.hovers
        self._is_instant = falls and self.pace.fall >= INSTANT
        self.drop_key = play.rules.drop_key if falls else "lock"
        """A piece that does not fall has no other way to lock."""
        self.down_locks = falls and play.rules.down_locks

    @property
    def handling(self) -> Handling:
        return self._keys.handling

    @handling.setter
    def handling(self, handling: Handling) -> None:
        self._keys.handling = handling

    @property
    def held_actions(self) -> list[Action]:
        return list(self._keys.held)

    @property
    def in_control(self) -> bool:
        """Whether there is a piece to move right now."""
        return self.play.piece is not None and not self.countdown

    @property
    def lock_progress(self) -> float:
        """From 0 to 1, how much of the lock delay has passed."""
        return min(1.0, self._delay.waited / max(1, self.pace.lock_ticks))

    def _start_piece(self) -> None:
        play = self.play
        self._fallen, self._lifts = 0, LIFTS
        self._note_new_piece()
        self._delay = LOCK_DELAYS[play.rules.lock_reset](
            play.y, not play.end and play.is_grounded()
        )
        if play.end:
            self._show_end()

    def _note_new_piece(self) -> None:
        self._keys.note_new_piece()

    def _act_early(self, actions: list[Action]) -> None:
        """On a piece that has just appeared. At instant fall it is held and turned where it
        enters, but moves only along the stack."""
        if self._is_instant:
            for action in actions:
                if action in INITIAL_ACTIONS and self.in_control:
                    self._act(action)
            actions = [action for action in actions if action not in INITIAL_ACTIONS]
        for action in actions:
            self._sink()
            would_lock = action is Action.DOWN and self.down_locks and self._delay.grounded
            if self.in_control and not would_lock:
                self._act(action)

    def _sink(self) -> None:
        if self._is_instant and self.in_control:
            self._descend(self.play.y)

    def _put_in_play(self) -> None:
        """After its early keys. Only a new press locks a piece that appears on the stack."""
        self._sink()
        if self.down_locks and self._delay.grounded:
            self._keys.release(Action.DOWN)

    def _act(self, action: Action) -> None:
        play = self.play
        if action in SIDEWAYS or (play.hovers and action in _VERTICAL):
            dx, dy = STEPS[action]
            if play.move(dx, dy):
                self._events.append(_MOVED)
                self._delay.moved(play.y, play.is_grounded(), True)
        elif action in TURNS:
            if kick := play.turn(TURNS[action], self._lifts > 0 or not self.speed_level):
                self._lifts -= kick.lifts
                self._events.append(_TURNED)
                self._delay.moved(play.y, play.is_grounded(), True)
        elif action is _DROP:
            if self.ticks < self._no_drop_before:
                return
            if self.drop_key == "lock" and play.can_lock():
                self._lock()
            elif self.drop_key == "land":
                self._descend(play.y, is_soft_drop=True)
        elif action is Action.DOWN:
            self._press_down()
        elif action is Action.HOLD:
            self._hold()

    def _press_down(self) -> None:
        grounded = self._delay.grounded
        if not (grounded and self.down_locks):
            # On the stack, a press that delayed the next fall could keep the piece up for ever.
            if not grounded or self.play.rules.lock_reset == "move":
                self._fallen = 0
            is_stepwise = self.handling.soft_drop or self.down_locks
            self._descend(1 if is_stepwise else self.play.y, is_soft_drop=True)
        elif self.ticks < self._no_drop_before:
            self._keys.release(Action.DOWN)
        else:
            self._lock()

    def _hold(self) -> None:
        if self.play.hold():
            self._events.append(Event(EventKind.HOLD))
            self._start_piece()
            if self.down_locks:
                self._keys.release(Action.DOWN)
        elif self.play.hand.hold_brings():
            self._events.append(Event(EventKind.HOLD_REFUSED))

    def _steer(self) -> None:
        """One tick."""
        if self._keys.held:
            self._auto_shift(SIDEWAYS)
        if self.play.hovers:
            self._auto_shift(_VERTICAL)
        else:
            self._fall()

    def _auto_shift(self, pair: tuple[Action, Action]) -> None:
        play, action = self.play, self._keys.repeating(pair)
        if action and play.move(*STEPS[action]):
            while not self.handling.shift_repeat:
                self._fall_between_steps()
                if not play.move(*STEPS[action]):
                    break
            self._events.append(_MOVED)
            self._delay.moved(play.y, play.is_grounded(), by_player=True)

    def _fall_between_steps(self) -> None:
        """An instant shift takes the path that a step in each tick would, so it jumps no gap."""
        if rows := self._fall_speed() // ROW:
            self._descend(rows)

    def _fall_speed(self) -> int:
        speed = self.pace.fall
        held = self._keys.held
        if held and Action.DOWN in held:
            if self.down_locks:
                return max(speed, LOCKING_SOFT_DROP)
            factor = self.handling.soft_drop
            return (speed or FALL_SPEEDS[0]) * factor if factor else self.play.y * ROW
        return speed

    def _fall(self) -> None:
        delay = self._delay
        was_grounded = delay.grounded
        rows, self._fallen = divmod(self._fallen + self._fall_speed(), ROW)
        if rows:
            self._descend(rows)
        if not delay.grounded or not self.speed_level:
            return
        self._fallen = 0
        delay.waited += was_grounded
        is_pressed = self.down_locks and was_grounded and Action.DOWN in self._keys.held
        if delay.spent or is_pressed or delay.waited >= self.pace.lock_ticks:
            self._no_drop_before = self.ticks + HARD_DROP_GUARD
            self._lock()

    def _descend(self, rows: int, is_soft_drop: bool = False) -> None:
        grounded = self.play.descend(rows, is_soft_drop or Action.DOWN in self._keys.held)
        self._delay.moved(self.play.y, grounded, by_player=False)
