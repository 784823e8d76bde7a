"""Faults of a level's goal."""

from collections.abc import Iterator

from game.engine.rules.gate import STANDARD
from game.engine.rules.goals import COLORED, INERT, Goal
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.modes import MODE_WITH_OPPONENT
from game.formats.checks.lookalikes import dealt_colors
from game.formats.checks.sizes import place_of, size_problems
from game.formats.checks.specials import unknown_special
from game.formats.model.colors import share_a_name
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc
from game.formats.problems import Place, Problem, did_you_mean, quoted, warning


def goal_place(count: int, number: int) -> Place:
    """Of one of so many conditions."""
    return ("goal", number) if count > 1 else ("goal",)


def _written(goal: GoalDoc, doc: LevelDoc) -> Iterator[Problem]:
    traits, name, mode = goal.traits, quoted(goal.kind), doc.mode_traits
    if traits.is_counted and goal.count is None:
        yield Problem(("count",), f"the goal {name} needs a count")
    for field in goal.unread_fields():
        what = "count" if field == "count" else f"such {quoted(field)}"
        yield warning((field,), f"the goal {name} takes no {what}")
    if traits.needs_opponent and not mode.has_opponent:
        advice = f"set the mode to {quoted(MODE_WITH_OPPONENT)}"
        yield Problem(("kind",), f"{name} needs an opponent: {advice}")
    elif len(doc.conditions) > 1 and not traits.can_be_met:
        yield Problem(("kind",), f"no lock meets {name}, so it cannot be one of several goals")
    yield from _named(goal, doc)
    if "picture" in traits.takes and not "".join(goal.picture).strip("."):
        yield Problem(("picture",), "the picture is blank; draw what is to be built")
    yield from (p.within("picture") for p in size_problems(goal.picture, doc.well, "picture"))


def _named(goal: GoalDoc, doc: LevelDoc) -> Iterator[Problem]:
    yield from unknown_special(goal.special, doc.rules, ("special",))
    names = [one.name for one in doc.rules.reactions if one.name]
    if "reaction" in goal.traits.takes and goal.reaction not in names:
        cause = f"no reaction is named {quoted(goal.reaction)}{did_you_mean(goal.reaction, names)}"
        yield Problem(("reaction",), cause if goal.reaction else "name the reaction to set off")


def goal_problems(doc: LevelDoc) -> Iterator[Problem]:
    conditions = doc.conditions
    for number, fail in enumerate(doc.fail):
        if not fail.traits.can_be_met or fail.traits.follows_outlines:
            yield Problem(("fail", number, "kind"), f"{quoted(fail.kind)} cannot lose a game")
        else:
            yield from (problem.within("fail", number) for problem in _written(fail, doc))
    for number, goal in enumerate(conditions):
        yield from (p.within(*goal_place(len(conditions), number)) for p in _written(goal, doc))


def _unmatchable(goal: Goal, level: Level) -> Iterator[Problem]:
    board, wanted, dealt = level.board, goal.left_to_do(level.board), dealt_colors(level)
    for color, cells in board.colors.items():
        cells &= ~board.inert
        if cells & wanted and color not in dealt and cells.bit_count() < level.rules.match:
            place = place_of(board, cells & wanted)
            cause = f"nothing dealt can match the {color} cell in column {int(place[-1]) + 1}"
            yield warning(place, cause)


def _absent_color(goal: Goal, level: Level) -> str:
    plan = level.garbage
    if goal.color == INERT or goal.traits.counts_garbage:
        has_inert = level.board.inert or level.mode_traits.has_opponent
        has_garbage = plan and (plan.start or plan.goes_on)
        return "" if has_inert or has_garbage else "the level has no garbage or other inert cell"
    if goal.color in ("", COLORED):
        return ""
    present = [*dealt_colors(level), *level.board.colors]
    present += level.rules.colors if plan and plan.anchored else ()
    near = [color for color in present if share_a_name(color, goal.color)]
    advice = f"; did you mean {near[0]}?" if near else ""
    return "" if goal.color in present else f"no cell of this level is {goal.color}{advice}"


def _too_few_cells(goal: Goal, level: Level) -> str:
    """For a goal that is built, and not cleared."""
    if goal.traits.fills_well and not level.rules.clear_traits.never:
        return 'cells clear before the well is full; the clear rule "none" suits this goal'
    if level.queue is None or level.garbage:
        return ""
    wanted = (goal.left_to_do(level.board) & ~level.board.filled).bit_count()
    given = sum(len(entry.shape.cells) for entry in level.queue)
    return f"{wanted} places are to be filled, but the queue has {given} cells" * (given < wanted)


def _too_little_garbage(goal: Goal, level: Level) -> str:
    plan, board = level.garbage or GarbagePlan(), level.board
    is_endless = (plan.goes_on and not plan.total) or level.mode_traits.has_opponent
    if is_endless or not goal.traits.counts_garbage:
        return ""
    brought = plan.total if plan.goes_on else min(plan.start, plan.total or plan.start)
    most = brought + board.grid.rows_used(board.inert)
    return f"only {most} rows of garbage ever come" * (most < goal.target)


def _too_long_a_chain(goal: Goal, level: Level) -> str:
    board = level.board
    can_chain = level.rules.can_chain or board.walls or not STANDARD.admits(level)
    if goal.traits.counts_phases and not can_chain and goal.target > 1 + bool(board.filled):
        return f"this gravity and clear rule cannot make a chain of {goal.target}"
    return ""


def _doubts(goal: Goal, level: Level) -> Iterator[str]:
    """The warnings that depend on the board that the level starts with."""
    traits, board, plan = goal.traits, level.board, level.garbage
    if level.rules.reactions:  # They can make any cell.
        return
    if not (traits.to_clear and plan and plan.anchored):
        yield traits.doubt(goal, board)
    yield _absent_color(goal, level) or _too_little_garbage(goal, level)
    if traits.misses:
        yield _too_few_cells(goal, level)
    yield _too_long_a_chain(goal, level)


def why_never_met(goal: Goal, level: Level) -> str:
    """Those of the warnings that no play gets round, from the board that the level starts with."""
    traits, rules = goal.traits, level.rules
    if rules.reactions:
        return ""
    if traits.to_clear:
        can_tell = rules.clear_traits.takes_only_matches and not level.garbage
        return next((one.cause for one in _unmatchable(goal, level)), "") if can_tell else ""
    if traits.misses:
        is_sure = rules.clear_traits.takes_only_lines
        return traits.doubt(goal, level.board) or _too_few_cells(goal, level) * is_sure
    is_far_above = goal.target >= level.board.grid.height + level.shape_extent[0]
    if is_far_above and not level.garbage and (doubt := traits.doubt(goal, level.board)):
        return doubt
    has_colored_garbage = level.garbage and level.garbage.colored
    absent = "" if has_colored_garbage else _absent_color(goal, level)
    chain = "" if level.garbage else _too_long_a_chain(goal, level)
    return absent or _too_little_garbage(goal, level) or chain


def played_goal_problems(level: Level, is_carried: bool) -> Iterator[Problem]:
    table = level.rules.score_table
    for number, fail in enumerate(() if is_carried else level.fails):
        if fail.traits.is_about_board and fail.is_met(0, level.board) and not level.garbage:
            yield warning(("fail", number), "it holds at the start, so the first piece may lose")
    for number, goal in enumerate(level.goals):
        place, traits = goal_place(len(level.goals), number), goal.traits
        if flaw := traits.flaw(goal, level.rules):
            yield Problem(place, f"it can never be met: {flaw}")
            continue
        if goal.exact and "score" in traits.reads and table and table.pays_for_drops:
            yield warning(place, "points for dropping make an exact score very hard to hit")
        if is_carried:
            continue
        inner = ("count",) if traits.measure else ()
        yield from (warning((*place, *inner), cause) for cause in _doubts(goal, level) if cause)
        if traits.to_clear and level.rules.matches_colors and not level.rules.reactions:
            yield from _unmatchable(goal, level)
