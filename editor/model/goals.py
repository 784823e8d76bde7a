"""Changing a level's mode or kind of goal, without losing the goal that it had."""

from game.formats.level_doc import GoalDoc, LevelDoc

_FIRST_HEIGHT = 15


class GoalMemory:
    def __init__(self) -> None:
        self._of_kind: dict[str, GoalDoc] = {}
        self._left_behind: dict[bool, GoalDoc] = {}
        """By whether it was a tower's."""

    def with_kind(self, level: LevelDoc, kind: str, first_count: int | None) -> LevelDoc:
        goal = self._of_kind[level.goal.kind] = level.goal
        count = self._of_kind[kind].count if kind in self._of_kind else first_count
        mode = "versus" if kind == "outlast" else level.mode
        return level.changed(goal=goal.changed(kind=kind, count=count), mode=mode)

    def with_mode(self, level: LevelDoc, mode: str) -> LevelDoc:
        goal, is_tower = level.goal, mode == "tower"
        if is_tower != (level.mode == "tower"):
            self._left_behind[not is_tower] = goal
            if is_tower and goal.kind != "height":
                goal = goal.changed(kind="height", count=_FIRST_HEIGHT)
            goal = self._left_behind.get(is_tower, goal)
        if not is_tower and goal.kind in ("endless", "outlast"):
            goal = goal.changed(kind="outlast" if mode == "versus" else "endless")
        return level.changed(mode=mode, goal=goal)
