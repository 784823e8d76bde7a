"""A stage as a level of its own."""

from collections.abc import Iterable, Mapping

from game.formats.model import bundled
from game.formats.model.board import BoardDoc
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.level_parts import ShapeNames, set_of
from game.formats.model.rules import changed_rules
from game.formats.model.shape_set import ShapeSetDoc


def _weighted(level: LevelDoc, weights: Mapping[str, int]) -> LevelDoc:
    """A shape that is not dealt gets the weight 0, which only a stage can give."""
    if isinstance(level.shapes, str):
        if not (name := bundled.find("shapes", level.shapes)):
            return level
        level = level.changed(shapes=name)
    shapes = set_of(level)
    names = ShapeNames(shapes)
    wanted = {names.find(name): weight for name, weight in weights.items()}
    weighted = (
        shape.changed(weight=wanted[name]) if name in wanted else shape
        for name, shape in zip(names.names, shapes.shapes, strict=True)
    )
    return level.changed(shapes=shapes.changed(shapes=tuple(weighted)))


def last_board(level: LevelDoc, number: int) -> BoardDoc:
    """The last that was laid, up to that stage."""
    own = (stage.board for stage in reversed(level.stages[: number + 1]) if stage.board)
    return next(own, level.board)


def keeps_stack(level: LevelDoc, number: int) -> bool:
    return number > 0 and level.stages[number].board is None


def stage_as_level(level: LevelDoc, number: int) -> LevelDoc:
    stage = level.stages[number]
    # The level's queue names the level's shapes.
    inherited_queue = level.queue if stage.shapes is None else None
    flat = level.changed(
        shapes=level.shapes if stage.shapes is None else stage.shapes,
        rules=changed_rules(level.rules, stage.rules),
        board=last_board(level, number),
        garbage=stage.garbage or level.garbage,
        queue=inherited_queue if stage.queue is None else stage.queue,
        goal=stage.goal or level.goal,
        fail=level.fail if stage.fail is None else stage.fail,
        limits=stage.limits,
        look=stage.look,
        stages=(),
        repeat=False,
    )
    return _weighted(flat, stage.weights) if stage.weights else flat


def entries_in_stages(level: LevelDoc) -> int:
    """The work of building its stages, some of which may repeat the level's long lists."""

    def cells(rows: Iterable[str]) -> int:
        return sum(len(row) - row.count(".") for row in rows)

    def in_shapes(shapes: str | ShapeSetDoc) -> int:
        return 0 if isinstance(shapes, str) else sum(cells(one.rows) for one in shapes.shapes)

    def in_reactions(stage: StageDoc) -> int:
        reactions = stage.rules.__dict__["reactions"] or level.rules.reactions
        return sum(len(one.find) * len(one.find[0]) for one in reactions)

    shared = in_shapes(level.shapes) if level.stages else 0
    return sum(
        (in_shapes(stage.shapes) if stage.shapes else shared)
        + cells(last_board(level, number).rows)
        + in_reactions(stage)
        + len(stage.queue or level.queue or ())
        for number, stage in enumerate(level.stages)
    )
