"""Problems in the words of the designer, who never sees the keys of the file."""

import re

from game.formats.problems import Problem
from game.language import tr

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


def is_of_a_special(problem: Problem) -> bool:
    return problem.place[:2] in (("rules", "specials"), ("rules", "reactions"))
