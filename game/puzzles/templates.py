"""The level that a set's or a mode's puzzles are based on."""

from math import isqrt

from game.engine.board.board import Board
from game.engine.rules.goals import TO_EMPTY, TO_FILL
from game.formats import limits
from game.formats.completion import complete_level
from game.formats.model.board import BoardDoc
from game.formats.model.goal import GoalDoc, as_goal, conditions_of
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of, shapes_of, with_specials_of_shapes
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeSetDoc, to_shapes
from game.formats.model.stages import stage_as_level
from game.formats.model.suited_rules import FOR_TILING
from game.puzzles.board_docs import board_doc

Source = ShapeSetDoc | LevelDoc

_FROM_THE_SOURCE = "name", "author", "shapes", "well", "rules", "fail"
_TIMED = "max_level speeds pieces_per_level seconds_per_level fade drop_key down_locks"  # not shown
_SECONDS_A_LOCK = 1.5
_LOWEST_WELL = 7
"""A lower one has no room for a board under its free rows."""


def level_for(source: Source) -> LevelDoc:
    """A set gets a small well, and colour rules if its colours are all dealt at random."""
    if isinstance(source, LevelDoc):
        return source
    dealt = [shape for shape in to_shapes(source) if shape.weight]
    largest, rules = max(max(shape.size) for shape in dealt), RulesDoc()
    if is_colored := all(None in shape.colors for shape in dealt):
        match = max(4, *(len(shape.cells) for shape in dealt))
        rules = rules.changed(gravity="block", clear="groups", match=min(match, 6))
    level = LevelDoc(name=source.name, author=source.author, shapes=source, rules=rules)
    width = min(limits.WELL_WIDTH, max(6, largest + (2 if is_colored else 4)))
    well = level.well.changed(width=width, height=max(10, 2 * largest + 4))
    return with_specials_of_shapes(level.changed(well=well))


def _has_a_point(goal: GoalDoc) -> bool:
    """Whether a few pieces can do a little of what it asks."""
    traits = goal.traits
    is_about_pace = "earlier_rows" in traits.reads and not traits.needs_clear
    is_about_piling = not traits.needs_grid
    return traits.can_be_met and not (traits.follows_outlines or is_about_pace or is_about_piling)


def _goal_of(level: LevelDoc, rules: RulesDoc) -> GoalDoc | tuple[GoalDoc, ...]:
    for goal in (*(stage.goal or level.goal for stage in level.stages), level.goal):
        if conditions := tuple(filter(_has_a_point, conditions_of(goal))):
            return as_goal(conditions)
    return GoalDoc(kind=TO_FILL if rules.clear_traits.never and not rules.reactions else TO_EMPTY)


def _untimed(rules: RulesDoc) -> RulesDoc:
    usual = {name: getattr(RulesDoc(), name) for name in _TIMED.split()}
    reactions = (
        one.changed(every=max(1, round(one.every_seconds / _SECONDS_A_LOCK)), every_seconds=None)
        if one.every_seconds
        else one
        for one in rules.reactions
    )
    return rules.changed(**usual, start_level=0, hide_queue=False, reactions=tuple(reactions))


def template_of(source: Source) -> LevelDoc:
    """Its shapes, well, walls, rules, look and goal, without anything that goes by the clock. Of
    a level with stages, it has the rules of the first."""
    whole = level = level_for(source)
    if whole.stages:
        first = stage_as_level(whole, 0)
        level = first.changed(shapes=whole.stages[0].shapes or whole.shapes, board=whole.board)
    kept = {name: getattr(level, name) for name in _FROM_THE_SOURCE}
    board, rules = board_of(level), _untimed(level.rules)
    walls = board_doc(Board(board.grid, walls=board.walls))
    template = LevelDoc().changed(**kept, board=walls, look=whole.looks[0])
    template = template.changed(rules=rules, goal=_goal_of(whole, rules))
    is_filled = any(goal.traits.fills_well for goal in template.conditions)
    if rules.entry == "drop" and not is_filled and template.well.height < _LOWEST_WELL:
        template = template.changed(well=template.well.changed(height=_LOWEST_WELL))
    return complete_level(template)


def for_tilings(level: LevelDoc) -> LevelDoc:
    """Its shapes, to be picked from a tray and fitted into an outline."""
    area = max(len(shape.cells) for shape in shapes_of(level))
    side = min(limits.WELL_WIDTH, max(limits.WELL_LEAST, 3 * isqrt(area), *_sides(level)))
    rules = RulesDoc().changed(**FOR_TILING, hold=False, previews=0, flip=True, tray=1)
    well, goal = level.well.changed(width=side, height=side), GoalDoc(kind=TO_FILL)
    plain = level.changed(well=well, rules=rules, goal=goal, fail=(), board=BoardDoc())
    return with_specials_of_shapes(plain)


def _sides(level: LevelDoc) -> list[int]:
    return [side for shape in shapes_of(level) for side in shape.size]
