"""Changing a level's mode or kind of goal, without losing the goal that it had."""

from editor.model.drafts import spliced
from game.engine.rules.goals import GOALS
from game.engine.rules.modes import MODE_WITH_OPPONENT, MODES
from game.formats.model.goal import GoalDoc, Goals, as_goal
from game.formats.model.level import LevelDoc
from game.formats.model.suited_rules import FOR_TILING
from game.text.goals import goal_of_kind


class GoalMemory:
    def __init__(self) -> None:
        self._of_kind: dict[str, GoalDoc] = {}
        self._left_behind: dict[bool, Goals] = {}
        """The last goal of a mode with a grid (True), and of one without (False)."""

    def with_kind(self, level: LevelDoc, kind: str, index: int = 0) -> LevelDoc:
        """Past the last condition, this adds one."""
        conditions, traits = level.conditions, GOALS[kind]
        old = conditions[index] if index < len(conditions) else GoalDoc()
        self._of_kind[old.kind] = old
        new = self._of_kind.get(kind) or goal_of_kind(old, kind)
        mode = MODE_WITH_OPPONENT if traits.needs_opponent else level.mode
        if traits.fills_well and not level.rules.clear_traits.never:
            level = level.changed(rules=level.rules.changed(**FOR_TILING))
        return level.changed(goal=as_goal(spliced(conditions, index, 1, new)), mode=mode)

    def with_mode(self, level: LevelDoc, mode: str) -> LevelDoc:
        goal, has_grid, usual = level.goal, MODES[mode].has_grid, MODES[mode].usual_goal
        if has_grid != level.mode_traits.has_grid:
            self._left_behind[not has_grid] = goal
            if not has_grid and (isinstance(goal, tuple) or goal.kind != usual.kind):
                goal = level.conditions[0].changed(kind=usual.kind, count=usual.target)
                goal = goal.changed(exact=False).without_unread()
            goal = self._left_behind.get(has_grid, goal)
        if has_grid and isinstance(goal, GoalDoc) and not goal.traits.can_be_met:
            goal = goal.changed(kind=usual.kind)
        return level.changed(mode=mode, goal=goal)
