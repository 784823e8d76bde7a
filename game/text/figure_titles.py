"""The few words that name a goal's number beside the well."""

from game.engine.rules.goals import IN_PHASE, Goal
from game.engine.rules.level import Level
from game.text.colors import color_name
from game.text.goals import GOAL, plural_of
from game.text.rules import clear_noun


def goal_title(goal: Goal, level: Level) -> str:
    title, traits = GOAL[goal.kind].figure, goal.traits
    named = " ".join(filter(None, (goal.color and color_name(goal.color), goal.special)))
    if goal.reaction:
        title = goal.reaction
    elif not traits.is_counted:
        named = plural_of(goal, "") if goal.special else named
        title = title or "left" * bool(named)
    elif goal.special:
        title = "" if traits.measure else "cleared"
    elif not title and "score" in traits.reads:
        title = "Score"
    elif not title:
        title = f"{clear_noun(level)}s" if traits.counts_clears else "Level"
    title = f"{named} {title}".strip() + " at once" * (goal.within == IN_PHASE)
    return title[:1].upper() + title[1:] if goal.special else title
