"""What a goal asks for, as far as that can be told without playing."""

from math import ceil
from operator import add

from game.engine.rules.goals import Goal
from game.engine.rules.level import GarbagePlan, Level

MOST_PIECES_A_SECOND = 7
"""What the best players keep up over a sprint."""


def is_steady(goal: Goal) -> bool:
    """Whether any sound play works towards it, as for a number of rows. Only then does a bot's
    failure say much about a person."""
    traits = goal.traits
    adds_up = bool(traits.scopes) and traits.join is add and goal.lasts
    return (adds_up or "rows" in traits.reads) and goal.is_about_all and not goal.exact


def is_digging(goal: Goal) -> bool:
    """Whether it is met by clearing certain cells, which the bot does fairly well."""
    return bool(goal.traits.to_clear) and not goal.empties_board


def is_score(goal: Goal) -> bool:
    return "score" in goal.traits.reads and not goal.exact


def _cells_to_clear(goal: Goal, level: Level) -> int:
    rules, grid = level.rules, level.board.grid
    clears, clear = goal.traits.fewest_clears(goal.target, rules), rules.clear_traits
    if clear.keeps_matches_apart:
        return clears * rules.match
    if clear.takes_only_matches:  # A cell can lie in four runs.
        return clears * rules.match // 4
    if clear.takes_only_lines and not level.board.walls:
        return clears * (grid.width if clear.takes_only_rows else min(grid.width, grid.height) // 2)
    return 0


def fewest_cells(level: Level, has_stack: bool) -> int:
    """That must be placed to meet the goal. With `has_stack` the well may begin full."""
    board, plan = level.board, level.garbage or GarbagePlan()
    if level.rules.reactions or plan.goes_on or level.mode_traits.has_opponent:
        return 0
    given = board.filled.bit_count() + plan.start * board.grid.width + plan.anchored
    given = board.grid.well.bit_count() if has_stack else given
    return max(0, max(_cells_to_clear(goal, level) for goal in level.goals) - given)


def _pieces_without_chains(level: Level) -> int:
    """Where rows stay whole, a piece clears only those that it lies in. A drawn board may have
    full rows of its own."""
    rules = level.rules
    if not (rules.clear_traits.takes_only_rows and rules.gravity_traits.keeps_rows):
        return 0
    if rules.reactions or level.board.solid or level.garbage or rules.hidden_rows:
        return 0
    rows = max(goal.target * goal.traits.counts_clears for goal in level.goals)
    return ceil(rows / level.shape_extent[0])


def fewest_pieces(level: Level, has_stack: bool = False) -> int:
    """Of a level with stages, the sum of theirs."""
    if level.stages:
        # Cells that a stage leaves to the next were counted there, unless it laid a board.
        is_bare = not any(part.board.filled or part.garbage for part in level.parts)
        cells = sum(fewest_cells(part, has_stack=not is_bare) for part in level.parts)
    else:
        cells = fewest_cells(level, has_stack)
    by_cells = ceil(cells / max(len(shape.cells) for shape in level.dealt_shapes))
    return by_cells if level.stages else max(by_cells, _pieces_without_chains(level))


def pieces_given(level: Level) -> int:
    """By its limit or its queue. 0 if there is no end to them."""
    queued = 0 if level.stages else len(level.queue or ())
    return min(filter(None, (level.piece_limit, queued)), default=0)
