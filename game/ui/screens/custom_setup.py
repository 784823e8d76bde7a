"""From the choices on the Custom screen to a level."""

from game.formats import limits
from game.formats.board_text import BoardDoc
from game.formats.building import complete_level, endless_level, to_level
from game.formats.level_checks import level_problems
from game.formats.level_doc import GoalDoc, LevelDoc, RulesDoc, WellDoc
from game.formats.problems import Problem
from game.formats.sense import clears_itself
from game.formats.shape_set import WILD, ShapeSetDoc
from game.library.settings import CustomSetup
from game.render.explanations import GRAVITY


def _in_random_colors(shapes: ShapeSetDoc) -> ShapeSetDoc:
    def wild(row: str) -> str:
        return "".join(char if char == "." else WILD for char in row)

    redrawn = tuple(shape.changed(rows=tuple(map(wild, shape.rows))) for shape in shapes.shapes)
    return shapes.changed(shapes=redrawn, legend={})


def _tower(setup: CustomSetup, shapes: ShapeSetDoc, name: str) -> LevelDoc:
    base, height = setup.tower_base, setup.tower_height
    margin = min(max(4, endless_level(shapes).well.width // 2 - 1), (limits.WELL_WIDTH - base) // 2)
    return LevelDoc(
        name=f"{name} tower, base {base}" + (f", height {height}" if height else ""),
        mode="tower",
        shapes=shapes,
        well=WellDoc(width=base + 2 * margin),
        rules=RulesDoc(start_level=setup.rules.start_level),
        board=BoardDoc(rows=("." * margin + "X" * base,)),
        goal=GoalDoc(kind="height", count=height) if height else GoalDoc(),
    )


def level_for(
    setup: CustomSetup, shapes: ShapeSetDoc, name: str
) -> tuple[LevelDoc | None, list[Problem]]:
    """No level if there is an error. Errors come first among the problems."""
    if setup.mode == "tower":
        return complete_level(_tower(setup, shapes, name)), []
    well, rules = setup.well, setup.rules
    if setup.random_colors and rules.clear in ("groups", "runs"):
        shapes = _in_random_colors(shapes)
    name = f"{name}, {well.width}×{well.height}, {GRAVITY[rules.gravity][0].lower()}"
    goal = GoalDoc(kind="outlast" if setup.mode == "versus" else "endless")
    doc = LevelDoc(name=name, mode=setup.mode, shapes=shapes, well=well, rules=rules, goal=goal)
    problems = sorted(level_problems(doc), key=lambda problem: not problem.is_error)
    playable = not (problems and problems[0].is_error)
    return complete_level(doc) if playable else None, [p._replace(place=()) for p in problems]


def needs_random_colors(setup: CustomSetup, shapes: ShapeSetDoc) -> bool:
    """Whether the shapes' own colours would spoil a game of matching."""
    if setup.rules.clear not in ("groups", "runs"):
        return False
    level = to_level(LevelDoc(shapes=shapes, well=setup.well, rules=setup.rules))
    colors = {color for shape in level.shapes for color in shape.colors}
    return len(colors) > 6 or any(clears_itself(shape, level) for shape in level.shapes)
