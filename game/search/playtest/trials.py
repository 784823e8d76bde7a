"""One game of a simulated player in the ticking game, with its recording."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.engine.base_match import RULES_VERSION
from game.engine.board.board import Board
from game.engine.input_log import InputLog
from game.engine.play.stages import StagedPlay
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.search.playtest import end_of, turns
from game.search.playtest.goal_share import GoalShare, Stall
from game.search.playtest.hands import Hands
from game.search.playtest.testers import PRACTISED, Tester

_PIECES_BEFORE_THE_END = 12
_MOST_RETRIES = 3
_PIECES_IN_VAIN = 20


class Harm(NamedTuple):
    """The holes or cells that a shape left, summed over the times that it was played."""

    total: float = 0
    times: int = 0

    @property
    def each(self) -> float:
        return self.total / self.times

    def plus(self, total: float, times: int = 1) -> "Harm":
        return Harm(self.total + total, self.times + times)


class Trial(NamedTuple):
    tester: str
    pieces: int
    end: str
    """won, lost or stopped."""
    reason: str
    """As the game's `End` gives it."""
    recording: Recording
    last_stretch: int
    """The tick from which its end is worth watching."""
    share: float
    """Of the goal of its last stage, at best."""
    speed_level: int
    missed: float = 0
    """The share of its last pieces that fell too fast to reach the place that it liked best."""
    passed: int = 0
    """Stages won."""
    cells_placed: int = 0
    cells_cleared: int = 0
    fullness: float = 0
    """The share of the well that was taken, summed over its pieces."""
    harm: Mapping[str, Harm] = {}
    """By the shape's name: in holes where the level `counts_holes`, or else in cells left."""
    stall: Stall | None = None
    """As things stood at its end."""

    @property
    def is_lost(self) -> bool:
        return self.end == "lost"

    @property
    def is_won(self) -> bool:
        return self.end == "won"

    @property
    def ticks(self) -> int:
        return self.recording.ticks

    @property
    def share_cleared(self) -> float:
        return self.cells_cleared / max(1, self.cells_placed)


def with_each_part(level: Level, change: Callable[[Level], Level]) -> Level:
    stages = tuple(stage._replace(level=change(stage.level)) for stage in level.stages)
    return replace(change(level), stages=stages)


def counts_holes(level: Level) -> bool:
    """Whether its games are lost by holes in the stack."""
    rules = (part.rules for part in level.parts)
    return not any(r.hovers or r.matches_colors or r.gravity_traits.packs_columns for r in rules)


def _holes(board: Board) -> int:
    return (board.grid.at_or_under(board.filled) & ~board.solid).bit_count()


def play_trial(
    level: Level, seed: int, most_pieces: int, tester: Tester, dead_end: int | None = None
) -> Generator[int, None, Trial]:
    """Yields the number of pieces placed as the game goes on. It stops soon after it reaches the
    stage `dead_end`."""
    hands, by_holes = Hands(level, seed, tester), counts_holes(level)
    harm: dict[str, Harm] = {}
    placed = cleared = 0
    misses = deque[bool](maxlen=_PIECES_BEFORE_THE_END)
    fullness, began, goal = 0.0, deque([0], _PIECES_BEFORE_THE_END), GoalShare(hands.game)
    for pieces in turns(lambda: hands.game, most_pieces):
        game, play = hands.game, hands.game.play
        if isinstance(play, StagedPlay) and play.misses >= _MOST_RETRIES:
            break
        if goal.has_run_dry or (goal.passed == dead_end and pieces >= _PIECES_IN_VAIN):
            break
        yield pieces
        before = play.board
        began.append(game.ticks)
        lock = hands.play_a_piece()
        goal.follow(hands.game)
        if not lock:
            continue
        misses.append(hands.has_missed)
        name, after, added = lock.piece.form.shape.name, lock.chain.board, lock.cells.bit_count()
        gone = sum(phase.cells.bit_count() for phase in lock.chain.phases)
        if lock.chain.reacted:  # Reactions also make cells, and remove them without a clear.
            gone = max(gone, before.filled.bit_count() + added - after.filled.bit_count())
        placed, cleared = placed + added, cleared + gone
        fullness += after.filled.bit_count() / max(1, (after.grid.well & ~after.walls).bit_count())
        left = max(0, _holes(after) - _holes(before)) if by_holes else added - gone
        harm[name] = harm.get(name, Harm()).plus(left)
    game, play = hands.game, hands.game.play
    logs = [InputLog(hands.log)]
    return Trial(
        tester.name,
        play.tally.pieces,
        end_of(game),
        game.end.reason if game.end else "",
        Recording(play.seed, 0, [game.handling], logs, game.ticks, RULES_VERSION),
        began[0],
        goal.share,
        game.speed_level,
        sum(misses) / max(1, len(misses)),
        goal.passed,
        placed,
        cleared,
        fullness,
        harm,
        goal.stall(end_of(game) == "lost"),
    )


def trial_steps(
    level: Level, seed: int, most_pieces: int, tester: Tester = PRACTISED
) -> Iterator[int | Trial]:
    """As `game_steps`."""
    yield (yield from play_trial(level, seed, most_pieces, tester))
