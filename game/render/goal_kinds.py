"""What a goal becomes when a designer picks its kind."""

from game.engine.rules.goals import GOALS
from game.formats.model.goal import GoalDoc
from game.text.rules import GOAL


def of_kind(goal: GoalDoc, kind: str) -> GoalDoc:
    count = GOAL[kind].first_count if GOALS[kind].is_counted else None
    return goal.changed(kind=kind, count=count, within=None).without_unread()
