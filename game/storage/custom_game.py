"""A custom game: how its set-up follows each choice, and the level that it makes."""

from collections.abc import Sequence
from itertools import chain, cycle, product

from game.engine.rules.goals import GoalKind
from game.engine.rules.level import Level
from game.engine.rules.modes import MODES
from game.formats import limits
from game.formats.building import endless_level, to_level
from game.formats.checks.built_level import clears_itself
from game.formats.completion import complete_level
from game.formats.documents import problems_of
from game.formats.model.board import BoardDoc
from game.formats.model.board_letters import free_chars
from game.formats.model.goal import GoalDoc
from game.formats.model.goal_names import kinds_without_use, with_names_from
from game.formats.model.level import LevelDoc, WellDoc
from game.formats.model.level_parts import with_specials_of_shapes
from game.formats.model.rules import SPECIAL_RULES, RulesDoc, to_rules
from game.formats.model.shape_set import WILD, ShapeSetDoc
from game.formats.model.suited_rules import with_entry_moved, with_spins_for, with_suited_rules
from game.formats.problems import Problem, quoted, warning
from game.language import all_of, tr, trn
from game.storage.settings import CustomSetup
from game.text.goals import goal_text
from game.text.made_up_names import custom_name, tower_name, with_goal

_MOST_OWN_COLORS = 6
_REACTING = {"specials", "sprinkle", "reactions"}
"""The rules that hold under any gravity, and that Custom shows."""


def in_random_colors(shapes: ShapeSetDoc) -> ShapeSetDoc:
    """Their specials stay."""
    special = {char: ink for char, ink in shapes.legend.items() if ink.special}
    legend = {char: ink.changed(color=None, random=True) for char, ink in special.items()}
    drawn = set("".join(row for shape in shapes.shapes for row in shape.rows)) - {"."}
    table = {ord(char): WILD for char in drawn - legend.keys()}
    if WILD in legend:
        table[ord(WILD)] = spare = next(free_chars(drawn | legend.keys()))
        legend[spare] = legend.pop(WILD)
    redrawn = tuple(shape.redrawn(table) for shape in shapes.shapes)
    return shapes.changed(shapes=redrawn, legend=legend)


def in_own_colors(shapes: ShapeSetDoc) -> ShapeSetDoc:
    """Each all in its own colour. Their specials stay."""
    wild = in_random_colors(shapes)
    legend = {char: ink.changed(random=False) for char, ink in wild.legend.items()}
    plain = {ord(WILD): next(char for char in chain("#", free_chars(legend)) if char not in legend)}
    return wild.changed(shapes=tuple(shape.redrawn(plain) for shape in wild.shapes), legend=legend)


def _in_each_color(shapes: ShapeSetDoc, colors: Sequence[str]) -> ShapeSetDoc:
    """A copy of each for every colour; or the colours in turn, if that makes too many."""
    shapes = in_own_colors(shapes)
    has_room = len(shapes.shapes) * len(colors) <= limits.SHAPES
    pairs = product(shapes.shapes, colors) if has_room else zip(shapes.shapes, cycle(colors))
    copies = (
        shape.changed(name=f"{number}. {shape.name}"[: limits.SHORT_NAME], color=color)  # not shown
        for number, (shape, color) in enumerate(pairs, 1)
    )
    return shapes.changed(shapes=tuple(copies))


def matches_colors(setup: CustomSetup) -> bool:
    return to_rules(setup.rules).matches_colors


def _tower(setup: CustomSetup, shapes: ShapeSetDoc) -> LevelDoc:
    base, height = setup.tower_base, setup.tower_height
    margin = min(max(4, endless_level(shapes).well.width // 2 - 1), (limits.WELL_WIDTH - base) // 2)
    return LevelDoc(
        mode=setup.mode,
        shapes=shapes,
        well=WellDoc(width=base + 2 * margin),
        rules=RulesDoc(start_level=setup.rules.start_level),
        board=BoardDoc(rows=("." * margin + "X" * base,)),
        goal=GoalDoc(kind=MODES[setup.mode].usual_goal.kind, count=height) if height else GoalDoc(),
    )


def level_for(
    setup: CustomSetup, shapes: ShapeSetDoc, name: str
) -> tuple[LevelDoc | None, list[Problem]]:
    """No level if there is an error. Errors come first among the problems."""
    mode = MODES[setup.mode]
    if not mode.has_grid:
        tower = with_specials_of_shapes(_tower(setup, shapes))
        name = tower_name(name, setup.tower_base, setup.tower_height)
        return complete_level(tower).changed(name=name), _idle_specials(tower, RulesDoc())
    well, rules = setup.well, with_spins_for(setup.rules, shapes)
    if setup.random_colors and matches_colors(setup):
        # Cells in mixed colours would hardly ever reach from side to side.
        is_whole = rules.clear_traits.by_color and not rules.clear_traits.takes_only_matches
        shapes = _in_each_color(shapes, rules.palette) if is_whole else in_random_colors(shapes)
    name = custom_name(name, well.width, well.height, rules.gravity)
    goal = GoalDoc(kind=mode.usual_goal.kind) if mode.has_opponent else setup.goal
    doc = LevelDoc(name=name, mode=setup.mode, shapes=shapes, well=well, rules=rules, goal=goal)
    doc = with_specials_of_shapes(doc.changed(limits=setup.limits))
    if len(doc.rules.specials) > limits.SPECIALS:
        cause = trn(
            "these shapes and rules have over {count} special",
            "these shapes and rules have over {count} specials",
            limits.SPECIALS,
        )
        return None, [Problem((), cause)]
    problems = sorted(problems_of(doc, is_stored=True), key=lambda problem: not problem.is_error)
    playable = not (problems and problems[0].is_error)
    level = _named_by_goal(complete_level(doc).changed(name=name)) if playable else None
    problems += _too_few_pieces(to_level(level)) if level else []
    problems += _idle_specials(doc, rules)
    return level, [problem._replace(place=()) for problem in problems]


def _idle_specials(level: LevelDoc, chosen: RulesDoc) -> list[Problem]:
    """A set holds only the names of its specials, and not what they do."""
    names = [quoted(one.name) for one in level.rules.specials if one not in chosen.specials]
    if not names:
        return []
    cause = tr(
        "these shapes bring {names} cells, which do nothing under these rules", names=all_of(names)
    )
    return [warning((), cause)]


def _too_few_pieces(level: Level) -> list[Problem]:
    """The well starts empty, so every cell that clears must be dealt."""
    rules, goal, pieces = level.rules, level.goals[0], level.piece_limit
    if rules.reactions:  # They can make cells, and clear any number.
        return []
    clear = rules.clear_traits
    each = level.board.grid.width if clear.takes_only_rows else 1
    each = rules.match if clear.keeps_matches_apart else each
    needed = goal.traits.fewest_clears(goal.target, rules) * each
    most = pieces and pieces * max(len(shape.cells) for shape in level.shapes)
    if not most or most >= needed:
        return []
    cause = trn(
        "the goal takes at least {count} cell, and the pieces allowed have at most {most}",
        "the goal takes at least {count} cells, and the pieces allowed have at most {most}",
        needed,
        most=most,
    )
    return [warning((), cause)]


def _named_by_goal(level: LevelDoc) -> LevelDoc:
    """So that the score tables of one well can be told apart."""
    if not (level.conditions[0].traits.can_be_met or level.limits.pieces or level.limits.seconds):
        return level
    return level.changed(name=with_goal(level.name, goal_text(to_level(level))))


def suits_custom(goal: GoalKind) -> bool:
    """A custom game has no board, garbage or opponent for a goal to be about."""
    return not (
        goal.to_clear
        or goal.misses
        or goal.counts_garbage
        or goal.needs_opponent
        or goal.follows_outlines
    )


def _needs_random_colors(setup: CustomSetup, shapes: ShapeSetDoc) -> bool:
    """Whether the shapes' own colours would spoil a game of matching."""
    if not matches_colors(setup):
        return False
    if setup.rules.reactions and not setup.rules.clear_traits.by_color:
        return True  # Nothing tells what such reactions make of a piece in one colour.
    level = to_level(LevelDoc(shapes=shapes, well=setup.well, rules=setup.rules))
    colors = {color for shape in level.shapes for color in shape.colors}
    return len(colors) > _MOST_OWN_COLORS or any(
        clears_itself(shape, level) for shape in level.shapes
    )


def with_suited_colors(setup: CustomSetup, shapes: ShapeSetDoc) -> CustomSetup:
    return setup.changed(random_colors=_needs_random_colors(setup, shapes))


def with_rules(setup: CustomSetup, rules: RulesDoc) -> CustomSetup:
    rules = with_suited_rules(setup.rules, rules)
    if (rules.gravity, rules.clear) != (setup.rules.gravity, setup.rules.clear):
        # Custom has no controls for these, so they must not outlive the mode that brought them.
        usual = RulesDoc()
        kept = _REACTING if rules.clear == setup.rules.clear else set()
        rules = rules.changed(**{name: getattr(usual, name) for name in SPECIAL_RULES - kept})
    if rules.max_level is not None:
        rules = rules.changed(max_level=max(rules.max_level, rules.start_level))
    return _with_suited_goal(setup.changed(rules=rules))


def without_specials(setup: CustomSetup) -> CustomSetup:
    """Where reactions did all the clearing, a clear rule takes over."""
    rules = setup.rules.changed(**dict.fromkeys(_REACTING, ()))
    if rules.clear_traits.never:
        rules = rules.changed(clear="groups" if matches_colors(setup) else "rows")
    return with_rules(setup, rules)


def _with_suited_goal(setup: CustomSetup) -> CustomSetup:
    """A goal does not outlive the special or reaction that it is about."""
    if setup.goal.kind in kinds_without_use(setup.rules):
        return setup.changed(goal=GoalDoc())
    return setup.changed(goal=with_names_from(setup.rules, setup.goal))


def with_well(setup: CustomSetup, well: WellDoc) -> CustomSetup:
    sizes = ((one.width, one.height) for one in (setup.well, well))
    return setup.changed(well=well, rules=with_entry_moved(setup.rules, *sizes))


def with_color_count(setup: CustomSetup, count: int) -> CustomSetup:
    """One stands for the shapes' own colours."""
    rules = setup.rules.changed(colors=count) if count > 1 else setup.rules
    return setup.changed(rules=rules, random_colors=count > 1)


def set_up_like(setup: CustomSetup, mode: LevelDoc) -> CustomSetup:
    setup = setup.changed(shapes=mode.shapes, well=mode.well, rules=mode.rules, random_colors=False)
    return _with_suited_goal(setup)
