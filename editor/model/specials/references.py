"""Renaming and removing specials and reactions, with everything that names them."""

from collections.abc import Callable, Container
from typing import Any, TypeVar

from editor.model.drafts import EditError
from editor.model.stage_edits import folded_in
from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import NEXT, SAME
from game.formats.model.base import Model
from game.formats.model.board import BoardDoc
from game.formats.model.goal import GoalDoc, as_goal, conditions_of
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc
from game.formats.model.reactions import ReactionDoc
from game.formats.model.rules import RuleChanges, RulesDoc, changed_rules
from game.formats.model.shape_set import Ink, ShapeSetDoc
from game.formats.model.stages import keeps_stack, stage_as_level
from game.formats.problems import quoted
from game.language import shown, tr

M = TypeVar("M", bound=Model)
Holder = TypeVar("Holder", LevelDoc, StageDoc)
RESERVED = PLAIN, NEXT, SAME


def _with_each(model: M, field: str, change: Callable[[Any], Any]) -> M:
    """Each item of a list is changed, and goes if it becomes None. A stage may lack the list."""
    if not (items := getattr(model, field)):
        return model
    return model.changed(**{field: tuple(new for one in items if (new := change(one)) is not None)})


def _with_conditions(part: Holder, change: Callable[[GoalDoc], GoalDoc | None]) -> Holder:
    part = _with_each(part, "fail", change)
    if part.goal is None:
        return part
    kept = tuple(new for one in conditions_of(part.goal) if (new := change(one)))
    if kept or isinstance(part, StageDoc):
        return part.changed(goal=as_goal(kept) if kept else None)
    usual = part.mode_traits.usual_goal
    return part.changed(goal=GoalDoc().changed(kind=usual.kind, count=usual.target or None))


def _everywhere(level: LevelDoc, change: Callable[[Any], Any]) -> LevelDoc:
    changed: LevelDoc = change(level)
    return changed.changed(stages=tuple(map(change, level.stages)))


def every_list(level: LevelDoc, field: str) -> list[Any]:
    """The specials or reactions of the level and of all its stages."""
    rules: list[RulesDoc | RuleChanges] = [level.rules, *(stage.rules for stage in level.stages)]
    return [item for one in rules for item in getattr(one, field) or ()]


def swapped_in_reaction(doc: ReactionDoc, old: str, new: str) -> ReactionDoc | None:
    """With no new name, a reaction that cannot match without the old special goes."""
    tests = {}
    for char, test in doc.tests.items():
        names = tuple(filter(None, (new if name == old else name for name in test.special)))
        if names or not test.special:
            tests[char] = test.changed(special=names)
        elif char in "".join(doc.find):
            return None
        elif doc.also and doc.also.find == char:
            doc = doc.changed(also=None)
    changes = {
        char: change.changed(special=new or PLAIN) if change.special == old else change
        for char, change in doc.changes.items()
    }
    return doc.changed(tests=tests, changes=changes)


class _Swap:
    """Puts one special's name in place of another's. With no new name, its cells become plain."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new

    def _field(self, model: M, field: str = "special", gone: str = "") -> M:
        is_named = getattr(model, field) == self._old
        return model.changed(**{field: self._new or gone}) if is_named else model

    def _or_none(self, model: M, field: str = "special") -> M | None:
        is_gone = not self._new and getattr(model, field) == self._old
        return None if is_gone else self._field(model, field)

    def _rules(self, rules: M) -> M:
        rules = _with_each(rules, "specials", lambda one: self._field(one, "next", PLAIN))
        rules = _with_each(rules, "specials", lambda one: self._or_none(one, "name"))
        rules = _with_each(rules, "sprinkle", self._or_none)
        return _with_each(
            rules, "reactions", lambda one: swapped_in_reaction(one, self._old, self._new)
        )

    def _board(self, board: BoardDoc) -> BoardDoc:
        return board.changed(legend={char: self._field(one) for char, one in board.legend.items()})

    def _shapes(self, shapes: ShapeSetDoc) -> ShapeSetDoc:
        inks = {char: self._field(ink) for char, ink in shapes.legend.items()}
        return shapes.changed(legend={char: ink for char, ink in inks.items() if ink != Ink()})

    def _queued(self, entry: str | QueueEntry) -> str | QueueEntry:
        if isinstance(entry, str) or self._old not in entry.specials:
            return entry
        names = tuple((self._new or PLAIN) if one == self._old else one for one in entry.specials)
        return entry.changed(specials=names)

    def __call__(self, part: Holder) -> Holder:
        part = _with_conditions(_with_each(part, "queue", self._queued), self._or_none)
        part = part.changed(rules=self._rules(part.rules))
        if part.board:
            part = part.changed(board=self._board(part.board))
        if isinstance(part.shapes, ShapeSetDoc):
            part = part.changed(shapes=self._shapes(part.shapes))
        if part.garbage and part.garbage.special == self._old:
            share = part.garbage.special_share if self._new else 100
            part = part.changed(garbage=self._field(part.garbage).changed(special_share=share))
        return part


def with_special_renamed(level: LevelDoc, old: str, new: str) -> LevelDoc:
    """In every stage, since a cell keeps its special from one stage to the next by its name."""
    if not new:
        raise EditError(tr("A special needs a name."))
    if new in RESERVED:
        raise EditError(
            tr("The name {name} has a meaning of its own. Choose another.", name=quoted(new))
        )
    others = (one.name for one in every_list(level, "specials") if one.name != old)
    if any(new in (name, shown(name)) for name in others):
        raise EditError(tr("There is already a special named {name}.", name=quoted(new)))
    return _everywhere(level, _Swap(old, new))


def without_special(level: LevelDoc, stage: int | None, name: str) -> LevelDoc:
    """From one stage, or from the level and all its stages."""
    swap = _Swap(name, "")
    if stage is None:
        return without_lost_goals(_everywhere(level, swap))
    view = stage_as_level(level, stage)
    plain = without_lost_goals(swap(view))
    if keeps_stack(level, stage):  # A board of its own would end that.
        plain = plain.changed(board=view.board)
    return folded_in(level, stage, view, plain)


def with_reaction_renamed(level: LevelDoc, old: str, new: str) -> LevelDoc:
    """Every reaction of that name, in every stage, and the goals that count them."""

    def follow(model: M, field: str) -> M:
        return model.changed(**{field: new}) if getattr(model, field) == old else model

    def rename(part: Holder) -> Holder:
        rules = _with_each(part.rules, "reactions", lambda one: follow(one, "name"))
        return _with_conditions(part.changed(rules=rules), lambda one: follow(one, "reaction"))

    return _everywhere(level, rename)


def _counting_only(part: Holder, names: Container[str]) -> Holder:
    return _with_conditions(
        part, lambda one: one if not one.reaction or one.reaction in names else None
    )


def without_lost_goals(level: LevelDoc) -> LevelDoc:
    """Without the conditions that count a reaction which is gone."""
    level = _counting_only(level, {one.name for one in level.rules.reactions})
    for number, stage in enumerate(level.stages):
        names = {one.name for one in changed_rules(level.rules, stage.rules).reactions}
        stages = level.stages[:number], level.stages[number + 1 :]
        level = level.changed(stages=(*stages[0], _counting_only(stage, names), *stages[1]))
        view = stage_as_level(level, number)
        level = folded_in(level, number, view, _counting_only(view, names))
    return level
