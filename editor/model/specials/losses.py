"""What went along with a special or a reaction that was removed."""

from editor.model.specials.edits import in_view
from game.formats.model.level import LevelDoc
from game.formats.problems import quoted
from game.text.goals import GOAL
from game.text.places import joined

_MOST_NAMED = 3


def _conditions(level: LevelDoc, field: str) -> list[object]:
    return [getattr(part, field) for part in (level, *level.stages)]


def has_lost_its_goal(before: LevelDoc, after: LevelDoc) -> bool:
    was, now = (one.conditions[0].traits.is_open_ended for one in (before, after))
    return now and not was


def losses(before: LevelDoc, after: LevelDoc, stage: int | None, with_reactions: bool) -> str:
    """Empty if nothing did."""
    old, new = in_view(before, stage), in_view(after, stage)
    kept = {one.name for one in new.rules.reactions}
    names = [quoted(one.name) for one in old.rules.reactions if one.name and one.name not in kept]
    count = (len(old.rules.reactions) - len(new.rules.reactions)) * with_reactions
    gone = []
    if count:
        is_told = len(names) == count <= _MOST_NAMED
        noun = f"reaction{'s' * (count > 1)}"
        gone.append(f"the {noun} {joined(names)}" if is_told else f"{count} {noun}")
    for field, words in (("goal", "the goal about it"), ("fail", "the way to lose by it")):
        if _conditions(before, field) != _conditions(after, field):
            gone.append(words)
    if before.solution and not after.solution:
        gone.append("the stored solution")
    news = [f"With it went {joined(gone)}."] if gone else []
    if has_lost_its_goal(old, new):
        news.append(f"The goal is now {quoted(GOAL[new.conditions[0].kind].label)}.")
    return " ".join(news)
