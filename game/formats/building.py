"""From a level document to the engine's level."""

from dataclasses import replace

from game.engine.pieces.shapes import Shape
from game.engine.rules.level import USUAL_LIVES, Level, LevelStage, Queued
from game.formats.model.board import cells_of
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import (
    board_of,
    rules_and_goal,
    shapes_of,
    with_specials_of_shapes,
)
from game.formats.model.shape_set import ShapeSetDoc, bounds
from game.formats.model.stages import stage_as_level


def _queue_of(doc: LevelDoc, shapes: tuple[Shape, ...]) -> tuple[Queued, ...] | None:
    if doc.queue is None:
        return None
    named = {shape.name: shape for shape in shapes}
    plain = {name: Queued(shape) for name, shape in named.items()}
    return tuple(
        plain[entry]
        if isinstance(entry, str)
        else Queued(named[entry.shape], entry.colors, entry.specials)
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
        replace(part, goals=part.goals.following(outlines)),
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
    return with_specials_of_shapes(level.changed(shapes=shapes, well=well))
