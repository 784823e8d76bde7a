"""A tester's keys in the ticking game, where the piece falls while the tester thinks and steers."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice

from game.engine.inputs import DIRECTIONS, Action, Input, TimedInput
from game.engine.rng import Rng
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.rules.speeds import ROW
from game.engine.timing.game import Game
from game.search.bot.interface import Plan, Position
from game.search.movegen.routes import Leg
from game.search.playtest.testers import Tester

_MOST_ALTERNATIVES = 40
_KEYS_A_PIECE = 3
_AS_IF_INSTANT = 4 * ROW
"""A piece that falls so far between two keys is steered along the stack."""
_STREAM = 5


class Handwork:
    """The keys for one piece, from when the tester begins to think."""

    def __init__(self, game: Game, key_gap: int) -> None:
        self.game, self._key_gap = game, key_gap
        self._turn = game.play.tally.pieces, game.deadline
        self.log: list[TimedInput] = []
        self.lock: Lock | None = None
        self.free_since: int | None = None
        """The tick from which the piece needed no more attention."""
        self._next_key = game.ticks

    @property
    def has_piece(self) -> bool:
        """A new deadline is a new stage, which the clock can bring without a lock."""
        game = self.game
        return bool(game.play.piece) and self._turn == (game.play.tally.pieces, game.deadline)

    def _note_lock(self) -> None:
        for event in self.game.take_events():
            self.lock = self.lock or event.lock

    def wait(self, is_over: Callable[[], bool]) -> bool:
        """Gives whether the piece is still in play."""
        while self.has_piece and not is_over():
            for event in self.game.tick():
                self.lock = self.lock or event.lock
        return self.has_piece

    def wait_until(self, tick: int) -> bool:
        game = self.game
        if game.is_idle and not game.deadline and self.has_piece:
            game.skip(max(0, tick - game.ticks))
        return self.wait(lambda: game.ticks >= tick)

    def _key(self, action: Action, pressed: bool) -> None:
        if not self.game.end:
            self.log.append((self.game.ticks, Input(action, pressed)))
            self.game.apply(action, pressed)

    def _press(self, action: Action, is_far_enough: Callable[[], bool] | None = None) -> None:
        """A tap, or with `is_far_enough` a key that is held."""
        if not self.wait_until(self._next_key):
            return
        self._next_key = self.game.ticks + self._key_gap
        self._key(action, True)
        self._note_lock()
        if is_far_enough:
            self.wait(is_far_enough)
        self._key(action, False)

    def _repeat(self, legs: list[Leg]) -> None:
        """One key several times. A direction is held where it repeats sooner than taps would."""
        game, play, (action, to) = self.game, self.game.play, legs[-1]
        if action is Action.DOWN and not play.hovers:
            self._sink(to.y)
            return
        is_vertical = action in (Action.DOWN, Action.UP)
        steps = abs(to.y - play.y) if is_vertical else len(legs)
        held = game.handling.shift_delay + (steps - 2) * game.handling.shift_repeat
        if action in DIRECTIONS and steps > 2 and held < (steps - 1) * self._key_gap:
            until = max(game.ticks, self._next_key) + held + 1
            self._press(action, lambda: game.ticks >= until)
        else:
            for _ in range(steps):
                self._press(action)

    def _sink(self, row: int) -> None:
        play = self.game.play

        def is_there() -> bool:
            return play.y <= row or play.is_grounded()

        self.wait(lambda: is_there() or self.game.ticks >= self._next_key)
        if self.has_piece and not is_there():
            lands = self.game.drop_key == "land" and row <= play.landing_row()
            self._press(*((Action.DROP,) if lands else (Action.DOWN, is_there)))

    def follow(self, plan: Plan) -> bool:
        """Gives whether the piece came to its place, or the clock took it away."""
        play = self.game.play
        for _ in range(plan.hold):
            self._press(Action.HOLD)
        for _, group in groupby(plan.legs, key=lambda leg: leg.action):
            self._repeat(legs := [*group])
            if self.has_piece and (play.state, play.x) != legs[-1].to[:2]:
                return False
        if self.has_piece and play.landing_row() != plan.target.y:
            return False
        self.drop()
        if not (lock := self.lock):
            return True
        return lock.piece is plan.piece and lock.cells == plan.piece.form.cells(*plan.target)

    def drop(self) -> None:
        game = self.game
        if game.drop_key == "lock":
            self._press(Action.DROP)
        elif self.has_piece:
            self.free_since = game.ticks
            self._sink(0)
            if game.down_locks:
                self._press(Action.DOWN)
        self.wait(lambda: False)


class Hands:
    """A tester at one game. It tries each plan on a copy of the game, and keeps the first copy in
    which the piece arrives, as a person knows what is still in reach."""

    def __init__(self, level: Level, seed: int, tester: Tester) -> None:
        self.game, self._tester = Game(level, seed, tester.handling), tester
        self._bot, self._rng = tester.skill.new_bot(level, seed), Rng(seed, _STREAM)
        self.log: list[TimedInput] = []
        self.has_missed = False
        """Whether the last piece locked short of the place that the tester liked best."""
        self._free_since = 0

    def _first_key_at(self) -> int:
        """It thinks about a piece in view while the last one lands, clears and is followed."""
        game, tester = self.game, self._tester
        rules, has_queue = game.play.rules, game.play.level.queue is not None
        if rules.previews or rules.tray or (has_queue and not rules.hide_queue):
            since, pause = self._free_since, tester.reaction + tester.afterthought
        else:
            since, pause = game.ticks, tester.reaction + tester.thought
        return since + pause * (75 + self._rng.below(51)) // 100

    def _plans(self) -> Iterator[Plan]:
        game, bot, gap = self.game, self._bot, self._tester.key_gap
        position = Position.in_game(game, ticks_to_lock=_KEYS_A_PIECE * gap)
        if game.pace.fall * gap >= _AS_IF_INSTANT and not game.play.hovers:
            position = position._replace(instant=game.play.is_grounded())
        yield bot.plan(position)
        for one in islice(bot.alternatives(position), _MOST_ALTERNATIVES):
            yield bot.plan_for(position, one)

    def _steered(self) -> tuple[Handwork, bool]:
        """With whether it reached its first choice."""
        for number, plan in enumerate(self._plans()):
            work = Handwork(self.game.copy(), self._tester.key_gap)
            if work.follow(plan):
                return work, not number
        work = Handwork(self.game, self._tester.key_gap)
        work.drop()
        return work, False

    def play_a_piece(self) -> Lock | None:
        """Gives its lock, unless the clock took it away."""
        work, is_as_wished = Handwork(self.game, self._tester.key_gap), False
        if work.wait_until(self._first_key_at()):
            work, is_as_wished = self._steered()
        self.game = game = work.game
        self.log += work.log
        self.has_missed = bool(work.lock) and not is_as_wished
        self._free_since = game.ticks if work.free_since is None else work.free_since
        game.skip_chain()
        game.take_events()
        return work.lock
