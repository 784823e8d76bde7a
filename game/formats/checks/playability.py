"""Warnings about levels that load and play, but hardly as their designer meant."""

from collections.abc import Iterator

from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.formats.checks.goals import played_goal_problems
from game.formats.problems import Problem, quoted, warning


def clears_itself(shape: Shape, level: Level) -> bool:
    """Whether the shape as dealt is a clear, whatever colours its `?` cells get."""
    rules, grid = level.rules, level.board.grid
    least = rules.match if rules.matches_colors else grid.width
    if len(shape.cells) < least or shape.size[0] > grid.width:
        return False
    only = rules.colors[0] if len(set(rules.colors)) == 1 else None
    parts = [
        (color or only or f"wild {n}", grid.bit(*cell))
        for n, (color, cell) in enumerate(zip(shape.colors, shape.cells, strict=True))
    ]
    alone = Board(grid).with_piece(parts)
    return bool(rules.clear_traits.find(alone, rules)[1])


def playability_problems(level: Level, is_carried: bool) -> Iterator[Problem]:
    rules = level.rules
    if not level.mode_traits.has_grid:
        if level.aim != level.aim_in_play:
            rest = (
                "the rest is not used"
                if level.aim_in_play.can_be_met
                else "this one is played without an end"
            )
            cause = f"a tower's only goal is a height, so {rest}"
            yield warning(("goal", "kind"), cause)
        return
    if shape := next((s for s in level.dealt_shapes if clears_itself(s, level)), None):
        yield warning(("rules", "clear"), f"{quoted(shape.name)} clears itself as soon as it lands")
    if (
        not (rules.gravity_traits.stages or rules.hovers or rules.clear_traits.never)
        and level.queue is None
    ):
        cause = "with no gravity, dropped pieces leave cells hanging; placing them suits it better"
        yield warning(("rules", "entry"), cause)
    yield from played_goal_problems(level, is_carried)
