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
from game.formats.checks.supply import CellSupply
from game.formats.model.colors import share_a_name
from game.formats.problems import quoted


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


def _only(count: float, noun: str, supply: CellSupply) -> str:
    """Such as "the level has only 3 colours"."""
    owner = f"stage {supply.stage + 1}" if supply.is_carried else "the level"
    return f"{owner} has only {count:,.0f} {noun.format('s' * (count != 1))}"


def _doubt(goal: Goal, supply: CellSupply, most: int = 0) -> Lacks:
    if cause := goal.traits.doubt(goal, supply.board):
        yield Lack(cause, most)


def missing_cells(goal: Goal, supply: CellSupply, needed: int = 1) -> Lacks:
    """Of the colour or the special that it names."""
    if (most := supply.of_special(goal)) < needed:
        name = quoted(goal.special)
        few = _only(most, "cell{} of ", supply) + name
        yield Lack(few if most else f"no {name} gets into the game", int(most))
    if (most := supply.of_color(goal)) >= needed:
        return
    if most:
        yield Lack(_only(most, f"{goal.color} cell{{}}", supply), int(most))
    elif goal.color == INERT:
        yield _no_garbage(supply)
    else:
        near = sorted(color for color in supply.live_colors if share_a_name(color, goal.color))
        advice = f"; did you mean {near[0]}?" if near else ""
        yield Lack(f"no cell of this level is {goal.color}{advice}")


def _no_garbage(supply: CellSupply) -> Lack:
    if (plan := supply.part.garbage) and plan.colored:
        return Lack("the garbage is coloured, and only inert cells count")
    if supply.is_carried:
        return Lack(f"no garbage or other inert cell is left for stage {supply.stage + 1}")
    return Lack("the level has no garbage or other inert cell")


def too_little_garbage(goal: Goal, supply: CellSupply) -> Lacks:
    """Certain only where its rows stay whole."""
    if goal.traits.counts_garbage and (most := supply.inert_rows) < goal.target:
        few = Lack(f"{_only(most, 'row{} of garbage', supply)} in all", int(most))
        yield few if most else _no_garbage(supply)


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
        yield Lack(_only(colors, "colour{}", supply), colors)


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
        yield Lack("the well has no room for so many", grid.well.bit_count() // 4)
    if not (is_at_once and rules.clear_traits.takes_only_rows) or supply.reacts:
        return
    if _keeps_rows(supply):
        rows = _longest(supply) + full_rows(supply.board, rules)[1]
    counts_rows = traits.counts_clears or traits.counts_garbage
    most = rows if counts_rows or goal.rows else rows * grid.width
    if (goal.rows or goal.target) > most:
        yield Lack(f"at most {rows} row{'s' * (rows != 1)} can clear at once", most)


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
        yield Lack(f"this gravity and clear rule cannot make a chain of {goal.target}")


def _can_spin(form: Form, rule: str) -> bool:
    return bool(form.state_after(0, 1)) and (rule != "corners" or any(form.t_corners))


def _never_happens(goal: Goal, supply: CellSupply) -> Lacks:
    rules = supply.part.rules
    if _keeps_rows(supply) or not supply.has_garbage:
        yield from too_long_a_chain(goal, supply)
    if "spins" in goal.traits.reads and goal.traits.count:
        forms = (form_of(shape, supply.board.grid) for shape in _shapes(supply))
        if not any(_can_spin(form, rules.spin) for form in forms):
            yield Lack("no shape that is dealt can spin")
    causes = [why for name, why in supply.idle if goal.reaction and name == goal.reaction]
    if causes and all(causes):
        yield Lack(f"{quoted(goal.reaction)} is never set off, since {causes[0].split(';')[0]}")


def too_few_to_build(goal: Goal, supply: CellSupply) -> Lacks:
    """Certain only where no other cells than those of lines clear."""
    part = supply.part
    if not goal.traits.misses or supply.reacts:
        return
    if goal.traits.fills_well and not part.rules.clear_traits.never:
        yield Lack('cells clear before the well is full; the clear rule "none" suits this goal')
    if part.queue is not None and not (supply.has_garbage or supply.is_carried):
        wanted = (goal.left_to_do(part.board) & ~part.board.filled).bit_count()
        if (given := sum(len(entry.shape.cells) for entry in part.queue)) < wanted:
            yield Lack(f"{wanted} places are to be filled, but the pieces have {given} cells")


def _cannot_be_built(goal: Goal, supply: CellSupply) -> Lacks:
    rules, board = supply.part.rules, supply.board
    if goal.traits.misses:
        yield from _doubt(goal, supply)
    if rules.clear_traits.takes_only_lines:
        yield from too_few_to_build(goal, supply)
    if goal.picture and rules.clear_traits.takes_only_rows and not supply.reacts:
        is_plain = not (rules.hidden_rows or board.walls)
        if is_plain and full_rows(board._replace(filled=goal.picture), rules)[1]:
            yield Lack("the picture has a full row, which would clear")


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
        cause = f"the number of cells only changes by multiples of {step}"
        yield Lack(f"{cause}, so it cannot go from {filled} to {wanted}")


def _loses_first(goal: Goal, supply: CellSupply) -> Lacks:
    for fail in () if goal.exact else supply.part.fails:
        is_alike = fail._replace(target=goal.target) == goal
        if is_alike and fail.target <= goal.target:
            cause = "whatever meets the goal also meets a condition that loses"
            yield Lack(cause, max(0, fail.target - 1))


_TESTS = _too_few, _too_large, _never_happens, _cannot_be_built, _wrong_parity, _loses_first


def lack_of(goal: Goal, supply: CellSupply) -> Lack | None:
    return next((lack for test in _TESTS for lack in test(goal, supply)), None)
