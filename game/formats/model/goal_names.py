"""The specials and reactions that a goal can name under some rules."""

from game.engine.board.specials import PLAIN
from game.engine.rules.goals import GOALS, GoalKind
from game.formats.model.goal import GoalDoc
from game.formats.model.rules import RulesDoc


def reaction_names(rules: RulesDoc) -> list[str]:
    return list(dict.fromkeys(one.name for one in rules.reactions if one.name))


def _counts_a_special(kind: GoalKind) -> bool:
    return "special" in kind.takes and kind.measure is not None


def kinds_without_use(rules: RulesDoc) -> set[str]:
    """Those that are about specials or reactions, where the rules have none."""
    return {
        name
        for name, kind in GOALS.items()
        if (_counts_a_special(kind) and not (rules.specials or rules.reactions))
        or ("reaction" in kind.takes and not reaction_names(rules))
    }


def with_names_from(rules: RulesDoc, goal: GoalDoc) -> GoalDoc:
    """A name that the rules lack is dropped, and a kind that needs one gets their first."""
    if goal.special not in (PLAIN, *rules.named_specials):
        first = next(iter(rules.named_specials), "")
        goal = goal.changed(special=first if _counts_a_special(goal.traits) else "")
    if "reaction" in goal.traits.takes and goal.reaction not in (names := reaction_names(rules)):
        goal = goal.changed(reaction=names[0] if names else "")
    return goal
