"""Single parts of a level as the engine's values. The level may be unfinished."""

from functools import cache

from game.engine.board.board import Board
from game.engine.board.grid import grid_of
from game.engine.board.specials import PLAIN
from game.engine.pieces.shapes import Shape
from game.engine.rules.goal_set import NO_FAILS, GoalSet
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.relevance import colors_matter
from game.formats.model import bundled
from game.formats.model.board import to_board
from game.formats.model.goal import to_goal
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules
from game.formats.model.shape_set import ShapeSetDoc, shape_names, to_shapes
from game.formats.model.specials import SpecialDoc


def set_of(level: LevelDoc) -> ShapeSetDoc:
    return bundled.shape_set(level.shapes) if isinstance(level.shapes, str) else level.shapes


class ShapeNames:
    """Finds a shape by its name; in another case too, where that leaves no doubt."""

    def __init__(self, shapes: ShapeSetDoc) -> None:
        self.names = shape_names(shapes)
        self._exact = {name: name for name in self.names}
        self._loose: dict[str, str | None] = {}
        for name in self.names:
            self._loose[name.casefold()] = None if name.casefold() in self._loose else name

    def find(self, name: str) -> str | None:
        return self._exact.get(name) or self._loose.get(name.casefold())


def with_specials_of_shapes(level: LevelDoc) -> LevelDoc:
    """With each special that its shapes name and its rules lack, as one that does nothing."""
    known = {"", PLAIN, *(special.name for special in level.rules.specials)}
    names = dict.fromkeys(ink.special for ink in set_of(level).legend.values())
    if added := [SpecialDoc(name=name) for name in names if name not in known]:
        return level.changed(rules=level.rules.changed(specials=(*level.rules.specials, *added)))
    return level


def other_colors(level: LevelDoc) -> set[str]:
    """The colours that a board character without one of its own must avoid."""
    shapes = set_of(level)
    colors = {shape.color for shape in shapes.shapes if shape.color}
    colors |= {ink.color for ink in shapes.legend.values() if ink.color}
    return colors | set(level.rules.palette)


def goal_set_of(level: LevelDoc) -> GoalSet:
    grid = grid_of(level.well.width, level.well.height)
    return GoalSet(to_goal(goal, grid) for goal in level.conditions)


def _garbage_of(doc: LevelDoc) -> GarbagePlan | None:
    mode, garbage = doc.mode_traits, doc.garbage
    if mode.has_opponent and (garbage.special or garbage.colored):
        return GarbagePlan(**garbage.__dict__)
    return garbage.value if mode.has_grid else None


def rules_and_goal(doc: LevelDoc) -> Level:
    """Without shapes, board or stages. It is quick."""
    grid, rules, fail = grid_of(doc.well.width, doc.well.height), doc.rules, doc.fail
    if not doc.mode_traits.has_grid:
        rules, fail = rules.changed(specials=(), sprinkle=(), reactions=(), entry_at=None), ()
    return Level(
        shapes=(),
        rules=to_rules(rules),
        goals=goal_set_of(doc),
        piece_limit=doc.limits.pieces,
        time_limit=doc.limits.seconds,
        mode=doc.mode,
        garbage=_garbage_of(doc),
        fails=GoalSet([to_goal(one, grid) for one in fail]) if fail else NO_FAILS,
    )


def colors_matter_in(level: LevelDoc) -> bool:
    return level.mode_traits.has_grid and colors_matter(rules_and_goal(level))


def board_of(level: LevelDoc) -> Board:
    grid = grid_of(level.well.width, level.well.height)
    board, specials = level.board, level.rules.named_specials if level.mode_traits.has_grid else {}
    return to_board(board.rows, board.legend, grid, other_colors(level), specials)


@cache
def _bundled_shapes(name: str) -> tuple[Shape, ...]:
    return to_shapes(bundled.shape_set(name))


def shapes_of(level: LevelDoc) -> tuple[Shape, ...]:
    shapes = level.shapes
    return _bundled_shapes(shapes) if isinstance(shapes, str) else to_shapes(shapes)
