"""Faults of a level's stages: their order, weights and outlines."""

from collections.abc import Iterator
from itertools import islice

from game.formats import limits
from game.formats.checks.sizes import size_problems
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import ShapeNames, set_of
from game.formats.model.stages import entries_in_stages
from game.formats.problems import Problem, quoted, warning, with_suggestion
from game.language import tr, trn


def _follows_outlines(doc: LevelDoc) -> bool:
    return any(goal.traits.follows_outlines for goal in doc.conditions)


def order_problems(doc: LevelDoc) -> Iterator[Problem]:
    if doc.repeat and not doc.stages:
        yield warning(("repeat",), tr("there are no stages to repeat"))
    if doc.stages and not doc.mode_traits.has_grid:
        yield warning(("stages",), tr("a tower has no stages, so they are not played"))
    if _follows_outlines(doc) and not doc.stages:
        yield Problem(("goal",), tr("only a stage has outlines; add one, and draw them there"))
    if (entries := entries_in_stages(doc)) > limits.STAGED_ENTRIES:
        cause = trn(
            "together they have {count} cell or queue entry in force; the limit is {most}",
            "together they have {count} cells and queue entries in force; the limit is {most}",
            entries,
            most=limits.STAGED_ENTRIES,
        )
        yield Problem(("stages",), cause)


def stage_problems(doc: LevelDoc, number: int, flat: LevelDoc) -> Iterator[Problem]:
    """`flat` is the stage as a level, and has no errors."""
    stage = doc.stages[number]
    if stage.weights:
        shapes = set_of(flat)
        names = ShapeNames(shapes)
        for name in islice((name for name in stage.weights if not names.find(name)), 3):
            cause = tr("no shape is named {name}", name=quoted(name))
            yield Problem(("weights", name), with_suggestion(cause, name, names.names))
        if flat.queue is None and not any(shape.weight for shape in shapes.shapes):
            yield Problem(("weights",), tr("every weight is 0, so nothing can be dealt"))
    drawn = [any(row.strip(".") for row in rows) for rows in stage.outlines]
    if _follows_outlines(flat) and not (drawn and all(drawn)):
        piece = [*drawn, False].index(False) + 1
        cause = tr("its goal is to follow the outlines, but piece {number} has none", number=piece)
        yield Problem(("outlines",), cause)
    for index, rows in enumerate(stage.outlines):
        yield from (p.within("outlines", index) for p in size_problems(rows, doc.well, "outline"))
    goal = flat.conditions[0].traits
    has_end = flat.queue or flat.limits.pieces or flat.limits.seconds
    can_be_won = goal.can_be_met or (goal.is_open_ended and has_end)
    if not can_be_won and number + 1 < len(doc.stages):
        cause = tr("this stage never ends, so the next is not reached; give it a goal or a limit")
        yield warning(("goal",), cause)
