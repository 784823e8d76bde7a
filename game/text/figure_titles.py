"""The few words that name a goal's number beside the well."""

from game.engine.rules.goals import IN_PHASE, Goal
from game.engine.rules.level import Level
from game.language import capitalized, tr, trc, with_details
from game.text.colors import color_name
from game.text.goals import AT_ONCE, GOAL
from game.text.names import reaction_name, special_name
from game.text.rules import clears_in

SCORE, SPEED_LEVEL = tr("Score"), trc("the speed", "Level")


def goal_title(goal: Goal, level: Level) -> str:
    title, traits, color = GOAL[goal.kind].figure, goal.traits, color_name(goal.color)
    if goal.reaction:
        title = capitalized(reaction_name(goal.reaction, level.rules))
    elif goal.special:
        name = special_name(goal.special, level.rules)
        if traits.is_counted:
            title = capitalized(name) if traits.measure else tr("Cleared: {name}", name=name)
        else:
            title = tr("Left: {name}", name=name)
    elif color and not (title or traits.is_counted):
        return tr("Left: {name}", name=color)
    elif not title and traits.counts_clears:
        title = clears_in(level).title
    elif not title and traits.is_counted:
        title = SCORE if "score" in traits.reads else SPEED_LEVEL
    return with_details(title, color, AT_ONCE if goal.within == IN_PHASE else "")
