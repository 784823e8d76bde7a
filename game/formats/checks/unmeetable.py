"""Conditions of a goal that no play can meet. Whatever is said here is certain."""

from collections.abc import Iterator
from math import gcd
from operator import or_
from typing import NamedTuple

from game.engine.pieces.placement import Form
from game.engine.pieces.shapes import Shape
from game.engine.play.deal import form_of
from game.engine.rules.clears import full_rows
from game.engine.rules.gate import WITH_REACTIONS
from game.engine.rules.goals import IN_PHASE, INERT, Goal, GoalKind
from game.formats.checks.goal_flaws import doubt_about
from game.formats.checks.supply import CellSupply
from game.formats.model.colors import share_a_name
from game.formats.problems import quoted
from game.language import tr, trn


class Lack(NamedTuple):
    cause: str
    most: int = 0
    """The highest count that it leaves possible."""


Lacks = Iterator[Lack]


def _shapes(supply: CellSupply) -> set[Shape]:
    """A stage can begin with pieces that the last one had in view."""
    return {shape for part in supply.parts for shape in part.dealt_shapes}


def _longest(supply: CellSupply) -> int:
    return max(max(shape.size) for shape in _shapes(supply))


def _few_of_special(count: int, name: str, supply: CellSupply) -> Lack:
    if supply.is_carried:
        cause = trn(
            "stage {stage} has only {count} cell of {name}",
            "stage {stage} has only {count} cells of {name}",
            count,
            stage=supply.stage + 1,
            name=name,
        )
    else:
        cause = trn(
            "the level has only {count} cell of {name}",
            "the level has only {count} cells of {name}",
            count,
            name=name,
        )
    return Lack(cause, count)


def _few_of_color(count: int, color: str, supply: CellSupply) -> Lack:
    if supply.is_carried:
        cause = trn(
            "stage {stage} has only {count} {color} cell",
            "stage {stage} has only {count} {color} cells",
            count,
            stage=supply.stage + 1,
            color=color,
        )
    else:
        cause = trn(
            "the level has only {count} {color} cell",
            "the level has only {count} {color} cells",
            count,
            color=color,
        )
    return Lack(cause, count)


def _few_garbage_rows(count: int, supply: CellSupply) -> Lack:
    if supply.is_carried:
        cause = trn(
            "stage {stage} has only {count} row of garbage in all",
            "stage {stage} has only {count} rows of garbage in all",
            count,
            stage=supply.stage + 1,
        )
    else:
        cause = trn(
            "the level has only {count} row of garbage in all",
            "the level has only {count} rows of garbage in all",
            count,
        )
    return Lack(cause, count)


def _few_colors(count: int, supply: CellSupply) -> Lack:
    if supply.is_carried:
        cause = trn(
            "stage {stage} has only {count} colour",
            "stage {stage} has only {count} colours",
            count,
            stage=supply.stage + 1,
        )
    else:
        cause = trn(
            "the level has only {count} colour", "the level has only {count} colours", count
        )
    return Lack(cause, count)


def _doubt(goal: Goal, supply: CellSupply, most: int = 0) -> Lacks:
    if cause := doubt_about(goal, supply.board):
        yield Lack(cause, most)


def missing_cells(goal: Goal, supply: CellSupply, needed: int = 1) -> Lacks:
    """Of the colour or the special that it names."""
    if (most := supply.of_special(goal)) < needed:
        name = quoted(goal.special)
        if most:
            yield _few_of_special(int(most), name, supply)
        else:
            yield Lack(tr("no {name} gets into the game", name=name))
    if (most := supply.of_color(goal)) >= needed:
        return
    if most:
        yield _few_of_color(int(most), goal.color, supply)
    elif goal.color == INERT:
        yield _no_garbage(supply)
    else:
        near = sorted(color for color in supply.live_colors if share_a_name(color, goal.color))
        cause = tr("no cell of this level is {color}", color=goal.color)
        if near:
            cause = tr("{cause}; did you mean {name}?", cause=cause, name=near[0])
        yield Lack(cause)


def _no_garbage(supply: CellSupply) -> Lack:
    if (plan := supply.part.garbage) and plan.colored:
        return Lack(tr("the garbage is coloured, and only inert cells count"))
    if supply.is_carried:
        return Lack(
            tr("no garbage or other inert cell is left for stage {stage}", stage=supply.stage + 1)
        )
    return Lack(tr("the level has no garbage or other inert cell"))


def too_little_garbage(goal: Goal, supply: CellSupply) -> Lacks:
    """Certain only where its rows stay whole."""
    if goal.traits.counts_garbage and (most := supply.inert_rows) < goal.target:
        yield _few_garbage_rows(int(most), supply) if most else _no_garbage(supply)


def _keeps_garbage_whole(supply: CellSupply) -> bool:
    rules = [part.rules for part in supply.parts]
    stay = all(one.gravity_traits.keeps_rows for one in rules)
    lie_flat = not (supply.reacts or supply.board.solid)
    return all(one.clear_traits.takes_only_rows for one in rules) and (stay or lie_flat)


def counts_colors(traits: GoalKind) -> bool:
    return traits.join is or_ and not traits.is_momentary


def _too_few(goal: Goal, supply: CellSupply) -> Lacks:
    traits = goal.traits
    if traits.is_counted:
        yield from missing_cells(goal, supply, 1 if traits.counts_clears else goal.target)
    if _keeps_garbage_whole(supply) or supply.inert_cells < goal.target:
        yield from too_little_garbage(goal, supply)
    if counts_colors(traits) and (colors := len(supply.live_colors)) < goal.target:
        yield _few_colors(colors, supply)


def _keeps_rows(supply: CellSupply) -> bool:
    """Whether a row is only ever filled by the piece that lies in it."""
    return not (supply.reacts or supply.board.walls) and all(
        one.clear_traits.takes_only_rows and one.gravity_traits.keeps_rows and not one.hidden_rows
        for one in (part.rules for part in supply.parts)
    )


def _too_large(goal: Goal, supply: CellSupply) -> Lacks:
    traits, rules, grid = goal.traits, supply.part.rules, supply.board.grid
    is_at_once = goal.within == IN_PHASE or (goal.rows or 0) > 0
    if not (is_at_once or traits.measure or (traits.is_momentary and traits.join is or_)):
        return
    rows = grid.height + _longest(supply)
    if goal.target >= rows and not supply.has_garbage:
        yield from _doubt(goal, supply, grid.height)
    if goal.target > rows * grid.width and not goal.rows:
        yield Lack(tr("the well has no room for so many"), grid.well.bit_count() // 4)
    if not (is_at_once and rules.clear_traits.takes_only_rows) or supply.reacts:
        return
    if _keeps_rows(supply):
        rows = _longest(supply) + full_rows(supply.board, rules)[1]
    counts_rows = traits.counts_clears or traits.counts_garbage
    most = rows if counts_rows or goal.rows else rows * grid.width
    if (goal.rows or goal.target) > most:
        yield Lack(
            trn(
                "at most {count} row can clear at once",
                "at most {count} rows can clear at once",
                rows,
            ),
            most,
        )


def too_long_a_chain(goal: Goal, supply: CellSupply) -> Lacks:
    """Certain only where no garbage stirs the stack."""
    part, board = supply.part, supply.board
    if not goal.traits.counts_phases or board.walls or not WITH_REACTIONS.admits(part):
        return
    if _keeps_rows(supply):
        most = 1
    elif part.rules.can_chain or part.rules.hidden_rows:
        return
    else:
        most = 1 + bool(board.filled or supply.is_carried)
    if goal.target > most:
        yield Lack(
            tr(
                "this gravity and clear rule cannot make a chain of {length}",
                length=str(goal.target),
            )
        )


def _can_spin(form: Form, rule: str) -> bool:
    return bool(form.state_after(0, 1)) and (rule != "corners" or any(form.t_corners))


def _never_happens(goal: Goal, supply: CellSupply) -> Lacks:
    rules = supply.part.rules
    if _keeps_rows(supply) or not supply.has_garbage:
        yield from too_long_a_chain(goal, supply)
    if "spins" in goal.traits.reads and goal.traits.count:
        forms = (form_of(shape, supply.board.grid) for shape in _shapes(supply))
        if not any(_can_spin(form, rules.spin) for form in forms):
            yield Lack(tr("no shape that is dealt can spin"))
    causes = [why for name, why in supply.idle if goal.reaction and name == goal.reaction]
    if causes and all(causes):
        yield Lack(
            tr(
                "{name} is never set off, since {cause}",
                name=quoted(goal.reaction),
                cause=causes[0],
            )
        )


def too_few_to_build(goal: Goal, supply: CellSupply) -> Lacks:
    """Certain only where no other cells than those of lines clear."""
    part = supply.part
    if not goal.traits.misses or supply.reacts:
        return
    if goal.traits.fills_well and not part.rules.clear_traits.never:
        yield Lack(tr('cells clear before the well is full; the clear rule "none" suits this goal'))
    if part.queue is not None and not (supply.has_garbage or supply.is_carried):
        wanted = (goal.left_to_do(part.board) & ~part.board.filled).bit_count()
        if (given := sum(len(entry.shape.cells) for entry in part.queue)) < wanted:
            cells = trn("{count} cell", "{count} cells", given)
            yield Lack(
                trn(
                    "{count} place is to be filled, but the pieces have {cells}",
                    "{count} places are to be filled, but the pieces have {cells}",
                    wanted,
                    cells=cells,
                )
            )


def _cannot_be_built(goal: Goal, supply: CellSupply) -> Lacks:
    rules, board = supply.part.rules, supply.board
    if goal.traits.misses:
        yield from _doubt(goal, supply)
    if rules.clear_traits.takes_only_lines:
        yield from too_few_to_build(goal, supply)
    if goal.picture and rules.clear_traits.takes_only_rows and not supply.reacts:
        is_plain = not (rules.hidden_rows or board.walls)
        if is_plain and full_rows(board._replace(filled=goal.picture), rules)[1]:
            yield Lack(tr("the picture has a full row, which would clear"))


def _wrong_parity(goal: Goal, supply: CellSupply) -> Lacks:
    """Cells come by whole pieces, and go by whole rows or not at all."""
    traits, board, rules = goal.traits, supply.board, [part.rules for part in supply.parts]
    if goal.empties_board or traits.counts_emptying or goal.picture:
        wanted = goal.picture.bit_count()
    elif traits.fills_well and all(one.hovers for one in rules):  # A dropped piece can stick out.
        wanted = (board.grid.well & ~board.walls).bit_count()
    else:
        return
    if supply.reacts or supply.has_garbage or any(one.loses_overflow for one in rules):
        return
    step = gcd(*(len(shape.cells) for shape in _shapes(supply)))
    if not all(one.clear_traits.never for one in rules):
        if board.walls or not all(one.clear_traits.takes_only_rows for one in rules):
            return
        step = gcd(step, board.grid.width)
    if (wanted - (filled := board.filled.bit_count())) % step:
        cause = tr(
            "the number of cells only changes by multiples of {step}, so it cannot go from "
            "{filled} to {wanted}",
            step=step,
            filled=filled,
            wanted=wanted,
        )
        yield Lack(cause)


def _loses_first(goal: Goal, supply: CellSupply) -> Lacks:
    for fail in () if goal.exact else supply.part.fails:
        is_alike = fail._replace(target=goal.target) == goal
        if is_alike and fail.target <= goal.target:
            cause = tr("whatever meets the goal also meets a condition that loses")
            yield Lack(cause, max(0, fail.target - 1))


_TESTS = _too_few, _too_large, _never_happens, _cannot_be_built, _wrong_parity, _loses_first


def lack_of(goal: Goal, supply: CellSupply) -> Lack | None:
    return next((lack for test in _TESTS for lack in test(goal, supply)), None)
