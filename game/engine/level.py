"""Everything that decides how a game plays, as plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.board import Board
from game.engine.goals import Goal
from game.engine.modes import MODES, Mode
from game.engine.rules import Rules
from game.engine.shapes import Shape


class Queued(NamedTuple):
    """One entry of a fixed queue. `colors` fixes the shape's `?` cells in reading order."""

    shape: Shape
    colors: tuple[str, ...] = ()

    @property
    def is_random(self) -> bool:
        return self.shape.colors.count(None) > len(self.colors)


@dataclass(frozen=True, slots=True)
class Level:
    shapes: tuple[Shape, ...]
    board: Board = field(default_factory=lambda: Board.empty(10, 20))
    rules: Rules = field(default_factory=Rules)
    queue: tuple[Queued, ...] | None = None
    goal: Goal = field(default_factory=Goal)
    piece_limit: int | None = None
    time_limit: int | None = None
    """In seconds."""
    seed: int | None = None
    mode: str = "solo"

    @property
    def mode_traits(self) -> Mode:
        return MODES[self.mode]

    @property
    def goal_in_play(self) -> Goal:
        """A goal that the mode cannot take is played as none."""
        return self.goal if self.mode_traits.takes(self.goal.traits) else Goal()

    @property
    def dealt_shapes(self) -> tuple[Shape, ...]:
        """The shapes that can come into play."""
        if self.queue is None:
            return self.shapes
        return tuple(dict.fromkeys(entry.shape for entry in self.queue))

    @property
    def shape_extent(self) -> tuple[int, int]:
        """The longest side, and the greatest height as drawn, among the shapes dealt."""
        sizes = [shape.size for shape in self.dealt_shapes]
        return max(map(max, sizes)), max(height for _, height in sizes)

    @property
    def depends_on_chance(self) -> bool:
        """Whether its pieces or their colours differ from one game to the next."""
        if self.seed is not None:
            return False
        return self.queue is None or any(entry.is_random for entry in self.queue)
