"""Faults of a level's goal."""

from collections.abc import Iterator

from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.modes import MODE_WITH_OPPONENT
from game.formats.checks import unmeetable
from game.formats.checks.goal_flaws import doubt_about, flaw_of
from game.formats.checks.lookalikes import dealt_colors
from game.formats.checks.sizes import place_of, size_problems
from game.formats.checks.specials import unknown_special
from game.formats.checks.supply import CellSupply
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc
from game.formats.problems import Place, Problem, quoted, warning, with_suggestion
from game.language import tr


def goal_place(count: int, number: int) -> Place:
    """Of one of so many conditions."""
    return ("goal", number) if count > 1 else ("goal",)


def _written(goal: GoalDoc, doc: LevelDoc) -> Iterator[Problem]:
    traits, name, mode = goal.traits, quoted(goal.kind), doc.mode_traits
    if traits.is_counted and goal.count is None:
        yield Problem(("count",), tr("the goal {name} needs a count", name=name))
    for field in goal.unread_fields():
        if field == "count":
            cause = tr("the goal {name} takes no count", name=name)
        else:
            cause = tr("the goal {name} takes no such {field}", name=name, field=quoted(field))
        yield warning((field,), cause)
    if traits.needs_opponent and not mode.has_opponent:
        cause = tr(
            "{name} needs an opponent: set the mode to {mode}",
            name=name,
            mode=quoted(MODE_WITH_OPPONENT),
        )
        yield Problem(("kind",), cause)
    elif len(doc.conditions) > 1 and not traits.can_be_met:
        yield Problem(
            ("kind",), tr("no lock meets {name}, so it cannot be one of several goals", name=name)
        )
    yield from _named(goal, doc)
    if "picture" in traits.takes and not "".join(goal.picture).strip("."):
        yield Problem(("picture",), tr("the picture is blank; draw what is to be built"))
    yield from (p.within("picture") for p in size_problems(goal.picture, doc.well, "picture"))


def _named(goal: GoalDoc, doc: LevelDoc) -> Iterator[Problem]:
    yield from unknown_special(goal.special, doc.rules, ("special",))
    names = [one.name for one in doc.rules.reactions if one.name]
    if "reaction" in goal.traits.takes and goal.reaction not in names:
        cause = tr("no reaction is named {name}", name=quoted(goal.reaction))
        cause = with_suggestion(cause, goal.reaction, names)
        yield Problem(("reaction",), cause if goal.reaction else tr("name the reaction to set off"))


def goal_problems(doc: LevelDoc) -> Iterator[Problem]:
    conditions = doc.conditions
    for number, fail in enumerate(doc.fail):
        if not fail.traits.can_be_met or fail.traits.follows_outlines:
            yield Problem(
                ("fail", number, "kind"), tr("{name} cannot lose a game", name=quoted(fail.kind))
            )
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
            cause = tr(
                "nothing dealt can match the {color} cell in column {column}",
                color=color,
                column=int(place[-1]) + 1,
            )
            yield warning(place, cause)


def _doubts(goal: Goal, supply: CellSupply) -> Iterator[str]:
    """Why a designer can hardly mean it, though it may be met."""
    if not (goal.traits.to_clear and supply.has_anchors):
        yield doubt_about(goal, supply.board)
    lacks = (
        *unmeetable.missing_cells(goal, supply),
        *unmeetable.too_little_garbage(goal, supply),
        *unmeetable.too_few_to_build(goal, supply),
        *unmeetable.too_long_a_chain(goal, supply),
    )
    yield from (lack.cause for lack in lacks)


def why_never_met(goal: Goal, supply: CellSupply) -> unmeetable.Lack | None:
    """Those of the warnings that no play gets round."""
    is_fixed = not (supply.reacts or supply.has_garbage or supply.is_carried)
    if goal.traits.to_clear and is_fixed and supply.part.rules.clear_traits.takes_only_matches:
        for problem in _unmatchable(goal, supply.part):
            return unmeetable.Lack(problem.cause)
    return unmeetable.lack_of(goal, supply)


def played_goal_problems(supply: CellSupply) -> Iterator[Problem]:
    level, is_carried = supply.part, supply.is_carried
    table = level.rules.score_table
    for number, fail in enumerate(() if is_carried else level.fails):
        if fail.traits.is_about_board and fail.is_met(0, level.board) and not level.garbage:
            yield warning(
                ("fail", number), tr("it holds at the start, so the first piece may lose")
            )
    for number, goal in enumerate(level.goals):
        place, traits = goal_place(len(level.goals), number), goal.traits
        if flaw := flaw_of(goal, level.rules):
            yield Problem(place, tr("it can never be met: {cause}", cause=flaw))
            continue
        if goal.exact and "score" in traits.reads and table and table.pays_for_drops:
            yield warning(place, tr("points for dropping make an exact score very hard to hit"))
        inner = ("count",) if traits.measure else ()
        if lack := unmeetable.lack_of(goal, supply):
            yield warning((*place, *inner), tr("it can never be met: {cause}", cause=lack.cause))
        elif doubt := next(filter(None, _doubts(goal, supply)), ""):
            yield warning((*place, *inner), doubt)
        if traits.to_clear and level.rules.matches_colors and not (supply.reacts or is_carried):
            yield from _unmatchable(goal, level)
