"""The name of a puzzle, made up from its idea."""

from collections.abc import Container, Iterable
from itertools import count
from typing import TYPE_CHECKING

from game.formats.model.level import LevelDoc
from game.language import altered, capitalized, joined, shown, tr, trn
from game.search.ideas import Idea, Motif
from game.search.triggers import Trigger, Way

if TYPE_CHECKING:  # A game starts without the generator.
    from game.puzzles.candidates import Puzzle

_LONGEST_NAME = 24


def _cut(name: str) -> str:
    return name[:_LONGEST_NAME]


def _of_a_motif(motif: Motif, shape: str, times: int) -> Iterable[str]:
    """Without a `shape`, those that would name it are left out."""
    # Translators: The lines that follow are names of puzzles. {shape} is a shape's name, such as T.
    titles = {
        Motif.SPIN: (
            shape and tr("Spin the {shape}", shape=shape),
            tr("A spin"),
            shape and tr("The {shape} turns in", shape=shape),
            tr("Turn it in"),
            tr("A twist at the end"),
            tr("Turn to fit"),
            tr("The late turn"),
        ),
        Motif.HOLD: (
            shape and tr("Hold the {shape}", shape=shape),
            tr("Hold it back"),
            shape and tr("The {shape} can wait", shape=shape),
            tr("Out of order"),
            tr("Keep it for later"),
            tr("After you"),
            tr("Wait your turn"),
        ),
        Motif.TUCK: (
            shape and tr("Tuck the {shape}", shape=shape),
            tr("A tuck"),
            shape and tr("The {shape} slides under", shape=shape),
            tr("Under the ledge"),
            tr("In from the side"),
            tr("Slide it home"),
            tr("Below the eaves"),
        ),
        Motif.CHAIN: (
            tr("Chain of {number}", number=times),
            shape and tr("The {shape} starts a chain", shape=shape),
            tr("One clear brings the next"),
        ),
        Motif.SACRIFICE: (tr("Pass up the clear"), tr("Not yet"), tr("A clear to refuse")),
        Motif.ROOF: (
            tr("Cover the hole"),
            shape and tr("The {shape} as a roof", shape=shape),
            tr("A hole on purpose"),
        ),
        Motif.ALL_AT_ONCE: (
            tr("{number} at once", number=times),
            shape and tr("Save it for the {shape}", shape=shape),
            tr("All in one go"),
        ),
        Motif.COMBO: (
            tr("Clear after clear"),
            tr("Every piece clears"),
            tr("{number} in a row", number=times),
        ),
        Motif.CORE: (
            shape and tr("The {shape} in the middle", shape=shape),
            tr("The centrepiece"),
            tr("Surrounded"),
        ),
        Motif.EMBRACE: (tr("Hook and eye"), tr("Two that interlock"), tr("A close pair")),
        Motif.FLIP: (
            shape and tr("Flip the {shape}", shape=shape),
            tr("Mirror image"),
            tr("The other way round"),
        ),
        Motif.MATCH: (tr("Like with like"), tr("Make it match"), tr("Side by side")),
        Motif.FIT: (tr("A snug fit"), tr("Mind the gaps"), tr("Made to measure")),
    }
    return filter(None, titles[motif])


def _of_a_reaction(trigger: Trigger, amount: int) -> Iterable[str]:
    name = altered(trigger.name, _cut)
    specials = joined(" ×", (name, str(amount))) if amount > 1 else name
    match trigger.way:
        case Way.BLAST:
            # Translators: {specials} is the name of a special, and maybe a times sign and a number.
            set_off = tr("Set off {specials}", specials=specials)
            return specials, set_off, tr("Time the {name}", name=name)
        case Way.CLEAR:
            return tr("Reach the {name}", name=name), specials, tr("Get to the {name}", name=name)
        case Way.MERGE:
            often = {1: tr("Merge once"), 2: tr("Merge twice")}.get(amount)
            return (
                trn(
                    "{count} merge",
                    "{count} merges",
                    amount,
                ),
                often
                or trn(
                    "Merge {count} time",
                    "Merge {count} times",
                    amount,
                ),
                tr("Make them meet"),
            )
        case Way.CALLOUT:
            often = {1: tr("{name} once", name=name), 2: tr("{name} twice", name=name)}.get(amount)
            more = trn("{name} {count} time", "{name} {count} times", amount, name=name)
            return name, often or more, tr("Set it off")
    return (
        tr("The {name} at work", name=name),
        tr("Use the {name}", name=name),
        tr("Leave it to the {name}", name=name),
    )


def title(idea: Idea, taken: Container[str] = ()) -> str:
    """One that is not `taken`, as it is shown."""
    if idea.trigger:
        made = _of_a_reaction(idea.trigger, sum(one.amount for one in idea.occasions))
    else:
        # A player cannot tell which shape is "Shape 3".
        is_named = idea.shapes and not any(name[-1:].isdigit() for name in idea.shapes)
        shape = altered(idea.shapes[0], _cut) if is_named else ""
        made = _of_a_motif(idea.motif, shape, idea.times)
    titles = [*map(capitalized, made)]
    numbered = (joined(" ", (one, f"({number})")) for number in count(2) for one in titles)
    return next(one for group in (titles, numbered) for one in group if shown(one) not in taken)


def named(puzzles: Iterable["Puzzle"]) -> list[LevelDoc]:
    """Each after its idea, and no two alike."""
    levels: dict[str, LevelDoc] = {}
    for puzzle in puzzles:
        name = shown(title(puzzle.idea, levels))
        levels[name] = puzzle.doc.changed(name=name)
    return list(levels.values())
