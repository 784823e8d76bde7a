"""Edits to a level's stages.

The tabs see a stage as a level of its own. What they change is folded back into the stage.
"""

from game.formats.model.board import BoardDoc
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.level_parts import set_of
from game.formats.model.rules import rule_changes
from game.formats.model.stages import last_board

_FOLLOW = GoalDoc.model_construct(kind="outlines")
_REPLACED_WHOLE = ("board", "queue", "goal", "fail", "limits", "garbage", "look")


def with_stage(level: LevelDoc, number: int, **fields: object) -> LevelDoc:
    stages = level.stages
    return level.changed(
        stages=(*stages[:number], stages[number].changed(**fields), *stages[number + 1 :])
    )


def _as_shapes_and_weights(level: LevelDoc, stage: StageDoc, view: LevelDoc) -> dict[str, object]:
    """A change of weights alone leaves the stage with the shapes that it had."""
    base, new = set_of(level.changed(shapes=stage.shapes or level.shapes)), set_of(view)
    if isinstance(view.shapes, str):
        return {"shapes": view.shapes, "weights": {}, "queue": view.queue}
    if len(base.shapes) == len(new.shapes) and base.legend == new.legend:
        pairs = list(zip(base.shapes, new.shapes, strict=True))
        if all(old is now or old.changed(weight=now.weight) == now for old, now in pairs):
            return {
                "weights": {now.name: now.weight for old, now in pairs if old.weight != now.weight}
            }
    dealt = tuple(shape if shape.weight else shape.changed(weight=1) for shape in new.shapes)
    resting = {shape.name: 0 for shape in new.shapes if not shape.weight}
    # With shapes of its own it no longer gets the level's queue.
    return {"shapes": new.changed(shapes=dealt), "weights": resting, "queue": view.queue}


def folded_in(level: LevelDoc, number: int, before: LevelDoc, after: LevelDoc) -> LevelDoc:
    """`before` is the stage as a level, and `after` that with an edit."""
    stage = level.stages[number]
    own: dict[str, object] = {}
    rest: dict[str, object] = {}
    for name, new in after.__dict__.items():
        if new is before.__dict__[name] or new == before.__dict__[name]:
            continue
        if name == "rules":
            own[name] = rule_changes(level.rules, after.rules, stage.rules)
        elif name == "shapes":
            own |= _as_shapes_and_weights(level, stage, after)
        else:
            (own if name in _REPLACED_WHOLE else rest)[name] = new
    return with_stage(level, number, **own).changed(**rest)


def with_new_stage(level: LevelDoc, number: int, like: StageDoc | None = None) -> LevelDoc:
    stages = level.stages
    return level.changed(stages=(*stages[:number], like or StageDoc(), *stages[number:]))


def with_outline(level: LevelDoc, number: int, piece: int, rows: tuple[str, ...]) -> LevelDoc:
    outlines = [*level.stages[number].outlines, *[()] * (piece + 1)]
    outlines[piece] = rows
    while outlines and not outlines[-1]:
        outlines.pop()
    stage, goal = level.stages[number], level.stages[number].goal
    # A stage without a goal gets this one with its first outline, and loses it with its last.
    if outlines and not (stage.outlines or goal) and level.conditions[0].traits.is_open_ended:
        goal = _FOLLOW
    elif not outlines and goal == _FOLLOW:
        goal = None
    return with_stage(level, number, outlines=tuple(outlines), goal=goal)


def with_fresh_board(level: LevelDoc, number: int) -> LevelDoc:
    """The first stage keeps the board that it had, and a later one the walls."""
    board = last_board(level, number)
    if not number:
        return with_stage(level, number, board=board)
    walls = {char: kind for char, kind in board.legend.items() if kind.wall}
    rows = tuple("".join(char if char in walls else "." for char in row) for row in board.rows)
    return with_stage(level, number, board=BoardDoc(rows=rows if walls else (), legend=walls))
