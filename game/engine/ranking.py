"""What a level's records are sorted by."""

from game.engine.level import Level

BY_SCORE, BY_TIME, BY_SURVIVAL = "score", "time", "survival"


def ranking(level: Level) -> str:
    """Unless the level says otherwise, a number of clears at a speed that never rises is played
    for time, as are digging and a tower's height."""
    if level.rank or level.stages:
        return level.rank or BY_SCORE
    goal = level.aim_in_play[0].traits
    if not level.mode_traits.has_grid:
        return BY_TIME if goal.is_counted else BY_SCORE
    is_race = goal.counts_garbage or (goal.counts_clears and not level.rules.rows_per_level)
    return BY_TIME if is_race and level.queue is None else BY_SCORE
