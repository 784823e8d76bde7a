"""One player's game, piece by piece."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from game.engine.cues import TENTHS
from game.engine.inputs import SIDEWAYS, TURNS, Action, TimedInput
from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_PIECES, BY_TIME, ranking
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.rules.relevance import colors_matter
from game.engine.timing import ticks
from game.engine.timing.events import Event, EventKind
from game.engine.timing.game import Game
from game.replays.any_match import AnyGame
from game.replays.finesse import fewest_presses

_STEERING = frozenset((*SIDEWAYS, *TURNS))
_NOTED = (EventKind.LOCK, EventKind.STAGE_BEGUN, EventKind.END)


class Moment(NamedTuple):
    """The totals just after a piece."""

    clock: int = 0
    pieces: int = 0
    headway: int = 0
    """How far the game has come, in what its level is played for."""
    stack: int = 0
    keys: int = 0
    wasted: int = 0
    attack: int = 0
    spins: int = 0
    all_clears: int = 0
    longest_combo: int = 0

    @property
    def seconds(self) -> float:
        return self.clock / ticks.TICKS_PER_SECOND

    @property
    def pieces_per_second(self) -> float:
        return self.clock and self.pieces / self.seconds

    @property
    def keys_per_piece(self) -> float:
        return self.pieces and self.keys / self.pieces

    @property
    def attack_per_minute(self) -> float:
        return self.clock and 60 * self.attack / self.seconds


class Waste(NamedTuple):
    """The moves and turns of one piece."""

    pressed: int
    needed: int


def is_steered_freely(level: Level, speed: int) -> bool:
    """Whether a piece stays above the stack long enough for its keys to be judged."""
    is_dropped = level.mode_traits.has_grid and not level.rules.hovers
    return is_dropped and ticks.pace_at(level.rules, speed).fall < ticks.ROW


def _headway(game: AnyGame, ranked_by: str, moment: Moment) -> int:
    if not isinstance(game, Game):
        return round(game.best_height * TENTHS)
    play, goal = game.play, game.play.level.goals[0]
    if play.whole.mode_traits.has_opponent:
        return moment.attack
    if ranked_by != BY_TIME:
        return play.tally.pieces if ranked_by == BY_PIECES else play.tally.score
    if isinstance(play, StagedPlay):
        return play.passed + bool(game.end and game.end.won)
    if not goal.traits.is_counted:
        return play.tally.rows
    return max(moment.headway, min(goal.target, goal.reached(play.tally.progress[0], play.board)))


class Statistics:
    def __init__(self, level: Level) -> None:
        self.level, self.ranked_by = level, ranking(level)
        self.course = [Moment()]
        self._minds_colors = level.mode_traits.has_grid and colors_matter(level)
        self._read = 0
        """Inputs of the log that belong to pieces already counted."""
        self._has_held = False
        self.last_waste: Waste | None = None
        """Of the latest piece that wasted a key."""

    @property
    def latest(self) -> Moment:
        return self.course[-1]

    def at(self, clock: int) -> Moment:
        return self.course[bisect_right(self.course, clock, key=attrgetter("clock")) - 1]

    def clock_before(self, piece: int) -> int:
        """As the piece before that one was placed. They count from 1."""
        return max((one.clock for one in self.course if one.pieces < piece), default=0)

    def note(
        self, game: AnyGame, events: Sequence[Event], log: Sequence[TimedInput], used: int
    ) -> None:
        """After each tick. The game has been given so many inputs of `log`."""
        if not events:
            return
        locks = sum(event.what is EventKind.LOCK for event in events)
        moment, drops = self.latest, self._drops_of_the_tick(log, used) if locks else []
        for event in events:
            self._has_held |= event.what is EventKind.HOLD
            if event.what is EventKind.LOCK:
                locks -= 1
                # A piece's keys end with its hard drop, if one of this tick locked it.
                presses = self._presses(log, drops[-1 - locks] + 1 if locks < len(drops) else used)
                moment = moment._replace(keys=moment.keys + len(presses))
                if isinstance(game, Game) and event.lock:
                    moment = self._with_lock(moment, game, event.lock, presses)
                    moment = moment._replace(attack=moment.attack + event.attack)
                self._has_held = False
        if any(event.what in _NOTED for event in events):
            self.course.append(self._at_present(moment, game))

    def close(self, game: AnyGame, log: Iterable[TimedInput]) -> Moment:
        """The totals of a game that has ended or is left, with the keys since its last piece."""
        keys = sum(pressed for _, (_, pressed) in log)
        return self._at_present(self.latest, game)._replace(keys=keys)

    def rewind(self, game: AnyGame, log: Sequence[TimedInput]) -> None:
        """After an undo or a redo."""
        while len(self.course) > 1 and self.latest.pieces > game.play.tally.pieces:
            self.course.pop()
        self._read, self._has_held = len(log), False

    def _drops_of_the_tick(self, log: Sequence[TimedInput], used: int) -> list[int]:
        """Their places in the log."""
        drop = log[used - 1][0] if used else 0, (Action.DROP, True)
        return [at for at, one in enumerate(log[self._read : used], self._read) if one == drop]

    def _presses(self, log: Sequence[TimedInput], end: int) -> list[Action]:
        """Those of the next piece."""
        start, self._read = self._read, max(self._read, end)
        return [action for _, (action, pressed) in log[start:end] if pressed]

    def _with_lock(self, moment: Moment, game: Game, lock: Lock, presses: list[Action]) -> Moment:
        level, wasted = game.play.level, 0
        if is_steered_freely(level, game.speed_level):
            if self._has_held and Action.HOLD in presses:
                presses = presses[len(presses) - presses[::-1].index(Action.HOLD) :]
            steered = sum(action in _STEERING for action in presses)
            fewest = steered and fewest_presses(lock, level.rules, self._minds_colors)
            wasted = 0 if fewest is None else max(0, steered - fewest)
            if wasted:
                self.last_waste = Waste(steered, steered - wasted)
        return moment._replace(
            wasted=moment.wasted + wasted,
            spins=moment.spins + lock.is_spin,
            all_clears=moment.all_clears + lock.chain.is_all_clear,
            longest_combo=max(moment.longest_combo, lock.tally.combo),
        )

    def _at_present(self, moment: Moment, game: AnyGame) -> Moment:
        board = game.play.board if isinstance(game, Game) else None
        return moment._replace(
            clock=game.clock,
            pieces=game.play.tally.pieces,
            headway=_headway(game, self.ranked_by, moment),
            stack=board.grid.top(board.filled) if board else 0,
        )
