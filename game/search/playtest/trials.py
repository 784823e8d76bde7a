"""One game of the fallible bot, at a person's pace, with a recording if it is lost."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.inputs import Action, TimedInput, taps
from game.engine.match import RULES_VERSION
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.timing.game import Game
from game.search.bot.fallible import FAILINGS, Failings, FallibleBot
from game.search.bot.position import Position
from game.search.playtest import REPORT_EVERY, actions_for, end_of

_TICKS_TO_THINK, _TICKS_A_KEY, _TICKS_A_ROW = 18, 6, 2
_PIECES_BEFORE_THE_LOSS = 12


class Harm(NamedTuple):
    """What a shape left behind, over all the times that it was played."""

    total: float = 0
    times: int = 0

    @property
    def each(self) -> float:
        return self.total / self.times

    def plus(self, total: float, times: int = 1) -> "Harm":
        return Harm(self.total + total, self.times + times)


NO_HARM = Harm()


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


def unhurried(level: Level) -> Level:
    """The level as a trial plays it. No piece falls by itself, so quick hands decide nothing."""
    return with_each_part(level, lambda one: replace(one, rules=replace(one.rules, start_level=0)))


def counts_holes(level: Level) -> bool:
    """Whether covered gaps are what loses its games."""
    all_rules = (part.rules for part in level.parts)
    return not any(
        r.hovers or r.matches_colors or r.gravity_traits.packs_columns for r in all_rules
    )


class _Player:
    def __init__(self, level: Level, seed: int, failings: Failings) -> None:
        self.game, self.bot = Game(level, seed), FallibleBot(level, seed, failings)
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

    def play_a_piece(self) -> tuple[str, Lock] | None:
        """Gives its shape's name and its lock, unless the clock took it away."""
        game, locked = self.game, None
        pause = _TICKS_TO_THINK
        for action in (*actions_for(self.bot.plan(Position.of(game.play))), Action.DROP):
            if not self._wait(pause):
                break
            piece = game.play.piece
            for one in taps(action):
                self.log.append((game.ticks, one))
                game.apply(*one)
            if piece and action is Action.DROP:
                lock = next(event.lock for event in game.take_events() if event.lock)
                locked = piece.form.shape.name, lock
            pause = _TICKS_A_ROW if action is Action.DOWN else _TICKS_A_KEY
        game.skip_chain()
        game.take_events()
        return locked

    def holes_in(self, board: Board) -> int:
        return (self.bot.judge.shadow(board.filled) & ~board.solid).bit_count()

    def recording(self) -> Recording:
        game = self.game
        return Recording(game.play.seed, 0, [game.handling], [self.log], game.ticks, RULES_VERSION)


def play_trial(
    level: Level,
    seed: int,
    most_pieces: int,
    progress: Callable[[int], object] = lambda pieces: None,
    failings: Failings = FAILINGS,
) -> Trial:
    """Its recording is of the `unhurried` level."""
    player, by_holes = _Player(unhurried(level), seed, failings), counts_holes(level)
    game, play = player.game, player.game.play
    harm: dict[str, Harm] = {}
    placed = cleared = 0
    fullness, began = 0.0, [0]
    for _ in range(2 * most_pieces):  # A stage's clock can take a piece away, and may always do so.
        if game.end or play.tally.pieces >= most_pieces:
            break
        before = play.board
        began.append(game.ticks)
        if not (locked := player.play_a_piece()):
            continue
        name, lock = locked
        after, added = lock.chain.board, lock.cells.bit_count()
        gone = sum(phase.cells.bit_count() for phase in lock.chain.phases)
        placed, cleared = placed + added, cleared + gone
        fullness += after.filled.bit_count() / max(1, (after.grid.well & ~after.walls).bit_count())
        left = (
            max(0, player.holes_in(after) - player.holes_in(before)) if by_holes else added - gone
        )
        harm[name] = harm.get(name, NO_HARM).plus(left)
        if not play.tally.pieces % REPORT_EVERY:
            progress(play.tally.pieces)
    is_lost = game.end and not game.end.won
    loss = Loss(player.recording(), began[-_PIECES_BEFORE_THE_LOSS:][0]) if is_lost else None
    return Trial(play.tally.pieces, end_of(game), placed, cleared, fullness, harm, loss)
