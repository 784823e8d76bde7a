"""Goals and stages in words, and the count that each kind of goal starts with."""

from typing import NamedTuple

from game.engine.board.specials import PLAIN
from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_SURVIVAL, ranking
from game.engine.rules.goals import COLORED, GOALS, IN_GAME, IN_PHASE, INERT, Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.goal import GoalDoc
from game.text.colors import color_name
from game.text.numbers import clock, counted, number
from game.text.rules import noun_of


class GoalWording(NamedTuple):
    label: str
    """Of its button in the editor."""
    sentence: str
    """It may hold `{count}`, or `{things}` for so many of `noun`."""
    figure: str = ""
    """The title of its progress beside the well, unless score or clears show that already."""
    first_count: int = 1
    """The count that the editor starts from. Its buttons add `step`."""
    step: int = 1
    noun: str = ""
    """By default it is the noun of the level's clear rule."""
    with_color: str = ""
    """Replaces `sentence` for a goal that names a `{color}`."""
    about: str = ""
    """For the designer who chooses it."""
    losing: str = ""
    """What follows "You lose if". `{be}` is "is" or "are", or their past. By default it is
    "you" and the `sentence`."""
    with_name: str = ""
    """Replaces the others for a goal that names a special or a reaction."""
    counts_present: bool = False
    """Whether it counts the cells that are on the board."""
    needs_pins: bool = False
    """Whether the designer must be offered anchored cells for it."""


GOAL = {
    "endless": GoalWording("Keep going", "Keep going", about="No goal: play until it ends"),
    "clear-board": GoalWording(
        "Clear the board",
        "Clear the board",
        with_color="Leave no {color}",
        about="Every cell, or all of one kind",
        losing="no {one} {be} left",
        with_name="Clear all the {all}",
    ),
    "clear-anchored": GoalWording(
        "Clear the pinned cells",
        "Clear every pinned cell",
        "Pinned",
        with_color="Clear every pinned cell in {color}",
        about="The ones that never fall",
        losing="no pinned {one} {be} left",
        needs_pins=True,
    ),
    "rows": GoalWording(
        "Clear rows or matches", "Clear {things}", "", 4, about="As many as you choose"
    ),
    "score": GoalWording(
        "Reach a score", "Score {count}", "", 1000, 10, about="Collect so many points"
    ),
    "chain": GoalWording(
        "Make a chain",
        "Make a chain of {count}",
        "Chain",
        2,
        about="One clear sets off the next",
    ),
    "height": GoalWording(
        "Build to a height",
        "Build to a height of {count}",
        "Height",
        10,
        about="Stack up to a line",
    ),
    "outlast": GoalWording(
        "Outlast an opponent", "Outlast your opponent", about="A duel: the last one playing wins"
    ),
    "fill": GoalWording(
        "Fill the well",
        "Fill every place",
        "Empty",
        about="A tiling: fit pieces into an outline",
    ),
    "picture": GoalWording(
        "Build a picture", "Build the picture", "To go", about="Just the places that you draw"
    ),
    "outlines": GoalWording(
        "Follow the outlines", "Follow the outlines", about="Each piece of a stage in its place"
    ),
    "spins": GoalWording(
        "Spin pieces", "Make {things}", "Spins", noun="spin", about="Turn a piece into a tight spot"
    ),
    "combo": GoalWording(
        "Make a combo",
        "Make a combo of {count}",
        "Combo",
        4,
        about="Pieces in a row that each clear",
    ),
    "all-clears": GoalWording(
        "Empty the board often",
        "Make {things}",
        "All-clears",
        noun="all-clear",
        about="Each time is called an all-clear",
    ),
    "garbage": GoalWording(
        "Dig out garbage",
        "Dig out {things}",
        "Garbage",
        10,
        noun="garbage row",
        about="Rows with grey cells in them",
    ),
    "cells": GoalWording(
        "Clear cells",
        "Clear {things}",
        "Cells",
        10,
        noun="cell",
        about="Any, or those of one kind",
        losing="{things} {be} cleared",
    ),
    "colors": GoalWording(
        "Clear colours",
        "Clear {things}",
        "Colours",
        2,
        noun="colour",
        about="So many different ones",
    ),
    "group": GoalWording(
        "Clear a large group",
        "Clear a group of {count}",
        "Group",
        6,
        with_color="Clear a group of {count} in {color}",
        about="The size of one match",
    ),
    "level": GoalWording(
        "Reach a speed", "Reach level {count}", "", 5, about="The speed rises with clears"
    ),
    "have": GoalWording(
        "Collect special cells",
        "Have {things} on the board",
        "On board",
        noun="cell",
        about="Have so many on the board at once",
        losing="{things} {be} on the board",
        counts_present=True,
    ),
    "set-off": GoalWording(
        "Set off a reaction",
        "Set off a reaction {times}",
        "Set off",
        3,
        about="One reaction, so many times",
        losing="a reaction {be} set off {times}",
        with_name="Make “{reaction}” happen {times}",
    ),
}


_THINGS = frozenset((
    "bomb", "key", "lock", "gem", "star", "egg", "drill", "skull", "heart", "shield", "eye",
    "crown", "ring", "clock", "coin", "mine", "crate", "conveyor", "seed", "ghost", "rock",
))  # fmt: skip
"""A special's name may be any word. Only these are known to be counted with "a" and an s."""
_STUFF = frozenset(("moss", "ice", "sand", "water", "lava", "frost", "foam", "mud", "snow", "fire"))
_BECOMING = {
    "broken": ("breaks", "broke"), "cracked": ("cracks", "cracked"), "burnt": ("burns", "burnt"),
    "melted": ("melts", "melted"), "frozen": ("freezes", "froze"),
    "hatched": ("hatches", "hatched"),
}  # fmt: skip
_PAST = {"Make": "made", "Build": "built", "Dig": "dug", "Keep": "kept", "Leave": "left"}


def _noun_of(goal: Goal, noun: str) -> str:
    special = "plain" if goal.special == PLAIN else goal.special
    is_thing = special.casefold().rpartition(" ")[2] in _THINGS
    is_thing |= special[:1].isdigit() and _is_about_the_first(goal)
    special = f"“{special}”" if special[:1].isdigit() and not is_thing else special
    words = goal.color and color_name(goal.color), special, "" if is_thing else noun
    return " ".join(filter(None, words))


def plural_of(goal: Goal, noun: str = "cell") -> str:
    """All the cells that it is about, as in "hearts", "moss" or "red cells". `noun` follows a
    name that cannot be counted."""
    name = _noun_of(goal, "")
    if goal.special.casefold().rpartition(" ")[2] in _STUFF:
        return name
    counted_as = _noun_of(goal, noun)
    return f"{counted_as}s" if noun or name == _noun_of(goal, "cell") else name


def _things(goal: Goal, noun: str, is_fail: bool) -> str:
    if goal.target == 1 and not goal.exact and (goal.special or is_fail):
        return f"{'an' if noun.lstrip('“')[:1].casefold() in 'aeiou8' else 'a'} {noun}"
    return "exactly " * goal.exact + counted(goal.target, noun)


def _worded(pattern: str, goal: Goal, rules: Rules, be: tuple[str, str] | None = None) -> str:
    """`be` is the singular and the plural of that verb, in a condition that loses."""
    exactly, cell = "exactly " * goal.exact, _noun_of(goal, "cell")
    noun = _noun_of(goal, GOAL[goal.kind].noun or noun_of(rules))
    is_of_cells = goal.special or goal.color in (INERT, COLORED)
    once = "" if be and not goal.exact else "once"
    text = pattern.format(
        count=exactly + number(goal.target),
        things=_things(goal, noun, bool(be)),
        color=f"{cell}s" if is_of_cells else goal.color and color_name(goal.color),
        one=cell,
        all=plural_of(goal),
        reaction=goal.reaction,
        times=exactly + (once if goal.target == 1 else counted(goal.target, "time")),
        be=be and be["{things}" in pattern and goal.target != 1],
    ).strip()
    if goal.rows is not None:
        cleared = counted(goal.rows, noun_of(rules)) if goal.rows else "nothing"
        text += f" that {'clears' if goal.target == 1 else 'each clear'} {cleared}"
    return text + {IN_PHASE: " at once", IN_GAME: " at any time"}.get(goal.within, "")


def _sentence_of(goal: Goal) -> str:
    wording = GOAL[goal.kind]
    if wording.with_name and (goal.special or goal.reaction):
        return wording.with_name
    return wording.sentence if goal.is_about_all else wording.with_color or wording.sentence


def _is_about_the_first(goal: Goal) -> bool:
    """Whether it is met by the first cell of a special that gets on to the board."""
    is_one = GOAL[goal.kind].counts_present and goal.target == 1 and not goal.exact
    return is_one and goal.special not in ("", PLAIN)


def _coming_of(goal: Goal, rules: Rules, is_past: bool) -> str:
    """Such as "a skull appears", or "the egg breaks" for a "broken egg" where there is an "egg"."""
    state, _, thing = goal.special.partition(" ")
    if state in _BECOMING and not goal.color and any(one.name == thing for one in rules.specials):
        return f"the {thing} {_BECOMING[state][is_past]}"
    return _worded("{things} appeared" if is_past else "{things} appears", goal, rules)


def condition_text(goal: Goal, rules: Rules) -> str:
    if _is_about_the_first(goal) and goal.special[0].isdigit():
        return _worded("Make {things}", goal, rules)
    return _worded(_sentence_of(goal), goal, rules)


def fail_clause(goal: Goal, rules: Rules, is_past: bool = False) -> str:
    """Such as "an egg is cleared"."""
    if _is_about_the_first(goal):
        return _coming_of(goal, rules, is_past)
    verb, _, rest = _sentence_of(goal).partition(" ")
    past = _PAST.get(verb) or f"{verb.lower().removesuffix('e')}ed"
    pattern = GOAL[goal.kind].losing or f"you {past if is_past else verb.lower()} {rest}"
    if goal.reaction:
        pattern = f"“{{reaction}}” {'happened' if is_past else 'happens'} {{times}}"
    return _worded(pattern, goal, rules, ("was", "were") if is_past else ("is", "are"))


def fails_text(level: Level, retries: bool = False) -> str:
    """All that loses it, in one sentence. Empty if nothing does."""
    clauses = [fail_clause(goal, level.rules) for goal in level.fails]
    outcome = "The stage starts again" if retries else "You lose"
    return f"{outcome} if {', or if '.join(clauses)}" if clauses else ""


def stage_fails_text(whole: Level, stage_number: int = 0) -> str:
    """Also for a level without stages."""
    retries = bool(whole.stages) and whole.stages[stage_number].retries
    return fails_text(whole.parts[stage_number], retries)


def failed_text(goal: Goal, rules: Rules) -> str:
    clause = fail_clause(goal, rules, is_past=True)
    return clause[0].upper() + clause[1:]


def _all_goals(level: Level) -> str:
    if len(level.stages) == 1 and not level.repeats:
        return goal_text(level.parts[0], is_stage=True)
    if level.stages:
        stages = counted(len(level.stages), "stage")
        return (
            f"Go round {stages} for as long as you can"
            if level.repeats
            else f"Get through {stages}"
        )
    goals = level.goals_in_play
    if goals.is_open_ended and not level.mode_traits.has_grid:
        return "Build as high as you can"
    if goals.is_open_ended and ranking(level) == BY_SURVIVAL:
        return "Last as long as you can"
    if goals.is_open_ended:
        return "Score all you can"
    first, *others = (condition_text(one, level.rules) for one in goals)
    parts = [first, *(text[0].lower() + text[1:] for text in others)]
    return ", ".join(parts[:-1]) + ", and " * bool(others) + parts[-1]


def goal_text(level: Level, is_stage: bool = False) -> str:
    if is_stage and level.goals.is_open_ended and (level.time_limit or level.piece_limit):
        time = [clock(level.time_limit * TICKS_PER_SECOND, False)] if level.time_limit else []
        pieces = [counted(level.piece_limit, "piece")] if level.piece_limit else []
        return f"Hold out for {' or '.join(time + pieces)}"
    text = _all_goals(level)
    if level.piece_limit:
        text += f" with {counted(level.piece_limit, 'piece')}"
    if level.time_limit:
        text += f" in {clock(level.time_limit * TICKS_PER_SECOND, precise=False)}"
    return text


def stage_number_of(play: Progress) -> int:
    return play.stage_number if isinstance(play, StagedPlay) else 0


def stage_title(play: StagedPlay) -> str:
    whole = play.whole
    if len(whole.stages) == 1 and not whole.repeats:
        return ""
    return f"Stage {play.passed + 1}" + ("" if whole.repeats else f" of {len(whole.stages)}")


def kind_label(kind: str, rules: Rules) -> str:
    """A goal that counts clears is named after what clears under these rules."""
    if not GOALS[kind].counts_clears:
        return GOAL[kind].label
    return "Make clears" if (noun := noun_of(rules)) == "clear" else f"Clear {noun}s"


def goal_of_kind(goal: GoalDoc, kind: str) -> GoalDoc:
    count = GOAL[kind].first_count if GOALS[kind].is_counted else None
    return goal.changed(kind=kind, count=count, within=None).without_unread()
