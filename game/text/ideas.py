"""A puzzle's idea, as its name and as its first hint."""

from collections.abc import Container, Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from game.formats.model.level import LevelDoc
from game.search.ideas import Idea, Motif, Occasion
from game.search.triggers import Trigger, Way
from game.text.numbers import counted, ordinal
from game.text.reactions import specials_counted

if TYPE_CHECKING:  # A game starts without the generator.
    from game.puzzles.candidates import Puzzle

_TITLES = {
    Motif.SPIN: (
        "Spin {shape}",
        "A spin",
        "{Shape} turns in",
        "Turn it in",
        "A twist at the end",
        "Turn to fit",
        "The late turn",
    ),
    Motif.HOLD: (
        "Hold {shape}",
        "Hold it back",
        "{Shape} can wait",
        "Out of order",
        "Keep it for later",
        "After you",
        "Wait your turn",
    ),
    Motif.TUCK: (
        "Tuck {shape}",
        "A tuck",
        "{Shape} slides under",
        "Under the ledge",
        "In from the side",
        "Slide it home",
        "Below the eaves",
    ),
    Motif.CHAIN: ("Chain of {count}", "{Shape} starts a chain", "One clear brings the next"),
    Motif.SACRIFICE: ("Pass up the clear", "Not yet", "A clear to refuse"),
    Motif.ROOF: ("Cover the hole", "{Shape} as a roof", "A hole on purpose"),
    Motif.ALL_AT_ONCE: ("{Count} at once", "Save it for {shape}", "All in one go"),
    Motif.COMBO: ("Clear after clear", "Every piece clears", "{Count} in a row"),
    Motif.CORE: ("{Shape} in the middle", "The centrepiece", "Surrounded"),
    Motif.EMBRACE: ("Hook and eye", "Two that interlock", "A close pair"),
    Motif.FLIP: ("Flip {shape}", "Mirror image", "The other way round"),
    Motif.MATCH: ("Like with like", "Make it match", "Side by side"),
    Motif.FIT: ("A snug fit", "Mind the gaps", "Made to measure"),
}
_HINTS = {
    Motif.SPIN: "A spin: {shape} cannot drop into its place. Lower it close by, and turn it there.",
    Motif.HOLD: "The order matters: put {shape} in hold, and play it later.",
    Motif.TUCK: "A tuck: lower {shape} beside an overhang, and slide it underneath.",
    Motif.CHAIN: "A chain of {count}: {shape} makes a clear, and each clear brings on the next.",
    Motif.SACRIFICE: "A sacrifice: pass up an easy clear, and put {shape} elsewhere.",
    Motif.ROOF: "Cover a hole on purpose, with {shape}.",
    Motif.ALL_AT_ONCE: "All at once: nothing clears until {shape}, which clears {count} together.",
    Motif.COMBO: "Clear after clear: every piece clears something.",
    Motif.CORE: "{Shape} lies in the middle, and touches no edge.",
    Motif.EMBRACE: "{Both} lock into each other.",
    Motif.FLIP: "{Shape} goes in flipped, as its mirror image.",
    Motif.MATCH: "Like with like: lay each piece beside the cells that match it.",
    Motif.FIT: "There is no trick: each piece has a place where it fits.",
}
_AT_WORK = ("The {name} at work", "Use the {name}", "Leave it to the {name}")
_REACTION_TITLES = {
    Way.BLAST: ("{Specials}", "Set off {specials}", "Time the {name}"),
    Way.CLEAR: ("Reach the {name}", "{Specials}", "Get to the {name}"),
    Way.MERGE: ("{Merges}", "Merge {times}", "Make them meet"),
    Way.WORK: _AT_WORK,
    Way.SEQUEL: _AT_WORK,
    Way.CALLOUT: ("{Name}", "{Name} {times}", "Set it off"),
}
_REACTION_HINTS = {
    Way.BLAST: "{Shape} has to set off {specials}.",
    Way.CLEAR: "{Shape} has to make a clear that reaches {specials}.",
    Way.MERGE: "{Shape} has to bring about {merges}.",
    Way.WORK: "{Shape} has to put the {name} to work.",
    Way.SEQUEL: "{Shape} has to put the {name} to work.",
    Way.CALLOUT: "{Shape} has to set off “{name}”.",
}
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LONGEST_IN_A_TITLE, _MOST_LISTED = 24, 3


def _spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _called(shape: str) -> str:
    """As in "the T" and "Shape 3"."""
    is_a_name = shape[-1:].isdigit() or shape.lower().startswith("the ")
    return shape if is_a_name else f"the {shape}"


def _filled(template: str, **words: str) -> str:
    capitals = {key.capitalize(): word[:1].upper() + word[1:] for key, word in words.items()}
    return template.format(**words, **capitals)


def _of_a_reaction(trigger: Trigger | None, amount: int) -> dict[str, str]:
    if not trigger:
        return {}
    return {
        "name": trigger.name,
        "specials": f"{_spelt(amount)} {specials_counted(trigger.name, amount)}",
        "merges": f"{_spelt(amount)} merge{'s' * (amount > 1)}",
        "times": {1: "once", 2: "twice"}.get(amount, f"{_spelt(amount)} times"),
    }


def title(idea: Idea, taken: Container[str] = ()) -> str:
    """One that is not `taken`."""
    shape = _called(idea.shapes[0][:_LONGEST_IN_A_TITLE]) if idea.shapes else ""
    trigger = idea.trigger and idea.trigger._replace(name=idea.trigger.name[:_LONGEST_IN_A_TITLE])
    words = _of_a_reaction(trigger, sum(one.amount for one in idea.occasions))
    templates = _REACTION_TITLES[trigger.way] if trigger else _TITLES[idea.motif]
    # A player cannot tell which shape is "Shape 3".
    is_nameless = any(name[-1:].isdigit() for name in idea.shapes)
    fitting = (one for one in templates if not (is_nameless and "{shape}" in one.lower()))
    titles = [_filled(one, shape=shape, count=_spelt(idea.times), **words) for one in fitting]
    numbered = (f"{one} ({number})" for number in count(2) for one in titles)
    return next(one for group in (titles, numbered) for one in group if one not in taken)


def _of_the_later(idea: Idea, later: Sequence[Occasion]) -> str:
    if not later:
        return ""
    numbers = sorted(one.number for one in later)
    if idea.motif is Motif.EMBRACE or not all(numbers) or len(later) > _MOST_LISTED:
        noun = "pair" if idea.motif is Motif.EMBRACE else "piece"
        which = f"{_spelt(len(later))} more {noun}{'s' * (len(later) > 1)}"
    else:
        *others, last = map(ordinal, numbers)
        which = f"the {', '.join(others)} and {last}" if others else f"the {last}"
    if idea.trigger and idea.trigger.way in (Way.BLAST, Way.CLEAR, Way.MERGE):
        amount = sum(one.amount for one in later)
        return f" {_spelt(amount).capitalize()} more follow{'s' * (amount == 1)}, with {which}."
    return f" The same goes for {which}."


def hint(idea: Idea, is_pictured: bool = False) -> str:
    """It also tells a player who has won what the puzzle was about. It `is_pictured` where its
    pieces are drawn beside it."""
    first, *later = idea.occasions or (Occasion((), 0, ()),)
    shape, other, *_ = *map(_called, idea.shapes), "", ""
    both = "these two" if is_pictured else f"{shape} and {other}"
    if first.number:
        place = f"the {ordinal(first.number)} piece"
        shape = place if is_pictured or not shape else f"{shape} ({place})"
    else:
        shape = "this piece" if is_pictured else shape or "one piece"
    template = _REACTION_HINTS[idea.trigger.way] if idea.trigger else _HINTS[idea.motif]
    words = _of_a_reaction(idea.trigger, first.amount)
    said = _filled(template, shape=shape, both=both, count=_spelt(idea.times), **words)
    return said + _of_the_later(idea, later)


def when_needed(moves_before: int) -> str:
    if not moves_before:
        return "That is your next move."
    return f"Place {counted(moves_before, 'other piece')} first."


def named(puzzles: Iterable["Puzzle"]) -> list[LevelDoc]:
    """Each after its idea, and no two alike."""
    levels: dict[str, LevelDoc] = {}
    for puzzle in puzzles:
        name = title(puzzle.idea, levels)
        levels[name] = puzzle.doc.changed(name=name)
    return list(levels.values())
