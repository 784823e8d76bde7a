"""Faults of a level that lie between its fields."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from game.engine.pieces.shapes import Shape
from game.engine.ranking import BY_SURVIVAL
from game.engine.rules.level import Level
from game.formats import bundled
from game.formats.building import complete_level, to_level
from game.formats.checks.goals import goal_problems
from game.formats.checks.medals import medal_problems
from game.formats.checks.playability import playability_problems
from game.formats.checks.sizes import size_problems
from game.formats.checks.slips import Slip, color_slips
from game.formats.checks.stages import order_problems, stage_problems
from game.formats.checks.well import well_problems
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import set_problems, wild_cells
from game.formats.problems import (
    MOST_PROBLEMS,
    Place,
    Problem,
    did_you_mean,
    has_error,
    quoted,
    warning,
)
from game.formats.shape_lookup import ShapeNames
from game.formats.stages import keeps_stack, stage_as_level

_MOST_UNKNOWN_NAMES = 10


def level_problems(doc: LevelDoc, is_stored: bool = True) -> list[Problem]:
    """Later checks run only once the earlier ones find no error. Near twins among the colours
    are an error only in a level that is being typed or edited."""
    problems = written_problems(doc)
    return problems if has_error(problems) else problems + play_problems(doc, is_stored)


def _placed(doc: LevelDoc, number: int, problem: Problem) -> Problem:
    """A fault in what a stage leaves as it is lies with the level."""
    replaced = doc.stages[number].given_fields()
    is_own = replaced & {problem.place[0], "rules", "shapes", "garbage"}
    return problem.within("stages", number) if is_own else problem


def written_problems(doc: LevelDoc) -> list[Problem]:
    """What shows without building the level, which takes far longer."""
    own = [*_written_in_part(doc), *order_problems(doc), *medal_problems(doc)]
    if not doc.stages or has_error(own):
        return own

    def in_stage(number: int) -> list[Problem]:
        flat = stage_as_level(doc, number)
        found = [problem for problem in _written_in_part(flat) if problem not in own]
        return found if has_error(found) else [*found, *stage_problems(doc, number, flat)]

    staged = (one.within("stages", n) for n in range(len(doc.stages)) for one in in_stage(n))
    return [*own, *islice(staged, MOST_PROBLEMS)]


def _written_in_part(doc: LevelDoc) -> list[Problem]:
    in_shapes = list(_shapes_problems(doc))
    problems = [*in_shapes, *_board_problems(doc), *goal_problems(doc)]
    problems += _rules_problems(doc)
    return problems if has_error(in_shapes) else [*problems, *_queue_problems(doc)]


def _slips(doc: LevelDoc, level: Level, is_stored: bool) -> list[Slip[LevelDoc]]:
    if not level.stages:
        return list(color_slips(doc, level, is_stored))
    placed = (
        slip._replace(problem=_placed(doc, number, slip.problem))
        for number, stage in enumerate(level.stages)
        for slip in color_slips(stage_as_level(doc, number), stage.level, is_stored)
    )
    return list({slip.problem: slip for slip in placed}.values())


def level_slips(doc: LevelDoc, is_stored: bool) -> list[Slip[LevelDoc]]:
    """For a level without written errors."""
    return _slips(doc, to_level(complete_level(doc)), is_stored)


def play_problems(doc: LevelDoc, is_stored: bool) -> list[Problem]:
    """For a level without written errors."""
    level = to_level(complete_level(doc))
    slips = [slip.problem for slip in _slips(doc, level, is_stored)]
    if not level.stages:
        return slips + _in_play(doc, level, is_carried=False)

    def in_stage(number: int) -> list[Problem]:
        stage, flat = level.stages[number], stage_as_level(doc, number)
        part = stage.level
        if keeps_stack(doc, number) and not stage.own_garbage and part.garbage:
            part = replace(part, garbage=part.garbage._replace(start=0, anchored=0))
        found = _in_play(flat, part, keeps_stack(doc, number))
        if level.repeats and not any(one.own_board for one in level.stages[: number + 1]):
            # In the next round it gets the last stage's walls.
            found += well_problems(replace(part, board=level.parts[-1].board), is_carried=True)
        return found

    staged = (_placed(doc, n, one) for n in range(len(level.stages)) for one in in_stage(n))
    return [*slips, *dict.fromkeys(staged)]


def _in_play(doc: LevelDoc, level: Level, is_carried: bool) -> list[Problem]:
    """`is_carried` says that the stack is that of an earlier stage, and so not known."""
    found = list(playability_problems(level, is_carried))
    if not doc.mode_traits.has_grid:  # Any shape fits a tower.
        return found
    too_large = list(_fit_problems(doc, level))
    return [*too_large, *found, *([] if has_error(too_large) else well_problems(level, is_carried))]


def _shapes_problems(doc: LevelDoc) -> Iterator[Problem]:
    if not isinstance(doc.shapes, str):
        yield from (problem.within("shapes") for problem in set_problems(doc.shapes))
    elif not bundled.find("shapes", doc.shapes):
        names = bundled.names("shapes")
        cause = f"{quoted(doc.shapes)} is not a bundled set ({', '.join(names)})"
        yield Problem(("shapes",), cause + did_you_mean(doc.shapes, names))


def _board_problems(doc: LevelDoc) -> Iterator[Problem]:
    yield from (p.within("board", "rows") for p in size_problems(doc.board.rows, doc.well, "board"))
    for char, kind in doc.board.legend.items():
        if kind.wall and (kind.color or kind.anchored or kind.inert or kind.tough or kind.piece):
            cause = "a wall is no cell, so its colour and other qualities are not used"
            yield warning(("board", "legend", char), cause)
        elif kind.piece and kind.bond == "none":
            cause = f"its cells belong to the piece {quoted(kind.piece)}, so the bond is not used"
            yield warning(("board", "legend", char, "bond"), cause)


def _rules_problems(doc: LevelDoc) -> Iterator[Problem]:
    rules = doc.rules
    if rules.max_level is not None and rules.max_level < rules.start_level:
        cause = f"the top speed is below the starting speed, {rules.start_level}"
        yield Problem(("rules", "max_level"), cause)
    if rules.hidden_rows >= doc.well.height:
        cause = f"all {doc.well.height} rows of the well are hidden, so nothing could ever clear"
        yield Problem(("rules", "hidden_rows"), cause)
    if doc.rank == BY_SURVIVAL and not (rules.start_level or doc.stages):
        yield warning(("rank",), "pieces wait for ever at speed 0, so anyone can last without end")
    if doc.limits.lives and doc.mode_traits.has_grid:
        yield warning(("limits", "lives"), "only a tower has lives")
    if doc.garbage.value and not doc.mode_traits.has_grid:
        yield warning(("garbage",), "a tower gets no garbage")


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
