"""Faults of a level that lie between its fields."""

from collections.abc import Iterator

from game.engine.level import Level
from game.engine.modes import MODE_WITH_OPPONENT
from game.engine.shapes import Shape
from game.formats import bundled
from game.formats.building import ShapeNames, complete_level, to_level
from game.formats.checks.playability import playability_problems
from game.formats.checks.slips import color_slips, drawing_slips
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import set_problems, wild_cells
from game.formats.problems import Place, Problem, did_you_mean, has_error, quoted, warning

_MOST_UNKNOWN_NAMES = 10


def level_problems(doc: LevelDoc) -> list[Problem]:
    """Later checks run only once the earlier ones find no error."""
    problems = written_problems(doc)
    return problems if has_error(problems) else problems + play_problems(doc)


def written_problems(doc: LevelDoc) -> list[Problem]:
    """What shows without building the level, which takes far longer."""
    in_shapes = list(_shapes_problems(doc))
    slips = (slip.problem for slip in drawing_slips(doc))
    problems = [*in_shapes, *slips, *_board_problems(doc), *_goal_problems(doc)]
    return problems if has_error(in_shapes) else [*problems, *_queue_problems(doc)]


def play_problems(doc: LevelDoc) -> list[Problem]:
    """For a level without written errors."""
    level = to_level(complete_level(doc))
    # A tower has no walls, so any shape fits.
    too_large = _fit_problems(doc, level) if doc.mode_traits.has_grid else ()
    slips = (slip.problem for slip in color_slips(doc, level))
    return [*too_large, *slips, *playability_problems(level)]


def _shapes_problems(doc: LevelDoc) -> Iterator[Problem]:
    if not isinstance(doc.shapes, str):
        yield from (problem.within("shapes") for problem in set_problems(doc.shapes))
    elif not bundled.find("shapes", doc.shapes):
        names = bundled.names("shapes")
        cause = f"{quoted(doc.shapes)} is not a bundled set ({', '.join(names)})"
        yield Problem(("shapes",), cause + did_you_mean(doc.shapes, names))


def _board_problems(doc: LevelDoc) -> Iterator[Problem]:
    rows, well = doc.board.rows, doc.well
    if len(rows) > well.height:
        cause = f"the board is {len(rows)} rows high, but the well only {well.height}"
        yield Problem(("board", "rows"), cause)
    for index, row in enumerate(rows):
        if len(row) > well.width:
            cause = f"the row is {len(row)} cells wide, but the well only {well.width}"
            yield Problem(("board", "rows", index), cause)
            break


def _goal_problems(doc: LevelDoc) -> Iterator[Problem]:
    goal, rules = doc.goal, doc.rules
    if goal.traits.is_counted and goal.count is None:
        yield Problem(("goal", "count"), f"the goal {quoted(goal.kind)} needs a count")
    if not goal.traits.is_counted and goal.count is not None:
        yield warning(("goal", "count"), f"the goal {quoted(goal.kind)} takes no count")
    if goal.traits.needs_opponent and not doc.mode_traits.has_opponent:
        advice = f"set the mode to {quoted(MODE_WITH_OPPONENT)}"
        yield Problem(("goal", "kind"), f"{quoted(goal.kind)} needs an opponent: {advice}")
    if rules.max_level is not None and rules.max_level < rules.start_level:
        cause = f"it is below the start level, {rules.start_level}"
        yield Problem(("rules", "max_level"), cause)


def _queue_problems(doc: LevelDoc) -> Iterator[Problem]:
    if doc.queue is None:
        return
    if not doc.queue:
        yield Problem(("queue",), "the queue is empty; add a piece, or leave it out for no end")
    shapes = doc.shapes
    if isinstance(shapes, str):
        shapes = bundled.shape_set(bundled.find("shapes", shapes) or shapes)
    names = ShapeNames(shapes)
    named = dict(zip(names.names, shapes.shapes, strict=True))
    seen: set[str] = set()
    unknown = 0
    for index, entry in enumerate(doc.queue):
        if isinstance(entry, str) and entry in seen:
            continue
        given, colors = (entry, 0) if isinstance(entry, str) else (entry.shape, len(entry.colors))
        name = names.find(given)
        if name is None and given not in seen and (unknown := unknown + 1) <= _MOST_UNKNOWN_NAMES:
            hint = did_you_mean(given, names.names)
            yield Problem(("queue", index), f"no shape is named {quoted(given)}{hint}")
        elif name and colors and colors > (wild := wild_cells(named[name], shapes)):
            cause = f"{colors} colours for the {wild} ? cells of {quoted(name)}"
            yield Problem(("queue", index, "colors"), cause)
        seen.add(given)


def fit_problem(shape: Shape, width: int, height: int, entry: str = "drop") -> Problem | None:
    """Why a shape cannot enter a well, or will be awkward in it."""
    name = quoted(shape.name)
    across, high = shape.size
    fits_turned = shape.turn == "rotate" and high <= width and across <= height
    if entry == "drop" and across > width:
        advice = "widen the well or draw it upright" if high <= width else "widen the well"
        return Problem(
            (), f"{name} is {across} wide and cannot enter a well {width} wide: {advice}"
        )
    if (across > width or high > height) and not fits_turned:
        cause = f"{name} is {across} by {high}, too big for a well {width} by {height}"
        return Problem((), cause, is_error=entry == "place")
    return None


def shape_place(doc: LevelDoc, level: Level, shape: Shape) -> Place:
    if isinstance(doc.shapes, str):
        return ("shapes",)
    return "shapes", "shapes", level.shapes.index(shape)


def _fit_problems(doc: LevelDoc, level: Level) -> Iterator[Problem]:
    for shape in level.dealt_shapes:
        if problem := fit_problem(shape, doc.well.width, doc.well.height, doc.rules.entry):
            yield problem.within(*shape_place(doc, level, shape))
