"""A puzzle's idea, as its name and as its first hint."""

from collections.abc import Container, Iterable
from itertools import count
from typing import TYPE_CHECKING

from game.formats.model.level import LevelDoc
from game.search.ideas import Idea, Motif

if TYPE_CHECKING:  # A game starts without the generator.
    from game.puzzles.candidates import Puzzle

_TITLES = {
    Motif.SPIN: ("Spin {shape}", "A spin", "{Shape} turns in", "Turn it in"),
    Motif.HOLD: ("Hold {shape}", "Hold it back", "{Shape} can wait", "Out of order"),
    Motif.TUCK: ("Tuck {shape}", "A tuck", "{Shape} slides under", "Under the ledge"),
    Motif.TWICE: ("{Reaction} {times}", "{Reaction}, and again", "Another {reaction}"),
    Motif.CHAIN: ("Chain of {count}", "{Shape} starts a chain", "One clear brings the next"),
    Motif.SACRIFICE: ("Pass up the clear", "Not yet", "A clear to refuse"),
    Motif.ROOF: ("Cover the hole", "{Shape} as a roof", "A hole on purpose"),
    Motif.REACTION: ("One {reaction}", "The right {reaction}", "Time the {reaction}"),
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
    Motif.TWICE: "{Reaction} has to go off {times}.",
    Motif.CHAIN: "A chain of {count}: {shape} makes a clear, and each clear brings on the next.",
    Motif.SACRIFICE: "A sacrifice: pass up an easy clear, and put {shape} elsewhere.",
    Motif.ROOF: "Cover a hole on purpose, with {shape}.",
    Motif.REACTION: "{Reaction} has to go off once, in the right place.",
    Motif.ALL_AT_ONCE: "All at once: only {shape} clears, and it makes {count} clears.",
    Motif.COMBO: "Clear after clear: every piece clears something.",
    Motif.CORE: "{Shape} lies in the middle, and touches no edge.",
    Motif.EMBRACE: "{Both} lock into each other.",
    Motif.FLIP: "{Shape} goes in flipped, as its mirror image.",
    Motif.MATCH: "Like with like: lay each piece beside the cells that match it.",
    Motif.FIT: "There is no trick: each piece has a place where it fits.",
}
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LONGEST_IN_A_TITLE = 24


def _called(shape: str) -> str:
    """As in "the T" and "Shape 3"."""
    is_a_name = shape[-1:].isdigit() or shape.lower().startswith("the ")
    return shape if is_a_name else f"the {shape}"


def _filled(template: str, idea: Idea, is_pictured: bool = False) -> str:
    shape, other, *_ = *map(_called, idea.shapes), "", ""
    shape, both = ("this piece", "these two") if is_pictured else (shape, f"{shape} and {other}")
    number = _NUMBERS[idea.times] if idea.times < len(_NUMBERS) else str(idea.times)
    words = {"shape": shape, "both": both, "count": number, "reaction": idea.reaction}
    capitals = {key.capitalize(): word[:1].upper() + word[1:] for key, word in words.items()}
    times = "twice" if idea.times == 2 else f"{number} times"
    words["reaction"] = idea.reaction.lower()
    return template.format(**words, **capitals, times=times)


def title(idea: Idea, taken: Container[str] = ()) -> str:
    """One that is not `taken`."""
    short = idea._replace(
        shapes=tuple(name[:_LONGEST_IN_A_TITLE] for name in idea.shapes),
        reaction=idea.reaction[:_LONGEST_IN_A_TITLE].rstrip("!"),
    )
    # A player cannot tell which shape is "Shape 3".
    is_nameless = any(name[-1:].isdigit() for name in idea.shapes)
    fitting = (one for one in _TITLES[idea.motif] if not (is_nameless and "{shape}" in one.lower()))
    titles = [_filled(template, short) for template in fitting]
    numbered = (f"{one} ({number})" for number in count(2) for one in titles)
    return next(one for group in (titles, numbered) for one in group if one not in taken)


def hint(idea: Idea, is_pictured: bool = False) -> str:
    """It also tells a player who has won what the puzzle was about. It `is_pictured` where its
    pieces are drawn beside it."""
    spoken = idea._replace(reaction=f"“{idea.reaction.rstrip('!')}”")
    return _filled(_HINTS[idea.motif], spoken, is_pictured)


def named(puzzles: Iterable["Puzzle"]) -> list[LevelDoc]:
    """Each after its idea, and no two alike."""
    levels: dict[str, LevelDoc] = {}
    for puzzle in puzzles:
        name = title(puzzle.idea, levels)
        levels[name] = puzzle.doc.changed(name=name)
    return list(levels.values())
