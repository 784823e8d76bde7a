"""Changing a level's mode or kind of goal, without losing the goal that it had."""

from game.engine.goals import GOALS
from game.engine.modes import MODE_WITH_OPPONENT, MODES
from game.formats.model.level import GoalDoc, LevelDoc
from game.render.explanations import GOAL


class GoalMemory:
    def __init__(self) -> None:
        self._of_kind: dict[str, GoalDoc] = {}
        self._left_behind: dict[bool, GoalDoc] = {}
        """By whether its mode had a grid."""

    def with_kind(self, level: LevelDoc, kind: str) -> LevelDoc:
        goal = self._of_kind[level.goal.kind] = level.goal
        traits = GOALS[kind]
        first_count = GOAL[kind].first_count if traits.is_counted else None
        count = self._of_kind[kind].count if kind in self._of_kind else first_count
        mode = MODE_WITH_OPPONENT if traits.needs_opponent else level.mode
        return level.changed(goal=goal.changed(kind=kind, count=count), mode=mode)

    def with_mode(self, level: LevelDoc, mode: str) -> LevelDoc:
        goal, has_grid, usual = level.goal, MODES[mode].has_grid, MODES[mode].usual_goal
        if has_grid != level.mode_traits.has_grid:
            self._left_behind[not has_grid] = goal
            if not has_grid and goal.kind != usual.kind:
                goal = goal.changed(kind=usual.kind, count=usual.target)
            goal = self._left_behind.get(has_grid, goal)
        if has_grid and not goal.traits.can_be_met:
            goal = goal.changed(kind=usual.kind)
        return level.changed(mode=mode, goal=goal)
