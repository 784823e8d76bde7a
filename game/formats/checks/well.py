"""Walls and garbage that cannot work together, or with the pieces."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from game.engine.play.deal import form_of
from game.engine.play.garbage_feed import anchored_area
from game.engine.rules.garbage import open_columns, overhangs
from game.engine.rules.level import GarbagePlan, Level
from game.formats.checks.sizes import place_of
from game.formats.problems import Problem, quoted, warning
from game.language import tr, trn


def _entry_problems(level: Level) -> Iterator[Problem]:
    board, rules, grid = level.board, level.rules, level.board.grid
    top_row, in_the_way = grid.height - 1, 0
    for shape in level.dealt_shapes:
        form, name = form_of(shape, grid, rules.turning), quoted(shape.name)
        states = range(len(form.poses))
        if rules.hovers:
            if not any(form.corners_inside(board.walls, state) for state in states):
                yield Problem(
                    ("board",), tr("the walls leave no place where {name} fits", name=name)
                )
                return
        elif rules.entry_at:
            if not form.entry(board.walls):
                yield Problem(
                    ("rules", "entry_at"), tr("a wall is in the way of {name} there", name=name)
                )
                return
        elif not any(
            form.fits(board.walls, n, x, top_row) for n in states for x in range(grid.width)
        ):
            yield Problem(
                ("board",), tr("walls block the entry: {name} cannot get into the well", name=name)
            )
            return
        else:
            in_the_way |= form.cells(0, form.spawn.x, top_row) & board.walls
    if in_the_way:
        cause = tr("this wall blocks the entry in the middle, so a piece that is not steered loses")
        yield warning(place_of(board, in_the_way), cause)


def _rising_problems(level: Level, is_carried: bool) -> Iterator[Problem]:
    board, plan = level.board, level.garbage or GarbagePlan()
    rises = plan.goes_on or level.mode_traits.has_opponent or (plan.start and is_carried)
    if not (rises or plan.start):
        return
    met = overhangs(board)
    if not rises:  # Only the drawn cells are lifted, once.
        lifts = (board.filled << rows * board.grid.stride for rows in range(1, plan.start + 1))
        met &= reduce(or_, lifts)
    if met:
        cause = tr("rising garbage would push cells into this wall; build it up from the floor")
        yield Problem(place_of(board, met), cause)
    elif len(open_columns(board, 0)) < 2:
        yield Problem(
            ("board",), tr("a garbage row needs two places in the bottom row without a wall")
        )


def _garbage_problems(level: Level, plan: GarbagePlan, is_carried: bool) -> Iterator[Problem]:
    board, rules, height = level.board, level.rules, level.board.grid.height
    room = height - (0 if is_carried else board.grid.top(board.filled))
    if plan.keep >= height:
        yield Problem(
            ("garbage", "keep"),
            trn(
                "{count} row would fill a well {height} high",
                "{count} rows would fill a well {height} high",
                plan.keep,
                height=height,
            ),
        )
    elif plan.start >= room and plan.start:
        yield Problem(
            ("garbage", "start"),
            trn(
                "{count} row would fill the well to its top",
                "{count} rows would fill the well to its top",
                plan.start,
            ),
        )
    if plan.anchored > (places := anchored_area(board, plan).bit_count()):
        cells = trn("{count} anchored cell", "{count} anchored cells", plan.anchored)
        cause = trn(
            "there is only {count} place for {cells}",
            "there are only {count} places for {cells}",
            places,
            cells=cells,
        )
        yield Problem(("garbage", "anchored"), cause)
    brings_rows = (plan.start or plan.goes_on) and not rules.drops_garbage
    if brings_rows and plan.gap_moves and rules.gravity_traits.packs_columns:
        cause = tr("the gap cannot move under this gravity: the cells above would fall into it")
        yield warning(("garbage", "gap_moves"), cause)


def well_problems(level: Level, is_carried: bool) -> Iterator[Problem]:
    board, rules = level.board, level.rules
    if board.walls:
        yield from _entry_problems(level)
        if not rules.drops_garbage:  # There garbage is dropped from above.
            yield from _rising_problems(level, is_carried)
    if rules.entry_at and board.filled and not (is_carried or rules.hovers):
        forms = (form_of(shape, board.grid, rules.turning) for shape in level.dealt_shapes)
        if not any(form.entry(board.filled) for form in forms):
            yield warning(("rules", "entry_at"), tr("the board covers it, so no piece can enter"))
    if level.garbage:
        yield from _garbage_problems(level, level.garbage, is_carried)
    if board.tough and not (rules.clear_traits.by_color or is_carried):
        cause = tr("a tough cell needs matches of colour; here it clears like any other")
        yield warning(place_of(board, board.tough), cause)
