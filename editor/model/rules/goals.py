"""Changing a level's mode or kind of goal, without losing the goal that it had."""

from editor.model.drafts import spliced
from game.engine.rules.goals import GOALS, TO_EMPTY
from game.engine.rules.modes import MODE_WITH_OPPONENT, MODES
from game.formats.model.contest import goal_in_mode
from game.formats.model.goal import GoalDoc, Goals, as_goal
from game.formats.model.goal_names import reaction_names, with_names_from
from game.formats.model.level import LevelDoc
from game.formats.model.suited_rules import FOR_TILING
from game.text.goals import goal_of_kind


def likely_fails(level: LevelDoc) -> list[GoalDoc]:
    """The conditions that are offered with one click."""
    names, likely = level.rules.named_specials, list[GoalDoc]()
    for name in names:
        likely += GoalDoc(kind="cells", count=1, special=name), GoalDoc(kind=TO_EMPTY, special=name)
    likely += (
        GoalDoc(kind="set-off", count=1, reaction=one) for one in reaction_names(level.rules)
    )
    likely += (
        GoalDoc(kind="height", count=level.well.height * 3 // 4),
        GoalDoc(kind="rows", count=1),
    )
    return likely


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
        new = with_names_from(level.rules, self._of_kind.get(kind) or goal_of_kind(old, kind))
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
        return level.changed(mode=mode, goal=goal_in_mode(goal, mode))
