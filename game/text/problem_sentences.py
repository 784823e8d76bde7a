"""A problem as a sentence, for those who never see the keys of the file."""

from itertools import pairwise

from game.formats.problems import Problem
from game.language import Text, as_a_sentence, english, listed, tr, trc, with_label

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


def as_sentence(problem: Problem) -> Problem:
    """Its place goes into its words."""
    text = with_label(listed(_where(problem)), problem.cause)
    return problem._replace(place=(), cause=as_a_sentence(text))


def standing_alone(problem: Problem) -> Problem:
    """As a sentence, unless it begins with a path of keys."""
    if problem.place and not isinstance(problem.place[0], Text):
        return problem
    return problem._replace(place=(), cause=as_a_sentence(str(problem)))


def _is_about_a_field(problem: Problem) -> bool:
    return "kept but not used" in english(problem.cause)


def for_a_reader(warnings: list[Problem]) -> list[Problem]:
    """Fields that did nothing come first. Only what is mended in the text keeps its path."""

    def told(one: Problem) -> Problem:
        is_in_text = {"rows", "legend"} & {*one.place} or any(
            isinstance(step, Text) for step in one.place
        )
        return standing_alone(one) if is_in_text or _is_about_a_field(one) else as_sentence(one)

    return [*map(told, sorted(warnings, key=lambda one: not _is_about_a_field(one)))]
