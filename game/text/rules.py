"""Gravities, clear rules and the other rules in words."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import MARK, Reaction
from game.engine.rules.rules import Rules
from game.formats.model.rules import RulesDoc
from game.language import (
    capitalized,
    joined,
    listed,
    sentences,
    tr,
    trc,
    trn,
)


class Wording(NamedTuple):
    label: str
    sentence: str
    in_brief: str = ""
    """Of a gravity, for a line that sums a level up."""


class Clears(NamedTuple):
    """The words for what a clear rule clears."""

    title: str
    """Over their number."""
    label: str
    """Of the goal that counts them."""
    counted: Callable[[int], str]
    goal: Callable[[int], str]
    goal_at_once: Callable[[int], str]


ROWS = Clears(
    trc("the number cleared", "Rows"),
    tr("Clear rows"),
    lambda n: trn("{count} row", "{count} rows", n),
    lambda n: trn("Clear {count} row", "Clear {count} rows", n),
    lambda n: trn("Clear {count} row at once", "Clear {count} rows at once", n),
)
LINES = Clears(
    trc("the number cleared", "Lines"),
    tr("Clear lines"),
    lambda n: trn("{count} line", "{count} lines", n),
    lambda n: trn("Clear {count} line", "Clear {count} lines", n),
    lambda n: trn("Clear {count} line at once", "Clear {count} lines at once", n),
)
GROUPS = Clears(
    trc("the number cleared", "Groups"),
    tr("Clear groups"),
    lambda n: trn("{count} group", "{count} groups", n),
    lambda n: trn("Clear {count} group", "Clear {count} groups", n),
    lambda n: trn("Clear {count} group at once", "Clear {count} groups at once", n),
)
RUNS = Clears(
    trc("the number cleared", "Runs"),
    tr("Clear runs"),
    lambda n: trn("{count} run", "{count} runs", n),
    lambda n: trn("Clear {count} run", "Clear {count} runs", n),
    lambda n: trn("Clear {count} run at once", "Clear {count} runs at once", n),
)
BRIDGES = Clears(
    trc("the number cleared", "Bridges"),
    tr("Clear bridges"),
    lambda n: trn("{count} bridge", "{count} bridges", n),
    lambda n: trn("Clear {count} bridge", "Clear {count} bridges", n),
    lambda n: trn("Clear {count} bridge at once", "Clear {count} bridges at once", n),
)
CLEARS = Clears(
    trc("the number cleared", "Clears"),
    tr("Make clears"),
    lambda n: trn("{count} clear", "{count} clears", n),
    lambda n: trn("Make {count} clear", "Make {count} clears", n),
    lambda n: trn("Make {count} clear at once", "Make {count} clears at once", n),
)


class ClearWording(NamedTuple):
    label: str
    sentence: str
    clears: Clears = CLEARS


GRAVITY = {
    "none": Wording(
        trc("what falls or clears", "Nothing"), tr("Nothing falls: the well is seen from overhead.")
    ),
    "row": Wording(
        tr("Whole rows"),
        tr("Empty rows close; everything else keeps its place, holes and all."),
        tr("whole rows fall"),
    ),
    "row-column": Wording(
        tr("Rows and columns"),
        tr("Empty rows close downward, then empty columns to the left."),
        tr("rows and columns close"),
    ),
    "block": Wording(
        tr("Each cell"), tr("Every cell falls by itself, as far as it can."), tr("each cell falls")
    ),
    "slab": Wording(
        tr("Flat layers"),
        tr("Pieces break into flat strips, and each strip falls as one."),
        tr("flat layers fall"),
    ),
    "piece": Wording(
        tr("Whole pieces"),
        tr("Each piece falls whole until a clear cuts it into parts."),
        tr("pieces fall whole"),
    ),
    "sticky": Wording(
        tr("Same colour"),
        tr("Touching cells of one colour stick together and fall as one."),
        tr("colours stick"),
    ),
    "mass": Wording(
        tr("All that touches"),
        tr("Everything that touches sticks together, whatever its colour."),
        tr("everything sticks"),
    ),
}

CLEAR = {
    "rows": ClearWording(tr("Full rows"), tr("A full row clears."), ROWS),
    "lines": ClearWording(tr("Rows and columns"), tr("A full row or a full column clears."), LINES),
    "none": ClearWording(
        trc("what falls or clears", "Nothing"), tr("Nothing clears by itself, as in a tiling.")
    ),
    "groups": ClearWording(
        tr("Colour groups"), tr("Enough touching cells of one colour clear."), GROUPS
    ),
    "runs": ClearWording(
        tr("Colour lines"), tr("A long enough straight line of one colour clears."), RUNS
    ),
    "bridges": ClearWording(
        tr("Side to side"),
        tr("Touching cells of one colour clear when they reach both sides."),
        BRIDGES,
    ),
}
MODE = {"solo": tr("Solo"), "versus": tr("Versus"), "tower": tr("Tower")}
FALL = {"after-lock": tr("After each piece"), "after-clear": tr("After a clear")}
OVERFLOW = {"keep": tr("Cells stay"), "vanish": tr("Cells vanish")}
SCORING = {
    "chain": trc("a table of scores", "Chain"),
    "modern-2": tr("Modern"),
    "modern": tr("Modern, no minis"),
    "retro": tr("Retro"),
    "pairs-2": trc("a table of scores", "Pairs"),
    "pairs": tr("Pairs, no all-clear"),
}
ATTACK = {
    "chain": trc("a table of scores", "Chain"),
    "modern-2": tr("Modern"),
    "modern": tr("Modern, no minis"),
    "pairs-2": trc("a table of scores", "Pairs"),
    "pairs": tr("Pairs, plain"),
}
ENTRY = {"drop": trc("how pieces enter", "Dropped"), "place": trc("how pieces enter", "Placed")}
DEAL = {"bag": tr("Evenly"), "random": tr("By pure chance"), "memory": tr("Few repeats")}
LOCK_RESET = {"move": tr("On any move"), "fall": tr("On falling"), "none": tr("Never")}
DROP_KEY = {"lock": tr("Drops and locks"), "land": tr("Only drops"), "none": tr("Does nothing")}
SPIN = {
    "immobile": Wording(
        tr("Wedged"), tr("A turn is a spin if the piece then cannot move up, left or right.")
    ),
    "corners": Wording(
        tr("By corners"),
        tr(
            "Only a T spins, when three corners around its middle are solid. With one of its front "
            "corners open, it is usually a lesser spin, called a mini."
        ),
    ),
    "both": Wording(
        tr("Either way"), tr("A T spins by its corners, and any piece by being wedged.")
    ),
}


def gravity_name(kind: str) -> str:
    if not GRAVITIES[kind].movements:
        return tr("no gravity")
    return GRAVITY[kind].in_brief or tr("{name} gravity", name=short_gravity_name(kind))


def short_gravity_name(kind: str) -> str:
    """As files and practised players call it."""
    return kind.replace("-", " and ")  # not shown


def _clears_by_itself(reaction: Reaction) -> bool:
    is_set_off = any(test.clearing for test in reaction.tests)
    return not is_set_off and any(change.kind == MARK for change in reaction.changes)


def clears_of(rules: Rules) -> Clears:
    """A clear that a reaction starts need not be a row or a group."""
    return CLEARS if any(map(_clears_by_itself, rules.reactions)) else CLEAR[rules.clear].clears


def clears_in(level: Level) -> Clears:
    first, *others = (clears_of(part.rules) for part in level.parts)
    return first if all(one is first for one in others) else CLEARS


def clear_rule(rules: Rules) -> str:
    if rules.clear_traits.never and rules.reactions:
        return tr("Cells clear only by this level's reactions.")
    least = tr("It takes {count} or more.", count=rules.match)
    return sentences(
        CLEAR[rules.clear].sentence, least if rules.clear_traits.takes_only_matches else ""
    )


def falling_text(rules: Rules) -> str:
    """How things clear and fall. In a tiling nothing does."""
    if rules.hovers and rules.never_clears:
        return ""
    return sentences(clear_rule(rules), GRAVITY[rules.gravity].sentence)


def set_up_text(level: Level) -> str:
    grid = level.board.grid
    kind = (
        gravity_name(level.parts[0].rules.gravity)
        if level.mode_traits.has_grid
        else MODE[level.mode]
    )
    size = tr("{width} by {height}", width=grid.width, height=grid.height)
    return joined(" · ", (capitalized(kind), size))


def side_effects(asked: RulesDoc, got: RulesDoc) -> str:
    """Names the rules that changed along with the chosen one. Empty if there are none."""
    parts = []
    if got.entry != asked.entry:
        is_dropped = got.entry == "drop"
        parts.append(tr("pieces are now dropped") if is_dropped else tr("pieces are now placed"))
    if got.clear != asked.clear:
        parts.append(tr("the clear rule is now “{name}”", name=CLEAR[got.clear].label))
    if got.fall != asked.fall:
        parts.append(
            tr("things now fall after each piece")
            if got.fall == "after-lock"
            else tr("things now fall after a clear")
        )
    changed = {name for name in RulesDoc.model_fields if getattr(got, name) != getattr(asked, name)}
    changed -= {"entry", "clear", "fall", "max_level", "memory", "tries"}
    if changed == {"entry_at"}:
        parts.append(tr("the place where pieces enter is no longer marked"))
    elif changed and changed <= got.given_fields() & {"scoring", "attack"}:
        parts.append(tr("the Modern table now has a row for minis"))
    elif changed:
        parts.append(tr("the mode's special rules are now off"))
    return tr("To suit that: {clauses}.", clauses=listed(parts)) if parts else ""
