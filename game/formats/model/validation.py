"""Checking parsed JSON against a model, with faults in the user's words."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.formats.model.base import UNUSED, Model, Validation, spelt
from game.formats.problems import (
    MOST_PROBLEMS,
    BadInputError,
    Place,
    Problem,
    nearest_word,
    quoted,
    warning,
    with_suggestion,
)
from game.language import any_of, tr, trc, trn

M = TypeVar("M", bound=Model)

_DRAWING = '{"rows": ["###", ".#."]}'


def _found(value: Any) -> str:
    if isinstance(value, dict | list):
        return trc("JSON", "an object") if isinstance(value, dict) else trc("JSON", "a list")
    return "null" if value is None else quoted(value)


def _of_wrong_type(expected: str, found: str) -> str:
    match expected:
        case "int":
            return tr("it should be a whole number, not {found}", found=found)
        case "float" | "finite":
            return tr("it should be a number, not {found}", found=found)
        case "bool":
            return tr("it should be true or false, not {found}", found=found)
        case "string":
            return tr("it should be text, not {found}", found=found)
        case "tuple" | "list":
            return tr("it should be a list in [ ], not {found}", found=found)
        case "dict" | "model":
            return tr("it should be an object in {{ }}, not {found}", found=found)
    return tr("it cannot be {found}", found=found)


def _missing(field: str, value: Any) -> str:
    keys = islice(value, 30) if isinstance(value, dict) else ()
    if alike := nearest_word(field, [key for key in keys if isinstance(key, str)], 0.7):
        return tr("it is missing; is it {key}?", key=quoted(alike))
    return tr("it is missing")


def _cause(error: ErrorDetails) -> str:
    kind, facts, value = error["type"], error.get("ctx", {}), error["input"]
    if isinstance(facts.get("error"), UnicodeError):  # The game's own files are parsed unchecked.
        return tr("a \\u escape stands for half a character")
    if kind == "value_error":
        return str(facts["error"])
    if kind == "missing":
        return _missing(str(error["loc"][-1]), value)
    found = _found(value)
    if kind == "greater_than_equal":
        return tr("it must be at least {least}, not {found}", least=str(facts["ge"]), found=found)
    if kind == "greater_than":
        return tr("it must be more than {least}, not {found}", least=str(facts["gt"]), found=found)
    if kind in ("less_than_equal", "less_than"):
        most = facts["le"] if "le" in facts else facts["lt"] - 1
        return tr("it must be at most {most}, not {found}", most=str(most), found=found)
    if kind == "string_too_long":
        return trn(
            "it has {count} character; the limit is {most}",
            "it has {count} characters; the limit is {most}",
            len(value),
            most=facts["max_length"],
        )
    if kind == "too_long":
        return trn(
            "it has {count} entry; the limit is {most}",
            "it has {count} entries; the limit is {most}",
            len(value),
            count=str(len(value)),
            most=str(facts["max_length"]),
        )
    if kind == "too_short":
        least = facts["min_length"]
        return trn("it needs at least {count} entry", "it needs at least {count} entries", least)
    if kind == "literal_error":
        choices = any_of(re.split(", | or ", facts["expected"]))
        return tr("it should be {choices}", choices=choices)
    return _of_wrong_type(kind.split("_")[0], found)


def _is_a_drawing(place: Place, error: ErrorDetails) -> bool:
    """One that is given in another form, such as a matrix or coordinates."""
    if error["type"] not in ("missing", "string_type", "tuple_type", "model_type"):
        return False
    *_, name = ("", *(step for step in place if isinstance(step, str)))
    is_drawing = name in ("rows", "board") or (name == "shapes" and isinstance(place[-1], int))
    return is_drawing and "result" not in place


def _problems(failure: ValidationError) -> Iterator[Problem]:
    for error in failure.errors(include_url=False)[:MOST_PROBLEMS]:
        if error["type"] == "too_short" and error["input"]:
            continue  # Pydantic counts only the entries without a fault.
        # Pydantic adds the names of union branches and "[key]" to its paths.
        place = tuple(step for step in error["loc"] if not (step == "[key]" or _is_branch(step)))
        cause = _cause(error)
        if _is_a_drawing(place, error):
            cause = tr(
                "{cause}; draw each row as one text, with dots for gaps, as in {example}",
                cause=cause,
                example=_DRAWING,
            )
        yield Problem(place, cause)


def validate(model: type[M], data: Any, errors: Sequence[Problem] = ()) -> M:
    """`errors` are those that an earlier step found. They are reported along with the model's."""
    try:
        doc = model.model_validate(data, context=Validation())
    except ValidationError as failure:
        raise BadInputError([*errors, *_problems(failure)][:MOST_PROBLEMS]) from None
    if errors:
        raise BadInputError(errors[:MOST_PROBLEMS])
    return doc


def _is_branch(part: str | int) -> bool:
    return isinstance(part, str) and len(part) > 2 and part[0] + part[-1] == "<>"


def unknown_fields(doc: Model) -> list[Problem]:
    return list(islice(_unknown_fields(doc, ()), MOST_PROBLEMS))


def _unknown_fields(doc: Model, place: Place) -> Iterator[Problem]:
    for key in doc.model_extra or ():
        if key not in ("$schema", UNUSED):
            cause = tr("unknown field, kept but not used")
            fields = list(map(spelt, type(doc).model_fields))
            yield warning((*place, key), with_suggestion(cause, key.lower(), fields, cutoff=0))
    for steps, inner in doc.inner_models():
        yield from _unknown_fields(inner, (*place, *steps))
