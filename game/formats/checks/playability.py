"""Warnings about levels that load and play, but hardly as their designer meant."""

from collections.abc import Iterator

from game.engine.board import Board
from game.engine.level import Level
from game.engine.shapes import Shape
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


def playability_problems(level: Level) -> Iterator[Problem]:
    rules = level.rules
    if not level.mode_traits.has_grid:
        if level.goal != level.goal_in_play:
            cause = "a tower's only goal is a height, so this one is played without an end"
            yield warning(("goal", "kind"), cause)
        return
    if shape := next((s for s in level.dealt_shapes if clears_itself(s, level)), None):
        yield warning(("rules", "clear"), f"{quoted(shape.name)} clears itself as soon as it lands")
    if not (rules.gravity_traits.stages or rules.hovers) and level.queue is None:
        cause = "with no gravity, dropped pieces leave cells hanging; placing them suits it better"
        yield warning(("rules", "entry"), cause)
    yield from _goal_problems(level)


def _goal_problems(level: Level) -> Iterator[Problem]:
    rules, board, goal, target = level.rules, level.board, level.goal.traits, level.goal.target
    if cause := goal.doubt(board, target):
        yield warning(("goal", "count") if goal.is_counted else ("goal",), cause)
    if goal.counts_phases and target > 1 + bool(board.filled) and not rules.can_chain:
        yield warning(("goal",), f"this gravity and clear rule cannot make a chain of {target}")
    if goal.to_clear and rules.matches_colors:
        wanted = goal.to_clear(board)
        dealt = {color for shape in level.dealt_shapes for color in shape.colors}
        dealt |= set(rules.colors) if None in dealt else set()
        dealt |= {color for entry in level.queue or () for color in entry.colors}
        for color, cells in board.colors.items():
            cells &= ~board.inert
            if cells & wanted and color not in dealt and cells.bit_count() < rules.match:
                x, y = board.grid.points(cells & wanted)[0]
                cause = f"nothing dealt can match the {color} cell in column {x + 1}"
                yield warning(("board", "rows", board.grid.top(board.filled) - 1 - y, x), cause)
