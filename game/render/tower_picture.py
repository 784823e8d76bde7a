"""A tower level as a still picture, for the window and for cards alike."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.physics.base_tower import base_of
from game.render.outlines import shape_picture

_HIGHEST_GOAL = 40
"""A higher goal is drawn here, or the cells would be too small to see."""


class TowerPicture(NamedTuple):
    """The base, a first piece, and the goal's line. Places are in cells from the bottom left."""

    columns: int
    rows: int
    parts: list[tuple[Board, str, float, int]]
    """Cells, the gravity that outlines them, and their column and row."""
    goal_row: int | None


def tower_picture(level: Level) -> TowerPicture:
    base, piece = base_of(level), shape_picture(level.dealt_shapes[0])
    floor, columns = base.grid.top(base.filled), max(base.grid.width, piece.grid.width)
    goal = min(level.goals_in_play[0].target, _HIGHEST_GOAL)
    parts = [
        (base, "mass", (columns - base.grid.width) / 2, 0),
        (piece, "piece", (columns - piece.grid.width) / 2, floor + (1 if base.walls else 3)),
    ]
    rows = max(floor + max(goal + 2, piece.grid.height + 5), base.grid.top(base.walls) + 1)
    return TowerPicture(columns, rows, parts, floor + goal if goal else None)
