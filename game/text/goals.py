"""Goals and stages in words, and the count that each kind of goal starts with."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_SURVIVAL, ranking
from game.engine.rules.goals import GOALS, IN_GAME, IN_PHASE, Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.goal import GoalDoc
from game.language import (
    any_of,
    joined,
    tr,
    trc,
    trn,
    with_details,
)
from game.text import goal_sentences as say
from game.text.colors import color_name
from game.text.goal_sentences import Terms
from game.text.names import reaction_name, special_name
from game.text.numbers import clock, number
from game.text.rules import clears_of

AT_ONCE = trc("a detail of a goal", "at once")


class GoalWording(NamedTuple):
    label: str
    """Of its button in the editor."""
    sentence: str | Callable[[Terms], str]
    figure: str = ""
    """The title of its progress beside the well, unless score or clears show that already."""
    first_count: int = 1
    """The count that the editor starts from. Its buttons add `step`."""
    step: int = 1
    about: str = ""
    """For the designer who chooses it."""
    losing: Callable[[Terms], str] | None = None
    """A whole clause, for a level that it loses. By default that quotes its `sentence`."""
    says: tuple[str, ...] = ()
    """Which its sentences tell of `color` and `at_once`. The rest follows them in brackets."""
    needs_pins: bool = False
    """Whether the designer must be offered anchored cells for it."""


GOAL = {
    "endless": GoalWording(
        tr("Keep going"), tr("Keep going"), about=tr("No goal: play until it ends")
    ),
    "clear-board": GoalWording(
        tr("Clear the board"),
        say.clear_all,
        about=tr("Every cell, or all of one kind"),
        losing=say.none_left,
        says=("color",),
    ),
    "clear-anchored": GoalWording(
        tr("Clear the pinned cells"),
        tr("Clear every pinned cell"),
        trc("the cells that are left", "Pinned"),
        about=tr("The ones that never fall"),
        needs_pins=True,
    ),
    "rows": GoalWording(
        tr("Clear rows or matches"),
        say.make_clears,
        "",
        4,
        about=tr("As many as you choose"),
        says=("at_once",),
    ),
    "score": GoalWording(
        tr("Reach a score"),
        lambda terms: tr("Score {points}", points=number(terms.target)),
        "",
        1000,
        10,
        about=tr("Collect so many points"),
    ),
    "chain": GoalWording(
        tr("Make a chain"),
        lambda terms: tr("Make a chain of {count}", count=terms.target),
        tr("Chain"),
        2,
        about=tr("One clear sets off the next"),
    ),
    "height": GoalWording(
        tr("Build to a height"),
        lambda terms: tr("Build to a height of {count}", count=terms.target),
        tr("Height"),
        10,
        about=tr("Stack up to a line"),
        losing=lambda terms: tr("you build to a height of {count}", count=terms.target),
    ),
    "outlast": GoalWording(
        tr("Outlast an opponent"),
        tr("Outlast your opponent"),
        about=tr("A duel: the last one playing wins"),
    ),
    "fill": GoalWording(
        tr("Fill the well"),
        tr("Fill every place"),
        trc("the places that are left", "Empty"),
        about=tr("A tiling: fit pieces into an outline"),
    ),
    "picture": GoalWording(
        tr("Build a picture"),
        tr("Build the picture"),
        tr("To go"),
        about=tr("Just the places that you draw"),
    ),
    "outlines": GoalWording(
        tr("Follow the outlines"),
        tr("Follow the outlines"),
        about=tr("Each piece of a stage in its place"),
    ),
    "spins": GoalWording(
        tr("Spin pieces"), say.make_spins, tr("Spins"), about=tr("Turn a piece into a tight spot")
    ),
    "combo": GoalWording(
        tr("Make a combo"),
        lambda terms: tr("Make a combo of {count}", count=terms.target),
        tr("Combo"),
        4,
        about=tr("Pieces in a row that each clear"),
    ),
    "all-clears": GoalWording(
        tr("Empty the board often"),
        lambda terms: trn("Make {count} all-clear", "Make {count} all-clears", terms.target),
        tr("All-clears"),
        about=tr("Each time is called an all-clear"),
    ),
    "garbage": GoalWording(
        tr("Dig out garbage"),
        lambda terms: trn(
            "Dig out {count} garbage row", "Dig out {count} garbage rows", terms.target
        ),
        tr("Garbage"),
        10,
        about=tr("Rows with grey cells in them"),
    ),
    "cells": GoalWording(
        tr("Clear cells"),
        say.clear_cells,
        tr("Cells"),
        10,
        about=tr("Any, or those of one kind"),
        losing=say.cells_cleared,
        says=("color",),
    ),
    "colors": GoalWording(
        tr("Clear colours"),
        say.clear_colors,
        tr("Colours"),
        2,
        about=tr("So many different ones"),
        says=("at_once",),
    ),
    "group": GoalWording(
        tr("Clear a large group"),
        lambda terms: tr("Clear a group of {count}", count=terms.target),
        tr("Group"),
        6,
        about=tr("The size of one match"),
    ),
    "level": GoalWording(
        tr("Reach a speed"),
        lambda terms: tr("Reach level {count}", count=terms.target),
        "",
        5,
        about=tr("The speed rises with clears"),
    ),
    "have": GoalWording(
        tr("Collect special cells"),
        say.have_cells,
        tr("On board"),
        about=tr("Have so many on the board at once"),
        losing=say.cells_present,
        says=("color",),
    ),
    "set-off": GoalWording(
        tr("Set off a reaction"),
        say.set_off,
        trc("the times that a reaction happened", "Set off"),
        3,
        about=tr("One reaction, so many times"),
        losing=say.was_set_off,
    ),
}


def _terms(goal: Goal, rules: Rules) -> tuple[Terms, list[str]]:
    """With the details that its sentences leave out."""
    says, color = GOAL[goal.kind].says, color_name(goal.color)
    name = special_name(goal.special, rules) if goal.special else ""
    name = reaction_name(goal.reaction, rules) if goal.reaction else name
    is_at_once = goal.within == IN_PHASE
    details = (
        "" if "color" in says and not name else color,
        trc("a detail of a goal", "exactly") if goal.exact and goal.traits.is_counted else "",
        AT_ONCE if is_at_once and "at_once" not in says else "",
        trc("a detail of a goal", "at any time") if goal.within == IN_GAME else "",
    )
    terms = Terms(goal.target, name, color, is_at_once, goal.rows, clears_of(rules))
    return terms, [*filter(None, details)]


def condition_text(goal: Goal, rules: Rules) -> str:
    sentence, (terms, details) = GOAL[goal.kind].sentence, _terms(goal, rules)
    return with_details(sentence if isinstance(sentence, str) else sentence(terms), *details)


def fail_clause(goal: Goal, rules: Rules) -> str:
    """Such as "any “egg” is cleared"."""
    losing, (terms, details) = GOAL[goal.kind].losing, _terms(goal, rules)
    if losing:
        return with_details(losing(terms), *details)
    return tr("the condition “{goal}” is met", goal=condition_text(goal, rules))


def fails_text(level: Level, retries: bool = False) -> str:
    """All that loses it. Empty if nothing does."""
    if not (clauses := [fail_clause(goal, level.rules) for goal in level.fails]):
        return ""
    if retries:
        return tr("The stage starts again if {events}", events=any_of(clauses))
    # Translators: {events} is one or more whole clauses, such as "“skull” appears".
    return tr("You lose if {events}", events=any_of(clauses))


def stage_fails_text(whole: Level, stage_number: int = 0) -> str:
    """Also for a level without stages."""
    retries = bool(whole.stages) and whole.stages[stage_number].retries
    return fails_text(whole.parts[stage_number], retries)


def _all_goals(level: Level) -> str:
    if len(level.stages) == 1 and not level.repeats:
        return goal_text(level.parts[0], is_stage=True)
    if level.stages and level.repeats:
        return trn(
            "Go round {count} stage for as long as you can",
            "Go round {count} stages for as long as you can",
            len(level.stages),
        )
    if level.stages:
        return trn("Get through {count} stage", "Get through {count} stages", len(level.stages))
    goals = level.goals_in_play
    if goals.is_open_ended and not level.mode_traits.has_grid:
        return tr("Build as high as you can")
    if goals.is_open_ended and ranking(level) == BY_SURVIVAL:
        return tr("Last as long as you can")
    if goals.is_open_ended:
        return tr("Score all you can")
    return joined(" + ", (condition_text(one, level.rules) for one in goals))


def goal_text(level: Level, is_stage: bool = False) -> str:
    pieces = level.piece_limit or 0
    time = clock(level.time_limit * TICKS_PER_SECOND, False) if level.time_limit else ""
    if is_stage and level.goals.is_open_ended and (time or pieces):
        limits = time, trn("{count} piece", "{count} pieces", pieces) if pieces else ""
        # Translators: {limit} is a time such as "1:30", an amount such as "20 pieces", or both.
        return tr("Hold out for {limit}", limit=any_of(filter(None, limits)))
    goal = _all_goals(level)
    if pieces:
        # Translators: {goal} is a whole goal, such as "Clear the board". If nothing can be added
        # to that in your language, put the limit after it in brackets.
        goal = trn("{goal} with {count} piece", "{goal} with {count} pieces", pieces, goal=goal)
    # Translators: {goal} is a whole goal, and {time} a limit such as "2:00".
    return tr("{goal} in {time}", goal=goal, time=time) if time else goal


def stage_number_of(play: Progress) -> int:
    return play.stage_number if isinstance(play, StagedPlay) else 0


def stage_title(play: StagedPlay) -> str:
    whole = play.whole
    if len(whole.stages) == 1 and not whole.repeats:
        return ""
    if whole.repeats:
        return tr("Stage {number}", number=play.passed + 1)
    return tr("Stage {number} of {count}", number=play.passed + 1, count=len(whole.stages))


def kind_label(kind: str, rules: Rules) -> str:
    """A goal that counts clears is named after what clears under these rules."""
    return clears_of(rules).label if GOALS[kind].counts_clears else GOAL[kind].label


def goal_of_kind(goal: GoalDoc, kind: str) -> GoalDoc:
    count = GOAL[kind].first_count if GOALS[kind].is_counted else None
    return goal.changed(kind=kind, count=count, within=None).without_unread()
