"""What went along with a special or a reaction that was removed."""

from editor.model.specials.edits import in_view
from game.formats.model.level import LevelDoc
from game.formats.problems import quoted
from game.language import all_of, sentences, tr, trn
from game.text.goals import GOAL

_MOST_NAMED = 3
_CONDITIONS = {
    "goal": tr("The goal about it is gone."),
    "fail": tr("The way to lose by it is gone."),
}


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
    news = []
    if count and len(names) == count <= _MOST_NAMED:
        news.append(
            trn(
                "With it went the reaction {names}.",
                "With it went the reactions {names}.",
                count,
                names=all_of(names),
            )
        )
    elif count:
        news.append(trn("With it went {count} reaction.", "With it went {count} reactions.", count))
    for field, words in _CONDITIONS.items():
        if _conditions(before, field) != _conditions(after, field):
            news.append(words)
    if before.solution and not after.solution:
        news.append(tr("The stored solution is gone."))
    if has_lost_its_goal(old, new):
        news.append(tr("The goal is now {goal}.", goal=quoted(GOAL[new.conditions[0].kind].label)))
    return sentences(*news)
