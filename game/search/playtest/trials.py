"""One game of the fallible bot, at a person's pace, with a recording if it is lost."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.inputs import Action, TimedInput, taps
from game.engine.match import RULES_VERSION
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.timing.game import Game
from game.search.bot.interface import Position, Skill
from game.search.bot.registry import BOTS
from game.search.playtest import end_of, turns

_TICKS_TO_THINK, _TICKS_A_KEY, _TICKS_A_ROW = 18, 6, 2
_TICKS_A_PIECE = _TICKS_TO_THINK + 3 * _TICKS_A_KEY
_PIECES_BEFORE_THE_LOSS = 12


class Harm(NamedTuple):
    """The holes or cells that a shape left, summed over the times that it was played."""

    total: float = 0
    times: int = 0

    @property
    def each(self) -> float:
        return self.total / self.times

    def plus(self, total: float, times: int = 1) -> "Harm":
        return Harm(self.total + total, self.times + times)


class Loss(NamedTuple):
    recording: Recording
    last_stretch: int
    """The tick from which it is worth watching."""


class Trial(NamedTuple):
    pieces: int
    end: str
    """won, lost or stopped."""
    cells_placed: int
    cells_cleared: int
    fullness: float
    """The share of the well that was taken, summed over its pieces."""
    harm: dict[str, Harm]
    """By the shape's name: in holes where the level `counts_holes`, or else in cells left."""
    loss: Loss | None


def with_each_part(level: Level, change: Callable[[Level], Level]) -> Level:
    stages = tuple(stage._replace(level=change(stage.level)) for stage in level.stages)
    return replace(change(level), stages=stages)


def without_fall_speed(level: Level) -> Level:
    """The level as a trial plays it. No piece falls by itself, so quick hands decide nothing."""

    def change(part: Level) -> Level:
        return replace(part, rules=replace(part.rules, start_level=0, speeds=()))

    return with_each_part(level, change)


def counts_holes(level: Level) -> bool:
    """Whether its games are lost by holes in the stack."""
    rules = (part.rules for part in level.parts)
    return not any(r.hovers or r.matches_colors or r.gravity_traits.packs_columns for r in rules)


def _holes(board: Board) -> int:
    return (board.grid.at_or_under(board.filled) & ~board.solid).bit_count()


class _Player:
    def __init__(self, level: Level, seed: int, skill: Skill) -> None:
        self.game, self.bot = Game(level, seed), skill.new_bot(level, seed)
        self.log: list[TimedInput] = []

    def _wait(self, ticks: int) -> bool:
        """Gives whether the piece is still in play, for the time can run out."""
        game, deadline = self.game, self.game.deadline
        if deadline and game.clock + ticks >= deadline:
            game.skip(max(0, deadline - game.clock - 1))
            game.tick()
            return False
        game.skip(ticks)
        return True

    def play_a_piece(self) -> Lock | None:
        """Gives its lock, unless the clock took it away."""
        game, lock, pause = self.game, None, _TICKS_TO_THINK
        for action in (
            *self.bot.plan(Position.in_game(game, ticks_to_lock=_TICKS_A_PIECE)).actions,
            Action.DROP,
        ):
            if not self._wait(pause):
                break
            has_piece = bool(game.play.piece)
            for one in taps(action):
                self.log.append((game.ticks, one))
                game.apply(*one)
            if has_piece and action is Action.DROP:
                lock = next(event.lock for event in game.take_events() if event.lock)
            pause = _TICKS_A_ROW if action is Action.DOWN else _TICKS_A_KEY
        game.skip_chain()
        game.take_events()
        return lock


def trial_steps(
    level: Level, seed: int, most_pieces: int, skill: Skill = BOTS["fallible"]
) -> Iterator[int | Trial]:
    """As `game_steps`. The trial's recording is of the `without_fall_speed` level."""
    player, by_holes = _Player(without_fall_speed(level), seed, skill), counts_holes(level)
    game, play = player.game, player.game.play
    harm: dict[str, Harm] = {}
    placed = cleared = 0
    fullness, began = 0.0, deque([0], _PIECES_BEFORE_THE_LOSS)
    for pieces in turns(game, most_pieces):
        yield pieces
        before = play.board
        began.append(game.ticks)
        if not (lock := player.play_a_piece()):
            continue
        name, after, added = lock.piece.form.shape.name, lock.chain.board, lock.cells.bit_count()
        gone = sum(phase.cells.bit_count() for phase in lock.chain.phases)
        if lock.chain.reacted:  # Reactions also make cells, and remove them without a clear.
            gone = max(gone, before.filled.bit_count() + added - after.filled.bit_count())
        placed, cleared = placed + added, cleared + gone
        fullness += after.filled.bit_count() / max(1, (after.grid.well & ~after.walls).bit_count())
        left = max(0, _holes(after) - _holes(before)) if by_holes else added - gone
        harm[name] = harm.get(name, Harm()).plus(left)
    recording = Recording(play.seed, 0, [game.handling], [player.log], game.ticks, RULES_VERSION)
    loss = Loss(recording, began[0]) if end_of(game) == "lost" else None
    yield Trial(play.tally.pieces, end_of(game), placed, cleared, fullness, harm, loss)
