"""From a level document to the engine's level."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from game.engine.board.board import Board
from game.engine.board.grid import grid_of
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import USUAL_LIVES, Level, LevelStage, Queued
from game.engine.rules.objective import Objective
from game.engine.rules.relevance import colors_matter
from game.formats import bundled
from game.formats.model.board import BoardDoc, cell_kinds, cells_of, to_board
from game.formats.model.goal import GoalDoc, as_goal, to_goal
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc
from game.formats.model.rules import to_rules
from game.formats.model.shape_set import ShapeSetDoc, bounds, complete_set, to_shapes
from game.formats.puyo_letters import puyo_letters
from game.formats.rows.characters import PLAIN, chars_in, doubtful_in
from game.formats.shape_lookup import ShapeNames, set_of
from game.formats.stages import last_board, stage_as_level


def _with_complete_shapes(level: LevelDoc) -> LevelDoc:
    if isinstance(level.shapes, str):
        return level.changed(shapes=bundled.find("shapes", level.shapes))
    return level.changed(shapes=complete_set(level.shapes))


def other_colors(level: LevelDoc) -> set[str]:
    """The colours that a board character without one of its own must avoid."""
    shapes = set_of(level)
    colors = {shape.color for shape in shapes.shapes if shape.color}
    return colors | {ink.color for ink in shapes.legend.values()} | set(level.rules.palette)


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
        return queued.changed(shape=name) if queued.colors or queued.model_extra else name

    def tidy_goal(goal: GoalDoc) -> GoalDoc:
        if goal.picture:
            goal = goal.changed(picture=_complete_figure(goal.picture, width))
        return goal if goal.traits.is_counted else goal.changed(count=None)

    return level.changed(
        board=level.board.changed(rows=_complete_rows(level.board.rows, width), legend=legend),
        queue=level.queue and tuple(map(tidy, level.queue)),
        goal=as_goal(tuple(map(tidy_goal, level.conditions))),
    )


def _complete_stage(level: LevelDoc, number: int) -> StageDoc:
    stage = level.stages[number]
    own = [name for name in ("shapes", "board", "queue", "goal") if getattr(stage, name)]
    flat = stage_as_level(level, number).changed(shapes=stage.shapes or level.shapes)
    flat = _complete_part(flat) if own else flat
    names = ShapeNames(set_of(flat)) if stage.weights else None
    return stage.changed(
        **{name: getattr(flat, name) for name in own},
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


def aim_of(level: LevelDoc) -> Objective:
    grid = grid_of(level.well.width, level.well.height)
    return Objective(to_goal(goal, grid) for goal in level.conditions)


def rules_and_goal(doc: LevelDoc) -> Level:
    """Without shapes, board or stages. It is quick, and the level may be unfinished."""
    return Level(
        shapes=(),
        rules=to_rules(doc.rules),
        aim=aim_of(doc),
        piece_limit=doc.limits.pieces,
        time_limit=doc.limits.seconds,
        mode=doc.mode,
        garbage=doc.garbage.value if doc.mode_traits.has_grid else None,
    )


def colors_matter_in(level: LevelDoc) -> bool:
    return level.mode_traits.has_grid and colors_matter(rules_and_goal(level))


def board_of(level: LevelDoc) -> Board:
    grid = grid_of(level.well.width, level.well.height)
    return to_board(level.board.rows, level.board.legend, grid, other_colors(level))


@cache
def _bundled_shapes(name: str) -> tuple[Shape, ...]:
    return to_shapes(bundled.shape_set(name))


def shapes_of(level: LevelDoc) -> tuple[Shape, ...]:
    shapes = level.shapes
    return _bundled_shapes(shapes) if isinstance(shapes, str) else to_shapes(shapes)


def _queue_of(doc: LevelDoc, shapes: tuple[Shape, ...]) -> tuple[Queued, ...] | None:
    if doc.queue is None:
        return None
    named = {shape.name: shape for shape in shapes}
    plain = {name: Queued(shape) for name, shape in named.items()}
    return tuple(
        plain[entry] if isinstance(entry, str) else Queued(named[entry.shape], entry.colors)
        for entry in doc.queue
    )


def _to_part(doc: LevelDoc, shapes: tuple[Shape, ...]) -> Level:
    board, queue = board_of(doc)._replace(marks={}), _queue_of(doc, shapes)
    return replace(rules_and_goal(doc), shapes=shapes, board=board, queue=queue)


def _to_stage(doc: LevelDoc, number: int, shapes: tuple[Shape, ...]) -> LevelStage:
    stage, flat = doc.stages[number], stage_as_level(doc, number)
    part = _to_part(flat, shapes if flat.shapes is doc.shapes else shapes_of(flat))
    outlines = tuple(cells_of(rows, part.board.grid) for rows in stage.outlines)
    return LevelStage(
        replace(part, aim=part.aim.following(outlines)),
        own_board=stage.board is not None,
        own_garbage=stage.garbage is not None,
        own_queue=stage.queue is not None,
        retries=stage.on_fail == "retry",
        name=stage.name,
        text=stage.text,
        outlines=outlines,
    )


def to_level(doc: LevelDoc) -> Level:
    shapes, has_grid = shapes_of(doc), doc.mode_traits.has_grid
    stages = tuple(_to_stage(doc, n, shapes) for n in range(len(doc.stages) * has_grid))
    return replace(
        _to_part(doc, shapes),
        seed=doc.seed,
        stages=stages,
        repeats=doc.repeat and bool(stages),
        lives=USUAL_LIVES if has_grid else doc.limits.lives or USUAL_LIVES,
        rank=doc.rank or "",
    )


def endless_level(shapes: ShapeSetDoc) -> LevelDoc:
    """A game for a shape set alone, in a well that suits its largest shape."""
    largest = max(max(bounds(shape.rows)[2:]) for shape in shapes.shapes)
    level = LevelDoc(name=shapes.name, author=shapes.author, description=shapes.description)
    well = level.well.changed(width=max(10, 2 * largest + 2), height=max(20, 4 * largest + 2))
    return level.changed(shapes=shapes, well=well)
