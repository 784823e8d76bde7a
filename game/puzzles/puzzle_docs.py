"""The documents of finished puzzles."""

from collections.abc import Iterable, Iterator

from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import Reaction
from game.formats.building import to_level
from game.formats.checks.idle_reactions import Stock
from game.formats.completion import complete_level
from game.formats.model.board import drawing_of
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.level import LevelDoc, queue_entry
from game.formats.model.level_parts import set_of
from game.puzzles.board_docs import board_doc


def _goal_doc(goal: Goal, level: Level) -> GoalDoc:
    return GoalDoc().changed(
        kind=goal.kind,
        count=goal.target or None,
        exact=goal.exact,
        within=goal.within or None,
        color=goal.color or None,
        rows=goal.rows,
        picture=drawing_of(goal.picture, level.board.grid) if goal.picture else (),
        special=goal.special,
        reaction=goal.reaction,
    )


def _named_by(reactions: Iterable[Reaction]) -> Iterator[str]:
    for reaction in reactions:
        for test in filter(None, (*reaction.tests, reaction.also and reaction.also.test)):
            yield from test.specials
        yield from (change.special for change in reaction.changes)


def _without_idle_rules(doc: LevelDoc) -> LevelDoc:
    """A player is not told of specials and reactions that this puzzle can never have."""
    level = to_level(doc)
    stock, rules = Stock(level), doc.rules
    pairs = zip(rules.reactions, level.rules.reactions, strict=True)
    reactions = tuple(own for own, reaction in pairs if not stock.why_idle(reaction, level))
    names = {one.name for one in reactions}
    fail = tuple(
        one
        for one in doc.fail
        if one.special in ("", *stock.specials) and one.reaction in ("", *names)
    )
    used = {*stock.specials, *_named_by(one.value for one in reactions)}
    used |= {ink.special for ink in set_of(doc).legend.values()}
    for _ in rules.specials:
        used |= {one.next for one in level.rules.specials if one.name in used}
    specials = tuple(one for one in rules.specials if one.name in used)
    return doc.changed(rules=rules.changed(reactions=reactions, specials=specials), fail=fail)


def puzzle_doc(template: LevelDoc, level: Level) -> LevelDoc:
    """The template with the level's well, board, queue, goals, hold and tray."""
    grid, rules = level.board.grid, level.rules
    queue = (queue_entry(one.shape.name, one.colors, one.specials) for one in level.queue or ())
    doc = template.changed(
        well=template.well.changed(width=grid.width, height=grid.height),
        rules=template.rules.changed(hold=rules.hold, tray=rules.tray),
        board=board_doc(level.board),
        queue=tuple(queue),
        goal=as_goal(tuple(_goal_doc(goal, level) for goal in level.goals)),
    )
    return complete_level(_without_idle_rules(doc))
