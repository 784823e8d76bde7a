"""Gravities, clear rules and the other rules in words."""

from typing import NamedTuple

from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import MARK, Reaction
from game.engine.rules.rules import Rules
from game.formats.model.rules import RulesDoc
from game.formats.problems import in_a_list


class Wording(NamedTuple):
    label: str
    sentence: str
    in_brief: str = ""
    """Of a gravity, for a line that sums a level up."""


class ClearWording(NamedTuple):
    label: str
    sentence: str
    noun: str = "clear"
    """What it clears, as in "Clear 40 rows"."""


GRAVITY = {
    "none": Wording("Nothing", "Nothing falls: the well is seen from overhead."),
    "row": Wording(
        "Whole rows",
        "Empty rows close; everything else keeps its place, holes and all.",
        "whole rows fall",
    ),
    "row-column": Wording(
        "Rows and columns",
        "Empty rows close downward, then empty columns to the left.",
        "rows and columns close",
    ),
    "block": Wording(
        "Each cell", "Every cell falls by itself, as far as it can.", "each cell falls"
    ),
    "slab": Wording(
        "Flat layers",
        "Pieces break into flat strips, and each strip falls as one.",
        "flat layers fall",
    ),
    "piece": Wording(
        "Whole pieces",
        "Each piece falls whole until a clear cuts it into parts.",
        "pieces fall whole",
    ),
    "sticky": Wording(
        "Same colour",
        "Touching cells of one colour stick together and fall as one.",
        "colours stick",
    ),
    "mass": Wording(
        "All that touches",
        "Everything that touches sticks together, whatever its colour.",
        "everything sticks",
    ),
}

CLEAR = {
    "rows": ClearWording("Full rows", "A full row clears", "row"),
    "lines": ClearWording("Rows and columns", "A full row or a full column clears", "line"),
    "none": ClearWording("Nothing", "Nothing clears by itself, as in a tiling"),
    "groups": ClearWording("Colour groups", "Enough touching cells of one colour clear", "group"),
    "runs": ClearWording("Colour lines", "A long enough straight line of one colour clears", "run"),
    "bridges": ClearWording(
        "Side to side", "Touching cells of one colour clear when they reach both sides", "bridge"
    ),
}
MODE = {"solo": "Solo", "versus": "Versus", "tower": "Tower"}
FALL = {"after-lock": "After each piece", "after-clear": "After a clear"}
OVERFLOW = {"keep": "Cells stay", "vanish": "Cells vanish"}
SCORING = {
    "chain": "Chain",
    "modern-2": "Modern",
    "modern": "Modern, no minis",
    "retro": "Retro",
    "pairs-2": "Pairs",
    "pairs": "Pairs, no all-clear",
}
ATTACK = {
    "chain": "Chain",
    "modern-2": "Modern",
    "modern": "Modern, no minis",
    "pairs-2": "Pairs",
    "pairs": "Pairs, plain",
}
ENTRY = {"drop": "Dropped", "place": "Placed"}
DEAL = {"bag": "Evenly", "random": "By pure chance", "memory": "Few repeats"}
LOCK_RESET = {"move": "On any move", "fall": "On falling", "none": "Never"}
DROP_KEY = {"lock": "Drops and locks", "land": "Only drops", "none": "Does nothing"}
SPIN = {
    "immobile": Wording(
        "Wedged", "A turn is a spin if the piece then cannot move up, left or right."
    ),
    "corners": Wording(
        "By corners",
        "Only a T spins, when three corners around its middle are solid. With one of its front "
        "corners open, it is usually a lesser spin, called a mini.",
    ),
    "both": Wording("Either way", "A T spins by its corners, and any piece by being wedged."),
}


def gravity_name(kind: str) -> str:
    if not GRAVITIES[kind].movements:
        return "no gravity"
    return GRAVITY[kind].in_brief or f"{short_gravity_name(kind)} gravity"


def short_gravity_name(kind: str) -> str:
    """As files and practised players call it."""
    return kind.replace("-", " and ")


def _clears_by_itself(reaction: Reaction) -> bool:
    is_set_off = any(test.clearing for test in reaction.tests)
    return not is_set_off and any(change.kind == MARK for change in reaction.changes)


def noun_of(rules: Rules) -> str:
    """What one clear is called. One that a reaction starts need not be a row or a group."""
    return "clear" if any(map(_clears_by_itself, rules.reactions)) else CLEAR[rules.clear].noun


def clear_noun(level: Level) -> str:
    nouns = {noun_of(part.rules) for part in level.parts}
    return nouns.pop() if len(nouns) == 1 else "clear"


def clear_rule(rules: Rules) -> str:
    if rules.clear_traits.never and rules.reactions:
        return "Cells clear only by this level's reactions."
    least = f": {rules.match} or more" if rules.clear_traits.takes_only_matches else ""
    return f"{CLEAR[rules.clear].sentence}{least}."


def falling_text(rules: Rules) -> str:
    """How things clear and fall. In a tiling nothing does."""
    if rules.hovers and rules.never_clears:
        return ""
    return f"{clear_rule(rules)} {GRAVITY[rules.gravity].sentence}"


def set_up_text(level: Level) -> str:
    grid = level.board.grid
    kind = (
        gravity_name(level.parts[0].rules.gravity)
        if level.mode_traits.has_grid
        else MODE[level.mode]
    )
    return f"{kind.capitalize()} · {grid.width} by {grid.height}"


def side_effects(asked: RulesDoc, got: RulesDoc) -> str:
    """Names the rules that changed along with the chosen one. Empty if there are none."""
    parts = []
    if got.entry != asked.entry:
        parts.append(f"pieces are now {ENTRY[got.entry].lower()}")
    if got.clear != asked.clear:
        parts.append(f"the clear rule is now “{CLEAR[got.clear].label}”")
    if got.fall != asked.fall:
        parts.append(f"things now fall {FALL[got.fall].lower()}")
    changed = {name for name in RulesDoc.model_fields if getattr(got, name) != getattr(asked, name)}
    changed -= {"entry", "clear", "fall", "max_level", "memory", "tries"}
    if changed == {"entry_at"}:
        parts.append("the place where pieces enter is no longer marked")
    elif changed and changed <= got.given_fields() & {"scoring", "attack"}:
        parts.append("the Modern table now has a row for minis")
    elif changed:
        parts.append("the mode's special rules are now off")
    return f"To suit that, {in_a_list(parts, 'and')}." if parts else ""
