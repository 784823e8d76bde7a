"""Writing out all that a document leaves to its defaults, so that it has only one form."""

from collections.abc import Sequence
from itertools import chain, count
from typing import TypeVar

from game.formats.model import bundled
from game.formats.model.board import BoardDoc, cell_kinds
from game.formats.model.colors import distinct_color
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc
from game.formats.model.level_parts import ShapeNames, other_colors, set_of
from game.formats.model.puyo_letters import puyo_letters
from game.formats.model.replay import ReplayDoc
from game.formats.model.rules import RuleChanges, RulesDoc
from game.formats.model.shape_set import (
    Ink,
    ShapeDoc,
    ShapeSetDoc,
    centre_pivot,
    shape_names,
    states_of,
)
from game.formats.model.specials import SpecialDoc
from game.formats.model.stages import last_board, stage_as_level
from game.formats.rows.characters import PLAIN, chars_in, doubtful_in

AnyRules = TypeVar("AnyRules", RulesDoc, RuleChanges)


def _with_sure_cells(
    shapes: list[ShapeDoc], legend: dict[str, Ink]
) -> tuple[list[ShapeDoc], dict[str, Ink]]:
    """A cell that could be typed for a gap gets an entry, so that no edit of the file changes it.
    An entry has one colour, so where shapes of several share such a character it is replaced."""
    doubtful = set().union(*(doubtful_in(shape.rows, legend) for shape in shapes))
    colors: dict[str, set[str]] = {char: set() for char in doubtful}
    for shape in shapes if doubtful else ():
        for char in doubtful & chars_in(shape.rows):
            colors[char].add(str(shape.color))
    inks = {char: Ink(color=min(used)) for char, used in colors.items() if len(used) == 1}
    if shared := doubtful - inks.keys():
        spare = chain(PLAIN, map(chr, count(0x4E00)))
        table = str.maketrans(dict.fromkeys(shared, next(c for c in spare if c not in legend)))
        shapes = [shape.redrawn(table) for shape in shapes]
        return _with_sure_cells(shapes, legend)
    return shapes, legend | inks


def _padded(rows: tuple[str, ...]) -> tuple[str, ...]:
    width = max(map(len, rows), default=0)
    return tuple(row.ljust(width, ".") for row in rows)


def _complete_rules(rules: AnyRules) -> AnyRules:
    """A symbol has no legend, so each of its cells is drawn alike."""

    def tidy(special: SpecialDoc) -> SpecialDoc:
        if isinstance(special.symbol, str):
            return special
        rows = ("".join(char if char == "." else PLAIN for char in row) for row in special.symbol)
        return special.changed(symbol=_padded(tuple(rows)) or "")

    specials = rules.__dict__["specials"]
    return rules.changed(specials=tuple(map(tidy, specials))) if specials else rules


def complete_set(doc: ShapeSetDoc) -> ShapeSetDoc:
    """With rows padded and every default written out."""
    names = shape_names(doc)
    colors = {shape.color for shape in doc.shapes} | {ink.color for ink in doc.legend.values()}
    shapes = []
    for index, shape in enumerate(doc.shapes):
        kicks = shape.kicks or "auto"
        done = shape.changed(
            name=names[index],
            rows=_padded(shape.rows),
            drawings=tuple(map(_padded, shape.drawings)),
            color=shape.color or distinct_color(index, colors),
            pivot=shape.pivot or centre_pivot(shape.rows),
            kicks=kicks
            if isinstance(kicks, str)
            else {t: kicks[t] for t in sorted(kicks, key=states_of)},
        )
        colors.add(done.color)
        shapes.append(done)
    shapes, legend = _with_sure_cells(shapes, doc.legend)
    return doc.changed(shapes=tuple(shapes), legend=dict(sorted(legend.items())))


def _with_complete_shapes(level: LevelDoc) -> LevelDoc:
    if isinstance(level.shapes, str):
        return level.changed(shapes=bundled.find("shapes", level.shapes))
    return level.changed(shapes=complete_set(level.shapes))


def _complete_rows(rows: tuple[str, ...], width: int) -> tuple[str, ...]:
    padded = [row[:width].ljust(width, ".") for row in rows]
    first = next((index for index, row in enumerate(padded) if row.strip(".")), len(padded))
    return tuple(padded[first:])


def _complete_figure(rows: tuple[str, ...], width: int) -> tuple[str, ...]:
    """A picture or an outline. It has no legend, so a cell that looks like a gap is redrawn."""
    rows = _complete_rows(rows, width)
    if doubtful_in(rows):
        return tuple("".join(char if char == "." else PLAIN for char in row) for row in rows)
    return rows


def _complete_part(level: LevelDoc) -> LevelDoc:
    """All but its stages."""
    level, width = _with_complete_shapes(level), level.well.width
    legend = cell_kinds((), level.board.legend, other_colors(level))
    names = ShapeNames(set_of(level))

    def tidy(queued: str | QueueEntry) -> str | QueueEntry | None:
        if isinstance(queued, str):
            return names.find(queued)
        name = names.find(queued.shape)
        return (
            queued.changed(shape=name)
            if queued.colors or queued.specials or queued.model_extra
            else name
        )

    def tidy_goal(goal: GoalDoc) -> GoalDoc:
        if goal.picture:
            goal = goal.changed(picture=_complete_figure(goal.picture, width))
        return goal if goal.traits.is_counted else goal.changed(count=None)

    return level.changed(
        board=level.board.changed(rows=_complete_rows(level.board.rows, width), legend=legend),
        rules=_complete_rules(level.rules),
        queue=level.queue and tuple(map(tidy, level.queue)),
        goal=as_goal(tuple(map(tidy_goal, level.conditions))),
        fail=tuple(map(tidy_goal, level.fail)),
    )


def _complete_stage(level: LevelDoc, number: int) -> StageDoc:
    stage = level.stages[number]
    own = [name for name in ("shapes", "board", "queue", "goal", "fail") if getattr(stage, name)]
    flat = stage_as_level(level, number).changed(shapes=stage.shapes or level.shapes)
    flat = _complete_part(flat) if own else flat
    names = ShapeNames(set_of(flat)) if stage.weights else None
    return stage.changed(
        **{name: getattr(flat, name) for name in own},
        rules=_complete_rules(stage.rules),
        weights={names.find(name): n for name, n in sorted(stage.weights.items())} if names else {},
        outlines=tuple(_complete_figure(rows, level.well.width) for rows in stage.outlines),
    )


def _beyond_doubt(board: BoardDoc, parts: Sequence[LevelDoc]) -> BoardDoc:
    """A cell that a typed file would read otherwise gets an entry, so that no edit changes it.

    An automatic colour avoids those of each stage's shapes, and an entry can hold only one. Where
    the `parts` that have this board disagree, an entry would change the level, and none is made."""
    chars = chars_in(board.rows)
    first, *others = (cell_kinds(chars, board.legend, other_colors(part)) for part in parts)
    doubtful = doubtful_in(board.rows, board.legend) | puyo_letters(board, parts)
    legend = {char: first[char] for char in sorted({*board.legend, *doubtful})}
    return board.changed(legend=legend) if all(kinds == first for kinds in others) else board


def _with_sure_boards(level: LevelDoc) -> LevelDoc:
    def sure(board: BoardDoc) -> BoardDoc:
        if not (doubtful_in(board.rows, board.legend) or puyo_letters(board, [level])):
            return board
        numbers = (n for n in range(len(level.stages)) if last_board(level, n) is board)
        parts = [level] * (level.board is board) + [stage_as_level(level, n) for n in numbers]
        return _beyond_doubt(board, parts)

    stages = (one.changed(board=sure(one.board)) if one.board else one for one in level.stages)
    return level.changed(board=sure(level.board), stages=tuple(stages))


def complete_level(level: LevelDoc) -> LevelDoc:
    """The one form of all levels that mean the same. The level must have no errors."""
    level = _complete_part(level)
    stages = tuple(_complete_stage(level, n) for n in range(len(level.stages)))
    return _with_sure_boards(level.changed(stages=stages) if stages else level)


def complete(doc: Document) -> Document:
    """The one form of all documents that mean the same."""
    if isinstance(doc, ShapeSetDoc):
        return complete_set(doc)
    if isinstance(doc, LevelDoc):
        return complete_level(doc)
    if isinstance(doc, ReplayDoc):
        return doc.changed(level=complete_level(doc.level))
    return doc.changed(levels=tuple(map(complete_level, doc.levels)))
