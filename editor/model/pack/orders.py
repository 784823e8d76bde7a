"""What a designer asks of the generator. With many shapes or a large well, each function here
takes longer than a frame."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.specials import Special
from game.engine.rules.goals import TO_CHAIN, TO_EMPTY
from game.formats.building import endless_level, to_level
from game.formats.documents import problems_of
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, WellDoc
from game.formats.model.level_parts import board_of, set_of, shapes_of
from game.formats.problems import has_error
from game.language import tr
from game.puzzles.briefs import Brief
from game.puzzles.generator import pack_generator
from game.puzzles.templates import Source, for_tilings, level_for, template_of
from game.search.difficulty.glance import goes_by_likeness
from game.text.goals import goal_text

MOST_PUZZLES = 100
OWN, EMPTY, CHAIN, COLOR, TILING = "own", "empty", "long-chain", "color", "tiling"


class Order(NamedTuple):
    levels: int = 12
    first: int = 2
    """The pieces of the first puzzle."""
    last: int = 6
    goal: str = OWN
    chain: int = 3
    is_compact: bool = False
    seed: int = 0


class OrderChoices(NamedTuple):
    goals: dict[str, str]
    """Those that the rules allow, each with its label."""
    well: WellDoc
    compact: WellDoc | None
    """A smaller well, if nothing is tied to the size of the level's own."""
    prefers_compact: bool
    """Whether the level still has the well that it was given for an endless game."""
    specials: tuple[Special, ...]


def _compact_well(level: LevelDoc) -> WellDoc | None:
    own, small = level.well, level_for(set_of(level)).well
    small = small.changed(width=min(own.width, small.width), height=min(own.height, small.height))
    if small == own or board_of(level).solid or level.stages:
        return None
    problems = problems_of(level.changed(well=small, solution=None), is_stored=True)
    return None if has_error(list(problems)) else small


def choices_for(source: Source) -> OrderChoices:
    whole, template = level_for(source), to_level(template_of(source))
    own, rules = goal_text(template), template.rules
    # Some shapes cannot empty a board, and which ones shows only when the puzzles are made.
    empty = tr("Clear the board, or some rows")
    if goes_by_likeness(rules):
        empty = tr("Clear the board, or some cells")
    if empties := any(goal.empties_board for goal in template.goals):
        own = empty
    clears = not rules.clear_traits.never
    is_tiling = rules.hovers and any(goal.traits.fills_well for goal in template.goals)
    goals = {
        EMPTY: empty if clears else "",
        CHAIN: tr("Make a chain") if rules.can_chain and clears else "",
        COLOR: tr("Clear one colour") if rules.matches_colors else "",
        TILING: "" if is_tiling else tr("Fill an outline"),
    }
    # The level's counts would mislead, since each puzzle gets its own.
    if any(goal.target for goal in template.goals) or (empties and len(template.goals) > 1):
        own = tr("The level's goal, made to fit")
    others = {key: text for key, text in goals.items() if text not in ("", own)}
    compact = _compact_well(whole)
    is_usual = whole.well in (WellDoc(), endless_level(set_of(whole)).well)
    return OrderChoices(
        {OWN: own} | others,
        whole.well,
        compact,
        bool(compact and is_usual),
        tuple(rules.specials),
    )


def _first_color(level: LevelDoc) -> str:
    dealt = (color for shape in shapes_of(level) if shape.weight for color in shape.colors)
    return next(dealt) or level.rules.palette[0]


def source_for(source: Source, order: Order) -> LevelDoc:
    level = level_for(source)
    if order.goal == TILING:
        return for_tilings(template_of(level))
    if order.is_compact:
        level = level.changed(well=_compact_well(level) or level.well)
    if order.goal == OWN:
        return level
    goal = GoalDoc(kind=TO_EMPTY)
    if order.goal == CHAIN:
        goal = GoalDoc(kind=TO_CHAIN, count=order.chain)
    elif order.goal == COLOR:
        goal = GoalDoc(kind=TO_EMPTY, color=_first_color(template_of(level)))
    return level.changed(goal=goal, stages=tuple(one.changed(goal=None) for one in level.stages))


def briefed(source: Source, order: Order) -> tuple[LevelDoc, Sequence[Brief]]:
    """What the puzzles are made from, and what each should be like."""
    level = source_for(source, order)
    return level, pack_generator(level, order.levels, (order.first, order.last), order.seed).briefs
