"""Faults of a level that lie between its fields."""

from collections.abc import Iterator
from itertools import islice

from game.formats.checks.goals import goal_problems
from game.formats.checks.medals import medal_problems
from game.formats.checks.reactions import reaction_problems
from game.formats.checks.rules import rules_problems
from game.formats.checks.shape_set import set_problems
from game.formats.checks.sizes import size_problems
from game.formats.checks.specials import legend_problems, special_problems, unknown_special
from game.formats.checks.stages import order_problems, stage_problems
from game.formats.model import bundled
from game.formats.model.board import BoardDoc
from game.formats.model.level import LevelDoc, QueueEntry
from game.formats.model.level_parts import ShapeNames
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeDoc, wild_cells
from game.formats.model.stages import keeps_stack, stage_as_level
from game.formats.problems import (
    MOST_PROBLEMS,
    Problem,
    has_error,
    quoted,
    warning,
    with_suggestion,
)
from game.language import listed, tr, trn

_MOST_UNKNOWN_NAMES = 10


def written_problems(doc: LevelDoc) -> list[Problem]:
    """What shows without building the level, which takes far longer."""
    own = [*_written_in_part(doc), *order_problems(doc), *medal_problems(doc)]
    if not doc.stages or has_error(own):
        return own

    def in_stage(number: int) -> list[Problem]:
        flat = stage_as_level(doc, number)
        if keeps_stack(doc, number):  # Its cells become plain where this stage lacks their special.
            flat = flat.changed(board=BoardDoc())
        found = [problem for problem in _written_in_part(flat) if problem not in own]
        return found if has_error(found) else [*found, *stage_problems(doc, number, flat)]

    staged = (one.within("stages", n) for n in range(len(doc.stages)) for one in in_stage(n))
    return [*own, *islice(staged, MOST_PROBLEMS)]


def _written_in_part(doc: LevelDoc) -> list[Problem]:
    in_shapes = list(_shapes_problems(doc))
    problems = [*in_shapes, *_board_problems(doc), *goal_problems(doc)]
    problems += [*rules_problems(doc), *_named_special_problems(doc)]
    return problems if has_error(in_shapes) else [*problems, *_queue_problems(doc)]


def _shapes_problems(doc: LevelDoc) -> Iterator[Problem]:
    if not isinstance(doc.shapes, str):
        yield from (problem.within("shapes") for problem in set_problems(doc.shapes))
    elif not bundled.find("shapes", doc.shapes):
        names = bundled.names("shapes")
        cause = tr(
            "{name} is not a bundled set ({sets})", name=quoted(doc.shapes), sets=listed(names)
        )
        yield Problem(("shapes",), with_suggestion(cause, doc.shapes, names))


def _board_problems(doc: LevelDoc) -> Iterator[Problem]:
    yield from (p.within("board", "rows") for p in size_problems(doc.board.rows, doc.well, "board"))
    for char, kind in doc.board.legend.items():
        if kind.wall and (kind.color or kind.anchored or kind.inert or kind.tough or kind.piece):
            cause = tr("a wall is no cell, so its colour and other qualities are not used")
            yield warning(("board", "legend", char), cause)
        elif kind.piece and kind.bond == "none":
            cause = tr(
                "its cells belong to the piece {name}, so the bond is not used",
                name=quoted(kind.piece),
            )
            yield warning(("board", "legend", char, "bond"), cause)


def _named_special_problems(doc: LevelDoc) -> Iterator[Problem]:
    rules = doc.rules
    yield from (p.within("rules") for p in (*special_problems(rules), *reaction_problems(rules)))
    yield from (p.within("board") for p in legend_problems(doc.board.legend.items(), rules))
    yield from unknown_special(doc.garbage.special, rules, ("garbage", "special"))
    for char, ink in () if isinstance(doc.shapes, str) else doc.shapes.legend.items():
        yield from unknown_special(ink.special, rules, ("shapes", "legend", char, "special"))


def _entry_problems(entry: QueueEntry, shape: ShapeDoc, rules: RulesDoc) -> Iterator[Problem]:
    cells = sum(len(row) - row.count(".") for row in shape.rows)
    if len(entry.specials) > cells:
        yield Problem(
            (),
            trn(
                "{count} special for the {cells} cells of the shape",
                "{count} specials for the {cells} cells of the shape",
                len(entry.specials),
                count=str(len(entry.specials)),
                cells=cells,
            ),
        )
    for name in dict.fromkeys(entry.specials):
        yield from unknown_special(name, rules, ())


def _queue_problems(doc: LevelDoc) -> Iterator[Problem]:
    if doc.queue is None:
        return
    if not doc.queue:
        yield Problem(
            ("queue",), tr("the list of pieces is empty; add a piece, or leave it out for no end")
        )
    shapes = doc.shapes
    if isinstance(shapes, str):
        shapes = bundled.shape_set(bundled.find("shapes", shapes) or shapes)
    names = ShapeNames(shapes)
    named = dict(zip(names.names, shapes.shapes, strict=True))
    seen: set[str] = set()
    unknown = 0
    for index, entry in enumerate(doc.queue):
        if isinstance(entry, str) and entry in seen:
            continue
        given, colors = (entry, 0) if isinstance(entry, str) else (entry.shape, len(entry.colors))
        name = names.find(given)
        if name is None and given not in seen and (unknown := unknown + 1) <= _MOST_UNKNOWN_NAMES:
            cause = tr("no shape is named {name}", name=quoted(given))
            yield Problem(("queue", index), with_suggestion(cause, given, names.names))
        elif name and colors and colors > (wild := wild_cells(named[name], shapes)):
            cause = trn(
                "{count} colour for the {cells} ? cells of {name}",
                "{count} colours for the {cells} ? cells of {name}",
                colors,
                count=str(colors),
                cells=wild,
                name=quoted(name),
            )
            yield Problem(("queue", index, "colors"), cause)
        if name and not isinstance(entry, str) and entry.specials:
            found = _entry_problems(entry, named[name], doc.rules)
            yield from (problem.within("queue", index, "specials") for problem in found)
        seen.add(given)
