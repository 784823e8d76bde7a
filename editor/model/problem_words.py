"""A problem as a sentence for the designer, who never sees the keys of the file."""

from itertools import pairwise

from game.formats.problems import Place, Problem

_SUBJECTS = {
    "board": "the board",
    "shapes": "a shape",
    "rules": "one of the rules",
    "well": "the well",
    "goal": "the goal",
    "fail": "a way to lose",
    "queue": "the list of pieces",
    "solution": "the stored solution",
    "garbage": "the garbage",
    "outlines": "an outline",
}
_NUMBERED = {"levels": "level", "stages": "stage", "specials": "special", "reactions": "reaction"}

_EDITOR_WORDS = {
    "fix the seed": "choose “The same pieces in every game” on the Rules tab",
    "its seed is not fixed": "differ in every game",
    "a fixed queue": "a list of pieces",
    "no fixed queue": "no list of pieces",
    "in the queue": "in the list of pieces",
}


def in_editor_words(text: str) -> str:
    """The prover speaks of the fields of a file, which have other names on screen."""
    for words, plainer in _EDITOR_WORDS.items():
        text = text.replace(words, plainer)
    return text


def _items(place: Place) -> list[str]:
    """Such as "stage 2" and "reaction 1"."""
    return [
        f"{_NUMBERED[key]} {index + 1}"
        for key, index in pairwise(place)
        if key in _NUMBERED and isinstance(key, str) and isinstance(index, int)
    ]


def is_of_a_special(problem: Problem) -> bool:
    return problem.place[:2] in (("rules", "specials"), ("rules", "reactions"))


def as_sentence(problem: Problem) -> Problem:
    """Its place goes into its words."""
    text, items = in_editor_words(problem.cause), _items(problem.place)
    subject = next((_SUBJECTS[key] for key in map(str, problem.place) if key in _SUBJECTS), "")
    if items and items[-1].startswith(("special", "reaction")):
        subject = ""
    if text.startswith("it ") and (subject or items):
        text = f"{subject or items.pop()} {text.removeprefix('it ')}"
    if items:
        text = f"in {', '.join(items)}, {text}"
    stop = "" if text.endswith((".", "?")) else "."
    return problem._replace(place=(), cause=f"{text[:1].upper()}{text[1:]}{stop}")
