"""Everything that decides how a game plays, as plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.board import Board
from game.engine.palette import MATCH_COLORS
from game.engine.shapes import Shape


@dataclass(frozen=True, slots=True)
class Rules:
    gravity: str = "piece"
    fall: str = "after-lock"
    entry: str = "drop"
    clear: str = "rows"
    match: int = 4
    diagonals: bool = False
    colors: tuple[str, ...] = MATCH_COLORS[:4]
    hold: bool = True
    half_turn: bool = False
    previews: int = 5
    deal: str = "bag"
    start_level: int = 1
    max_level: int | None = None
    rows_per_level: int = 10
    lock_delay: int = 500
    """In milliseconds, like `clear_delay`."""
    clear_delay: int = 250

    @property
    def matches_colors(self) -> bool:
        return self.clear in ("groups", "runs")


class Goal(NamedTuple):
    kind: str = "endless"
    target: int = 0


class Queued(NamedTuple):
    """One entry of a fixed queue. `colors` fixes the shape's `?` cells in reading order."""

    shape: Shape
    colors: tuple[str, ...] = ()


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
        return self.queue is None or any(s.colors.count(None) > len(c) for s, c in self.queue)
