"""Edits to the lists of specials and reactions. Each takes the whole level and the chosen stage."""

import re

from editor.model.drafts import EditError, spliced, unused_name
from editor.model.specials.references import (
    every_list,
    with_reaction_renamed,
    with_special_renamed,
    without_lost_goals,
    without_special,
)
from editor.model.stage_edits import folded_in
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.reactions import ReactionDoc, TestDoc
from game.formats.model.rules import RuleChanges, RulesDoc
from game.formats.model.specials import SpecialDoc
from game.formats.model.stages import stage_as_level
from game.language import capitalized, shown, tr, trc, trn

_MOST = {"specials": limits.SPECIALS, "reactions": limits.REACTIONS, "sprinkle": limits.SPECIALS}
_TOO_MANY = {
    "specials": trn(
        "A level can have {count} special. Remove one first.",
        "A level can have {count} specials. Remove one first.",
        _MOST["specials"],
    ),
    "reactions": trn(
        "A level can have {count} reaction. Remove one first.",
        "A level can have {count} reactions. Remove one first.",
        _MOST["reactions"],
    ),
    "sprinkle": trn(
        "A level can have {count} sprinkled special. Remove one first.",
        "A level can have {count} sprinkled specials. Remove one first.",
        _MOST["sprinkle"],
    ),
}


def in_view(level: LevelDoc, stage: int | None) -> LevelDoc:
    return level if stage is None else stage_as_level(level, stage)


def _checked(level: LevelDoc) -> LevelDoc:
    for rules in (level.rules, *(stage.rules for stage in level.stages)):
        for field, most in _MOST.items():
            if len(getattr(rules, field) or ()) > most:
                raise EditError(_TOO_MANY[field])
    return level


def _lent_to_stages(level: LevelDoc) -> LevelDoc:
    """A stage with specials of its own still gets the level's sprinkle and reactions, so it needs
    the specials that those name."""
    sprinkled = {one.special for one in level.rules.sprinkle}
    reacting = {name for one in level.rules.reactions for name in specials_named(one)}
    stages = []
    for stage in level.stages:
        own = stage.rules.__dict__
        if own["specials"] is not None:
            needed = set[str]().union(
                sprinkled if own["sprinkle"] is None else (),
                reacting if own["reactions"] is None else (),
            )
            for _ in level.rules.specials:
                needed |= {one.next for one in level.rules.specials if one.name in needed}
            needed -= {one.name for one in own["specials"]}
            lent = (one for one in level.rules.specials if one.name in needed)
            stage = stage.changed(rules=stage.rules.changed(specials=(*own["specials"], *lent)))
        stages.append(stage)
    return level.changed(stages=tuple(stages))


def specials_named(doc: ReactionDoc) -> set[str]:
    tested = {name for test in doc.tests.values() for name in test.special}
    return tested | {change.special for change in doc.changes.values()}


def with_rules(level: LevelDoc, stage: int | None, rules: RulesDoc) -> LevelDoc:
    if stage is None:
        return _checked(_lent_to_stages(level.changed(rules=rules)))
    view = stage_as_level(level, stage)
    return _checked(folded_in(level, stage, view, view.changed(rules=rules)))


def _extended(rules: RulesDoc | RuleChanges, new: RulesDoc) -> dict[str, object]:
    own = {field: getattr(rules, field) for field in _MOST}
    return {field: old + getattr(new, field) for field, old in own.items() if old is not None}


def with_added(level: LevelDoc, stage: int | None, new: RulesDoc) -> LevelDoc:
    """What is added to the whole level also reaches the stages that have lists of their own."""
    if stage is None:
        own = (
            one.changed(rules=one.rules.changed(**_extended(one.rules, new)))
            for one in level.stages
        )
        level = level.changed(stages=tuple(own))
    rules = in_view(level, stage).rules
    return with_rules(level, stage, rules.changed(**_extended(rules, new)))


def names_in(level: LevelDoc, field: str, but: str = "") -> set[str]:
    """Those of its specials or reactions, both as they are stored and as they are shown."""
    names = (one.name for one in every_list(level, field) if one.name != but)
    return {form for name in names for form in (name, shown(name))}


def free_name(level: LevelDoc, field: str, wanted: str, but: str = "") -> str:
    """It becomes the user's own, so it is in the window's language."""
    taken, wanted = names_in(level, field, but), shown(wanted)[: limits.SHORT_NAME]
    return unused_name(wanted if wanted not in taken else wanted[: limits.SHORT_NAME - 4], taken)


def with_special_named(level: LevelDoc, old: str, new: str) -> LevelDoc:
    """Reactions that were named after it follow, as "Owl" and "Owl 2" do."""
    level = with_special_renamed(level, old, new)
    numbered = rf"(?:{re.escape(old)}|{re.escape(shown(old))})( \d+)?"  # not shown
    own = (one.name for one in every_list(level, "reactions") if new in specials_named(one))
    for name in dict.fromkeys(own):
        if found := re.fullmatch(numbered, name, re.IGNORECASE):
            wanted = f"{capitalized(new)}{found[1] or ''}"[: limits.SHORT_NAME]
            if wanted != name:
                level = with_reaction_renamed(level, name, free_name(level, "reactions", wanted))
    return level


def with_new_special(level: LevelDoc, stage: int | None) -> LevelDoc:
    special = SpecialDoc(name=free_name(level, "specials", trc("name of a new one", "special")))
    return with_added(level, stage, RulesDoc().changed(specials=(special,)))


def with_new_reaction(level: LevelDoc, stage: int | None, special: str = "") -> LevelDoc:
    """It starts as a clearing cell, with room around it to paint what follows."""
    reaction = ReactionDoc(
        name=free_name(level, "reactions", capitalized(special) or tr("Reaction")),
        when="clear",
        find=("???", "?A?" if special else "?!?", "???"),
        make=("???",) * 3,
        tests={"A": TestDoc(special=(special,), clearing=True)} if special else {},
    )
    return with_added(level, stage, RulesDoc().changed(reactions=(reaction,)))


def without_any(level: LevelDoc, stage: int | None) -> LevelDoc:
    """With no special and no reaction."""
    for special in in_view(level, stage).rules.specials:
        level = without_special(level, stage, special.name)
    rules = in_view(level, stage).rules.changed(reactions=())
    return without_lost_goals(with_rules(level, stage, rules))


def with_reactions(
    level: LevelDoc, stage: int | None, index: int, *instead: ReactionDoc
) -> LevelDoc:
    """With these in place of one reaction."""
    rules = in_view(level, stage).rules
    changed = rules.changed(reactions=spliced(rules.reactions, index, 1, *instead))
    level = with_rules(level, stage, changed)
    return level if instead else without_lost_goals(level)


def with_copied_reaction(level: LevelDoc, stage: int | None, index: int) -> LevelDoc:
    doc = in_view(level, stage).rules.reactions[index]
    copy = doc.changed(name=free_name(level, "reactions", doc.name or tr("Reaction")))
    return with_reactions(level, stage, index, doc, copy)


def with_reaction_named(level: LevelDoc, stage: int | None, index: int, name: str) -> LevelDoc:
    """Goals follow it, unless they still have another reaction of the old name to count."""
    reactions = in_view(level, stage).rules.reactions
    doc = reactions[index]
    if not name:
        raise EditError(
            tr("A reaction needs a name, so that goals and the sandbox can refer to it.")
        )
    if doc.name and sum(one.name == doc.name for one in reactions) == 1:
        return with_reaction_renamed(level, doc.name, name)
    return with_reactions(level, stage, index, doc.changed(name=name))
