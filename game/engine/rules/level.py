"""Everything that decides how a game plays, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.engine.rules.goal_set import NO_FAILS, NO_GOALS, GoalSet
from game.engine.rules.goals import Goal
from game.engine.rules.modes import MODES, Mode
from game.engine.rules.rules import Rules

USUAL_LIVES = 3


class Queued(NamedTuple):
    """One entry of a fixed queue. `colors` fixes the shape's `?` cells in reading order."""

    shape: Shape
    colors: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    """For its cells in reading order, in place of the shape's own."""

    @property
    def is_random(self) -> bool:
        return self.shape.colors.count(None) > len(self.colors)


class GarbagePlan(NamedTuple):
    """What a level adds to the board by itself. The first four are in rows."""

    start: int = 0
    keep: int = 0
    rows: int = 1
    """Of each arrival."""
    total: int = 0
    """No more come in all; 0 is no limit."""
    every_pieces: int = 0
    every_seconds: int = 0
    gap_moves: int = 100
    """The chance, in percent, that a row's gap is not under the last one."""
    anchored: int = 0
    anchored_rows: int = 0
    """How high they lie; 0 is two thirds of the well."""
    special: str = ""
    """This and the rest hold for an opponent's garbage too."""
    special_share: int = 100
    colored: bool = False

    @property
    def goes_on(self) -> bool:
        return bool(self.keep or self.every_pieces or self.every_seconds)


class LevelStage(NamedTuple):
    level: "Level"
    """What is in force, with all that the stage does not replace. Its limits are the stage's."""
    own_board: bool = False
    own_garbage: bool = False
    own_queue: bool = False
    retries: bool = False
    name: str = ""
    text: str = ""
    outlines: tuple[int, ...] = ()
    """Where each of its first pieces should go."""


@dataclass(frozen=True, slots=True)
class Level:
    shapes: tuple[Shape, ...]
    board: Board = field(default_factory=lambda: Board.empty(10, 20))
    rules: Rules = field(default_factory=Rules)
    queue: tuple[Queued, ...] | None = None
    goals: GoalSet = NO_GOALS
    piece_limit: int | None = None
    time_limit: int | None = None
    """In seconds."""
    seed: int | None = None
    mode: str = "solo"
    garbage: GarbagePlan | None = None
    stages: tuple[LevelStage, ...] = ()
    repeats: bool = False
    lives: int = USUAL_LIVES
    """Of a tower."""
    rank: str = ""
    """What its records are sorted by, if not by the usual."""
    fails: GoalSet = NO_FAILS

    @property
    def mode_traits(self) -> Mode:
        return MODES[self.mode]

    @property
    def parts(self) -> Sequence["Level"]:
        """What is played: each stage, or else the level itself."""
        return [stage.level for stage in self.stages] if self.stages else (self,)

    @property
    def goals_in_play(self) -> GoalSet:
        """A goal that the mode cannot take is left out."""
        if self.mode_traits.has_grid:
            return self.goals
        taken = (goal for goal in self.goals if self.mode_traits.takes(goal.traits))
        return GoalSet([next(taken, Goal())._replace(exact=False)])

    @property
    def is_open_ended(self) -> bool:
        """Whether the game goes on for as long as the player can."""
        return self.repeats or self.parts[-1].goals_in_play.is_open_ended

    @property
    def has_attacks(self) -> bool:
        """Whether several players battle in it. Otherwise they race, as in any puzzle."""
        mode = self.mode_traits
        has_table = any(part.rules.attack_table is not None for part in self.parts)
        is_dealt = all(part.queue is None for part in self.parts)
        return mode.has_opponent or (mode.has_grid and has_table and is_dealt)

    @property
    def dealt_shapes(self) -> tuple[Shape, ...]:
        """The shapes that can come into play."""
        if self.stages:
            return tuple(dict.fromkeys(s for part in self.parts for s in part.dealt_shapes))
        if self.queue is None:
            return tuple(shape for shape in self.shapes if shape.weight)
        return tuple(dict.fromkeys(entry.shape for entry in self.queue))

    @property
    def shape_extent(self) -> tuple[int, int]:
        """The longest side, and the greatest height as drawn, among the shapes dealt."""
        sizes = [shape.size for shape in self.dealt_shapes]
        return max(map(max, sizes)), max(height for _, height in sizes)

    @property
    def depends_on_chance(self) -> bool:
        """Whether its pieces or its garbage differ in any way from one game to the next."""
        return self.seed is None and any(
            part.garbage
            or part.rules.sprinkle
            or part.queue is None
            or any(entry.is_random for entry in part.queue)
            for part in self.parts
        )
