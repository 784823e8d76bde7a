"""Faults that show only once the engine's level has been built."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.engine.play.deal import form_of
from game.engine.rules.level import Level
from game.formats.checks.goals import played_goal_problems
from game.formats.checks.idle_reactions import idle_problems
from game.formats.checks.lookalikes import Slip, color_slips
from game.formats.checks.ready_cells import ready_problems
from game.formats.checks.supply import CellSupply, supplies
from game.formats.checks.well import well_problems
from game.formats.model.level import LevelDoc
from game.formats.model.stages import keeps_stack, stage_as_level
from game.formats.problems import Problem, has_error, quoted, warning
from game.language import tr


def _placed(doc: LevelDoc, number: int, problem: Problem) -> Problem:
    """A fault is placed in the stage only if the stage changes that field."""
    replaced = doc.stages[number].given_fields()
    is_own = replaced & {problem.place[0], "rules", "shapes", "garbage"}
    return problem.within("stages", number) if is_own else problem


def level_slips(doc: LevelDoc, level: Level, is_stored: bool) -> list[Slip[LevelDoc]]:
    if not level.stages:
        return list(color_slips(doc, level, is_stored))
    placed = (
        slip._replace(problem=_placed(doc, number, slip.problem))
        for number, stage in enumerate(level.stages)
        for slip in color_slips(stage_as_level(doc, number), stage.level, is_stored)
    )
    return list({slip.problem: slip for slip in placed}.values())


def play_problems(doc: LevelDoc, level: Level, is_stored: bool) -> list[Problem]:
    """`level` is built from `doc`. Near twins of colour are an error unless it is stored."""
    slips = [slip.problem for slip in level_slips(doc, level, is_stored)]
    slips += idle_problems(doc, level)
    supplied = [*supplies(level)]
    if not level.stages:
        return slips + _in_play(doc, level, supplied[0])

    def in_stage(number: int) -> list[Problem]:
        stage, flat = level.stages[number], stage_as_level(doc, number)
        part = stage.level
        if keeps_stack(doc, number) and not stage.own_garbage and part.garbage:
            part = replace(part, garbage=part.garbage._replace(start=0, anchored=0))
        found = _in_play(flat, part, supplied[number])
        if level.repeats and not any(one.own_board for one in level.stages[: number + 1]):
            # In the next round it gets the last stage's walls.
            found += well_problems(replace(part, board=level.parts[-1].board), is_carried=True)
        return found

    staged = (_placed(doc, n, one) for n in range(len(level.stages)) for one in in_stage(n))
    return [*slips, *dict.fromkeys(staged)]


def clears_itself(shape: Shape, level: Level) -> bool:
    """Whether the shape as dealt is a clear, whatever colours its `?` cells get."""
    rules, grid = level.rules, level.board.grid
    least = rules.match if rules.clear_traits.takes_only_matches else grid.width
    if len(shape.cells) < least or shape.size[0] > grid.width:
        return False
    only = rules.colors[0] if len(set(rules.colors)) == 1 else None
    parts = [
        (color or only or f"wild {n}", grid.bit(*cell))  # not shown
        for n, (color, cell) in enumerate(zip(shape.colors, shape.cells, strict=True))
    ]
    alone = Board(grid).with_piece(parts)
    return bool(rules.clear_traits.find(alone, rules)[1])


def _playability_problems(level: Level, supply: CellSupply) -> Iterator[Problem]:
    rules = level.rules
    if not level.mode_traits.has_grid:
        if level.goals != level.goals_in_play:
            if level.goals_in_play.can_be_met:
                cause = tr("a tower's only goal is a height, so the rest is not used")
            else:
                cause = tr("a tower's only goal is a height, so this one is played without an end")
            yield warning(("goal", "kind"), cause)
        return
    forms = (form_of(shape, level.board.grid) for shape in level.dealt_shapes)
    if rules.spin == "corners" and not any(any(form.t_corners) for form in forms):
        yield warning(("rules", "spin"), tr("only a T spins by corners, and no T is dealt"))
    if shape := next((s for s in level.dealt_shapes if clears_itself(s, level)), None):
        yield warning(
            ("rules", "clear"),
            tr("{name} clears itself as soon as it lands", name=quoted(shape.name)),
        )
    cells_hang = not (rules.gravity_traits.movements or rules.hovers or rules.clear_traits.never)
    if cells_hang and level.queue is None:
        cause = tr(
            "with no gravity, dropped pieces leave cells hanging; placing them suits it better"
        )
        yield warning(("rules", "entry"), cause)
    yield from played_goal_problems(supply)
    if not supply.is_carried:
        yield from ready_problems(level)


def _in_play(doc: LevelDoc, level: Level, supply: CellSupply) -> list[Problem]:
    found, is_carried = list(_playability_problems(level, supply)), supply.is_carried
    if not doc.mode_traits.has_grid:  # Any shape fits a tower.
        return found
    too_large = list(_fit_problems(doc, level))
    return [*too_large, *found, *([] if has_error(too_large) else well_problems(level, is_carried))]


def fit_problem(shape: Shape, width: int, height: int, entry: str = "drop") -> Problem | None:
    """Why a shape cannot enter a well, or will be awkward in it."""
    name = quoted(shape.name)
    across, high = shape.size
    fits_turned = shape.turn == "rotate" and high <= width and across <= height
    if entry == "drop" and across > width:
        sizes: dict[str, str | int] = {"name": name, "across": across, "width": width}
        if high > width:
            return Problem(
                (),
                tr(
                    "{name} is {across} wide and cannot enter a well {width} wide: widen the well",
                    **sizes,
                ),
            )
        return Problem(
            (),
            tr(
                "{name} is {across} wide and cannot enter a well {width} wide: widen the well "
                "or draw it upright",
                **sizes,
            ),
        )
    if (across > width or high > height) and not fits_turned:
        cause = tr(
            "{name} is {across} by {high}, too big for a well {width} by {height}",
            name=name,
            across=across,
            high=high,
            width=width,
            height=height,
        )
        return Problem((), cause, is_error=entry == "place")
    return None


def _fit_problems(doc: LevelDoc, level: Level) -> Iterator[Problem]:
    for shape in level.dealt_shapes:
        if problem := fit_problem(shape, doc.well.width, doc.well.height, doc.rules.entry):
            inner = () if isinstance(doc.shapes, str) else ("shapes", level.shapes.index(shape))
            yield problem.within("shapes", *inner)
