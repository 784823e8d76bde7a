"""Changing the size of a level's well, and of all that is drawn in it."""

from collections.abc import Callable
from functools import partial

from game.formats.model.board import BoardDoc
from game.formats.model.goal import GoalDoc, Goals, as_goal, conditions_of
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.shape_set import drawn_cells
from game.formats.model.suited_rules import with_entry_moved

_Drawing = tuple[str, ...]


def _redrawn(level: LevelDoc, change: Callable[[_Drawing], _Drawing]) -> LevelDoc:
    """With each board, picture and outline changed."""

    def board(old: BoardDoc) -> BoardDoc:
        return old.changed(rows=change(old.rows))

    def each(old: tuple[GoalDoc, ...]) -> tuple[GoalDoc, ...]:
        return tuple(one.changed(picture=change(one.picture)) for one in old)

    def goal(old: Goals) -> Goals:
        return as_goal(each(conditions_of(old)))

    def stage(old: StageDoc) -> StageDoc:
        return old.changed(
            board=old.board and board(old.board),
            goal=old.goal and goal(old.goal),
            fail=old.fail and each(old.fail),
            outlines=tuple(map(change, old.outlines)),
        )

    level = level.changed(stages=tuple(map(stage, level.stages)))
    return level.changed(board=board(level.board), goal=goal(level.goal), fail=each(level.fail))


def _cut(rows: _Drawing, width: int, height: int) -> _Drawing:
    return tuple(row[:width] for row in rows[-height:])


def resized(level: LevelDoc, width: int, height: int) -> LevelDoc:
    cut = _redrawn(level, partial(_cut, width=width, height=height))
    sizes = (level.well.width, level.well.height), (width, height)
    stages = tuple(one.changed(rules=with_entry_moved(one.rules, *sizes)) for one in cut.stages)
    well = level.well.changed(width=width, height=height)
    return cut.changed(well=well, rules=with_entry_moved(cut.rules, *sizes), stages=stages)


def lost_by_resizing(level: LevelDoc, width: int, height: int) -> int:
    drawings: list[_Drawing] = []

    def note(rows: _Drawing) -> _Drawing:
        drawings.append(rows)
        return rows

    _redrawn(level, note)
    return sum(
        len(drawn_cells(rows)) - len(drawn_cells(_cut(rows, width, height))) for rows in drawings
    )
