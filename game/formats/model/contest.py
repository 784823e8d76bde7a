"""One level as a battle, and as a game that each plays alone."""

from game.engine.rules.modes import MODE_WITH_OPPONENT, MODES
from game.formats.model.goal import GoalDoc, Goals, conditions_of
from game.formats.model.level import LevelDoc


def goal_in_mode(goal: Goals, mode: str) -> Goals:
    """On a grid, a goal that only says how to play on gives way to the mode's usual one."""
    if MODES[mode].has_grid and isinstance(goal, GoalDoc) and not goal.traits.can_be_met:
        return goal.changed(kind=MODES[mode].usual_goal.kind)
    return goal


def with_opponent(doc: LevelDoc) -> LevelDoc:
    return doc.changed(mode=MODE_WITH_OPPONENT, goal=goal_in_mode(doc.goal, MODE_WITH_OPPONENT))


def without_opponent(doc: LevelDoc) -> LevelDoc:
    """The solo level that plays as a versus level does with nobody opposite."""
    if not doc.mode_traits.has_opponent:
        return doc
    solo = LevelDoc()

    def alone(goal: Goals) -> Goals:
        return solo.goal if any(one.traits.needs_opponent for one in conditions_of(goal)) else goal

    stages = tuple(one.changed(goal=one.goal and alone(one.goal)) for one in doc.stages)
    return doc.changed(mode=solo.mode, goal=alone(doc.goal), stages=stages)
