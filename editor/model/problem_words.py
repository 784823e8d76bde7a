"""A problem as a sentence for the designer, who never sees the keys of the file."""

import re
from itertools import pairwise

from game.formats.problems import Problem
from game.language import as_a_sentence, listed, tr, trc, with_label

_PARTS = {
    "board": trc("where a problem is", "board"),
    "shapes": trc("where a problem is", "shapes"),
    "rules": trc("where a problem is", "rules"),
    "well": trc("where a problem is", "well"),
    "goal": trc("where a problem is", "goal"),
    "fail": trc("where a problem is", "way to lose"),
    "queue": trc("where a problem is", "list of pieces"),
    "solution": trc("where a problem is", "stored solution"),
    "garbage": trc("where a problem is", "garbage"),
    "outlines": trc("where a problem is", "outlines"),
}
_NUMBER = re.compile("[0-9]+")


def in_editor_words(text: str) -> str:
    """The prover speaks of the fields of a file, which have other names on screen."""
    numbers = _NUMBER.findall(text)
    match _NUMBER.sub("#", text):
        case "the prover needs a fixed queue; playtest an endless level instead":
            return tr("the prover needs a list of pieces; playtest an endless level instead")
        case "the prover needs a fixed queue in every stage; playtest an endless level instead":
            return tr(
                "the prover needs a list of pieces in every stage; playtest an endless level "
                "instead"
            )
        case "its garbage is random; fix the seed":
            return tr(
                "its garbage is random; choose “The same pieces in every game” on the Rules tab"
            )
        case "its specials are sprinkled at random; put them in the queue, or fix the seed":
            return tr(
                "its specials are sprinkled at random; put them in the list of pieces, or "
                "choose “The same pieces in every game” on the Rules tab"
            )
        case "its colours are random; fix them, or fix the seed":
            return tr(
                "its colours are random; fix them, or choose “The same pieces in every game” on"
                " the Rules tab"
            )
        case "stage # has no fixed queue; give it one, or playtest it":
            return tr(
                "stage {number} has no list of pieces; give it one, or playtest it",
                number=numbers[0],
            )
        case "stage # goes on from the earlier play, and stage # has no fixed queue":
            return tr(
                "stage {number} goes on from the earlier play, and stage {earlier} has no list "
                "of pieces",
                number=numbers[0],
                earlier=numbers[1],
            )
        case (
            "stage # goes on from the earlier play, and stage # has no fixed queue; give "
            "stage # a board of its own"
        ):
            return tr(
                "stage {number} goes on from the earlier play, and stage {earlier} has no list "
                "of pieces; give stage {number} a board of its own",
                number=numbers[0],
                earlier=numbers[1],
            )
    return text


def _item(key: str | int, number: int) -> str:
    match key:
        case "levels":
            return trc("where a problem is", "level {number}", number=number)
        case "stages":
            return tr("stage {number}", number=number)
        case "specials":
            return trc("where a problem is", "special {number}", number=number)
        case "reactions":
            return trc("where a problem is", "reaction {number}", number=number)
    return ""


def _where(problem: Problem) -> list[str]:
    """Such as "stage 2" and "goal". The part is named only if the cause does not name it."""
    steps = pairwise(problem.place)
    items = {key: _item(key, index + 1) for key, index in steps if isinstance(index, int)}
    is_named = items.keys() & {"specials", "reactions"} or not problem.cause.startswith("it ")
    parts = [] if is_named else [_PARTS[key] for key in map(str, problem.place) if key in _PARTS]
    return [*filter(None, items.values()), *parts[:1]]


def is_of_a_special(problem: Problem) -> bool:
    return problem.place[:2] in (("rules", "specials"), ("rules", "reactions"))


def as_sentence(problem: Problem) -> Problem:
    """Its place goes into its words."""
    text = with_label(listed(_where(problem)), problem.cause)
    return problem._replace(place=(), cause=as_a_sentence(text))
