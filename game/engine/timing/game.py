"""The ticking game: a thin layer of time over `Play`. Inputs go in, events come out."""

from collections import deque
from collections.abc import Iterable
from copy import copy

from game.engine.board.board import Board
from game.engine.inputs import DEFAULT_HANDLING, Action, Handling, Input
from game.engine.play.stages import StagedPlay, play_of
from game.engine.ranking import Attempt
from game.engine.rng import Rng
from game.engine.rules.attack import Savings, attack_of
from game.engine.rules.garbage import Delivery
from game.engine.rules.level import Level
from game.engine.rules.lock import End, Lock
from game.engine.rules.steps import Clear, Interlude, Reacted, Step, Wait
from game.engine.slots import from_fields
from game.engine.timing.events import Event, EventKind
from game.engine.timing.steering import INITIAL_ACTIONS, Steering
from game.engine.timing.ticks import (
    HELD_ON_PURPOSE,
    INTERLUDE,
    TICKS_PER_SECOND,
    chain_ticks,
    step_ticks,
)

_LOCKED = EventKind.LOCK
"""Looking up a member of an enum is slow, and this is needed for every piece."""


class Game(Steering):
    """`play` knows a lock's outcome at once; `board`, `score`, `rows` and `end` reveal it
    step by step, as the player sees it."""

    def __init__(
        self, level: Level, seed: int = 0, handling: Handling = DEFAULT_HANDLING, countdown: int = 0
    ) -> None:
        super().__init__(play_of(level, seed), handling, countdown)
        self.clock = 0
        """Ticks of play, without the countdown."""
        self.score = self.rows = 0
        self._tells_time = any(part.rules.goes_by_clock for part in level.parts)
        self.end: End | None = self.play.end
        self.step: Step | None = None
        """The part of a chain being shown."""
        self.step_age = self.step_length = 0
        self.waiting_garbage = 0
        self._garbage_rng = Rng(self.play.seed, stream=1)
        self._attack = 0
        """Sent by the phases shown so far, and not yet taken."""
        self._last_lock: Lock | None = None
        self._attacks: list[int] = []
        """Of each phase of the last lock that cleared."""
        self.savings = Savings()
        self._steps: deque[Step] = deque()
        self._lengths: deque[int] = deque()
        """Of those steps, where they are not the usual."""
        self._locked_at = 0
        self._start_clocks()
        self._start_piece()
        self._sink()

    @property
    def board(self) -> Board:
        return self.step.board if self.step else self.play.board

    @property
    def attempt(self) -> Attempt:
        return Attempt.of(self.play.tally, self.end, self.clock)

    @property
    def coming_garbage(self) -> int:
        """The rows that the level's clock has brought, and that come after the next lock."""
        feed = self.play.feed
        return feed.rows_for(self._arrivals() - self._arrivals_taken) if feed else 0

    def _arrivals(self) -> int:
        plan = self.play.level.garbage
        period = plan.every_seconds * TICKS_PER_SECOND if plan else 0
        return period and (self.clock - self._fed_since) // period

    def _start_clocks(self, keeps_feed: bool = False) -> None:
        """As the game or a stage begins."""
        play = self.play
        whole, own = ((one.time_limit or 0) * TICKS_PER_SECOND for one in (play.whole, play.level))
        self._stage_deadline = own and self.clock + own
        self.deadline = min(filter(None, (whole, self._stage_deadline)), default=0)
        """The clock at which time is up, or 0."""
        if not keeps_feed:
            self._fed_since, self._arrivals_taken = self.clock, 0

    @property
    def step_progress(self) -> float:
        return (self.step_age + 0.5) / max(1, self.step_length)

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
        # Keys are too many for a call each to `Keyboard.release` and `in_control`.
        if not pressed:
            self._keys.held.pop(action, None)
        elif not self.end and self._keys.press(
            action, self.play.piece is not None and not self.countdown
        ):
            self._act(action)
            if self._is_instant:
                self._sink()

    def take_attack(self) -> int:
        """What is left of its attack once that has cancelled its own waiting garbage."""
        cancelled = min(self._attack, self.waiting_garbage)
        sent, self._attack = self._attack - cancelled, 0
        self.waiting_garbage -= cancelled
        return sent

    def threaten(self, garbage: int) -> None:
        self.waiting_garbage += garbage

    @property
    def is_idle(self) -> bool:
        """Whether a tick would move only the clocks."""
        falls = self.speed_level and not self.play.hovers
        return self.in_control and not (falls or self._keys.held)

    def skip(self, ticks: int) -> None:
        """While it is idle, and short of any time limit."""
        self.ticks += ticks
        self.clock += ticks
        if self._tells_time and not self.step:
            self._speed_up()

    def skip_chain(self) -> None:
        """As ticking until the chain has been shown, with no key held."""
        while self.step:
            waiting = max(0, self.step_length - self.step_age - 1)
            self.skip(waiting)
            self.step_age += waiting
            self.tick()

    def copy(self) -> "Game":
        twin = copy(self)
        twin.play = self.play.copy()
        twin._delay, twin._garbage_rng = copy(self._delay), copy(self._garbage_rng)
        twin._steps, twin._events = self._steps.copy(), self._events.copy()
        twin._keys, twin._lengths = self._keys.copy(), self._lengths.copy()
        return twin

    def finish(self, end: End) -> None:
        """End the game from outside, as when the opponent has lost. An earlier end is overruled."""
        self.play.finish(end)
        self.end = self.end and end
        self.step, self.score, self.rows = None, self.play.tally.score, self.play.tally.rows
        self._show_end()

    def _advance(self) -> None:
        self.ticks += 1
        if self.countdown:
            self.countdown -= 1
            if not self.countdown:
                self._apply_early_keys()
                self._put_in_play()
        else:
            self.clock += 1
            if self.step:
                self.step_age += 1
                self._show_chain()
            else:
                if self._tells_time:
                    self._speed_up()
                self._steer()
            # A chain that began in time is played out.
            if self.deadline and self.clock >= self.deadline and self.play.piece:
                self._time_out()
        if self._keys.held:
            self._keys.tick()

    def _speed_up(self) -> None:
        """If it is due. Never during a chain, whose clears the player has yet to see."""
        play = self.play
        if self._tells_time:
            play.tell_time(self.clock)
        if play.speed_level > self.speed_level:
            self._take_speed()
            self._events.append(Event(EventKind.LEVEL_UP))

    def _time_out(self) -> None:
        play, whole = self.play, self.play.whole
        if whole.time_limit and self.clock >= whole.time_limit * TICKS_PER_SECOND:
            play.finish(End(whole.is_open_ended, "time"))
        elif self._lets_piece_land:
            return
        else:
            play.run_out("time")
        if play.outcome:
            self._next_piece()
        else:
            self._show_end()

    @property
    def _lets_piece_land(self) -> bool:
        """Whether a stage that is won by time ends with the next lock, so that the piece that is
        falling does not vanish."""
        play = self.play
        return bool(self.speed_level) and not play.hovers and play.flows_on

    def _lock(self) -> None:
        play, start = self.play, self.play.y
        if self.down_locks:  # Or it would lock the next piece too.
            self._keys.release(Action.DOWN)
        self._last_lock = lock = play.lock(str(self.clock) if play.rules.fade else "")
        chain, attack = lock.chain, 0
        self._locked_at, self.score = self.ticks, lock.tally.score
        self._steps.extend(chain.steps)
        if chain.clears or chain.reacted:
            attack = self._await_chain(lock)
        self._events.append(from_fields(Event, (_LOCKED, lock, None, start - play.y, None, attack)))
        if self.waiting_garbage and not (chain.clears or attack or play.end or play.outcome):
            delivery = play.take_garbage(self.waiting_garbage, self._garbage_rng)
            self.waiting_garbage -= delivery.amount
            self._show_garbage(delivery)
        if play.feed:
            taken, self._arrivals_taken = self._arrivals_taken, self._arrivals()
            if own := play.take_own_garbage(self._arrivals_taken - taken):
                self._show_garbage(own)
        if self.pace.entry_ticks and self._stack_goes_on:
            self._steps.append(Wait(play.board))
        self._show_chain()

    @property
    def _stack_goes_on(self) -> bool:
        play = self.play
        return play.keeps_stack if isinstance(play, StagedPlay) and play.outcome else not play.end

    @property
    def _entry_ticks(self) -> int:
        """The entry delay, which does not outlast the level's time."""
        limit, ticks = self.play.whole.time_limit, self.pace.entry_ticks
        return min(ticks, limit * TICKS_PER_SECOND - self.clock) if limit else ticks

    def _await_chain(self, lock: Lock) -> int:
        """Holds its points and attack back until their steps are shown. Gives the attack."""
        chain, rules = lock.chain, self.play.rules
        self._attacks, self.savings = attack_of(lock, rules, self.savings, self.clock)
        if chain.clears:
            self.score -= lock.points[-1]
        else:
            self._attack += sum(self._attacks)
        if chain.reacted:
            self.score -= chain.reaction_points
            self._lengths.extend(chain_ticks(chain, rules, self.pace.clear_delay))
        return sum(self._attacks)

    def _show_garbage(self, delivery: Delivery) -> None:
        self._steps.extend(delivery.steps)
        self._events.append(Event(EventKind.GARBAGE))

    def _show_chain(self) -> None:
        while self.step_age >= self.step_length:
            self.step_age = self.step_length = 0
            if not self._steps:
                self._next_piece()
                return
            self.step = step = self._steps.popleft()
            if self._lengths:
                self.step_length = self._lengths.popleft()
            elif isinstance(step, Wait):
                self.step_length = self._entry_ticks
            else:
                self.step_length = step_ticks(step, self.pace.clear_delay)
            if isinstance(step, Clear):
                self._reveal(step)
            elif isinstance(step, Reacted):
                self.score += step.points
                self._events.append(Event(EventKind.REACT, self._last_lock, reacted=step))

    def _reveal(self, clear: Clear) -> None:
        lock = self._last_lock
        assert lock
        self.rows += clear.clears
        earlier = lock.points[clear.phase - 2] if clear.phase > 1 else 0
        self.score += lock.points[clear.phase - 1] - earlier
        self._attack += self._attacks[clear.phase - 1]
        self._events.append(Event(EventKind.CLEAR, lock, clear))

    def _next_piece(self) -> None:
        play, shown, self.step = self.play, self.step, None
        if shown or self._tells_time or play.rules.pieces_per_level:
            self._speed_up()
        if self._stage_deadline and self.clock >= self._stage_deadline and self._lets_piece_land:
            play.run_out("time")
        play.spawn()
        if play.outcome and not self._change_stage(has_paused=isinstance(shown, Interlude)):
            return
        self._start_piece()
        if self._keys.early or self.ticks > self._locked_at:
            self._apply_early_keys()
        if self._is_instant or self.down_locks:
            self._put_in_play()

    def _change_stage(self, has_paused: bool) -> bool:
        """False while the old board is still to be shown."""
        play = self.play
        assert isinstance(play, StagedPlay)
        assert play.outcome
        if not (has_paused or play.keeps_stack):
            self.step = Interlude(play.board, play.outcome.won)
            self.step_age, self.step_length = 0, INTERLUDE
            self._events.append(Event(EventKind.STAGE_OVER))
            return False
        feed = play.feed
        play.next_stage()
        self._start_clocks(keeps_feed=play.feed is feed and not has_paused)
        self.score, self.rows = play.tally.score, play.tally.rows
        self._take_speed()
        self._events.append(Event(EventKind.STAGE_BEGUN))
        if has_paused:  # Those keys were meant for the old board.
            self._keys.drain_early()
            self._last_lock = None
        return True

    @property
    def _ticks_since_clearing(self) -> int:
        """Since the last lock, if it cleared anything."""
        lock = self._last_lock
        return self.ticks - self._locked_at if lock and lock.chain.clears else 0

    def _apply_early_keys(self) -> None:
        if self._ticks_since_clearing >= HELD_ON_PURPOSE:
            self._keys.press_again(INITIAL_ACTIONS)
        elif self.pace.entry_ticks:
            self._keys.press_again(INITIAL_ACTIONS, HELD_ON_PURPOSE)
        self._act_early(self._keys.take_early())

    def _show_end(self) -> None:
        if not self.end:
            self.end = self.play.end
            self._events.append(Event(EventKind.END))
