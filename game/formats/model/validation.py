"""Checking parsed JSON against a model, with faults in the user's words."""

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
    did_you_mean,
    quoted,
    warning,
)

M = TypeVar("M", bound=Model)

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list in [ ]",
    "dict": "an object in { }",
    "model": "an object in { }",
}
_DRAWING = 'draw each row as one text, with dots for gaps, as in {"rows": ["###", ".#."]}'


def _found(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else quoted(value)


def _cause(error: ErrorDetails) -> str:
    kind, facts, value = error["type"], error.get("ctx", {}), error["input"]
    if kind == "value_error":
        return str(facts["error"])
    if kind == "missing":
        keys = (
            [key for key in islice(value, 30) if isinstance(key, str)]
            if isinstance(value, dict)
            else []
        )
        hint = did_you_mean(str(error["loc"][-1]), keys, 0.7).replace("did you mean", "is it")
        return "it is missing" + hint
    if kind == "greater_than_equal":
        return f"it must be at least {facts['ge']}, not {_found(value)}"
    if kind in ("less_than_equal", "less_than"):
        return f"it must be at most {facts.get('le') or facts['lt'] - 1}, not {_found(value)}"
    if kind == "string_too_long":
        return f"it has {len(value):,} characters; the limit is {facts['max_length']}"
    if kind == "too_long":
        return f"it has {len(value)} entries; the limit is {facts['max_length']}"
    if kind == "too_short":
        return f"it needs at least {facts['min_length']} entry"
    if expected := _EXPECTED.get(kind.split("_")[0]):
        return f"it should be {expected}, not {_found(value)}"
    return error["msg"].replace("Input", "it")


def _example(place: Place, error: ErrorDetails) -> str:
    """For a drawing that is given in another form, such as a matrix or coordinates."""
    if error["type"] not in ("missing", "string_type", "tuple_type", "model_type"):
        return ""
    *_, name = ("", *(step for step in place if isinstance(step, str)))
    is_drawing = name in ("rows", "board") or (name == "shapes" and isinstance(place[-1], int))
    return f"; {_DRAWING}" if is_drawing and "result" not in place else ""


def _problems(failure: ValidationError) -> Iterator[Problem]:
    for error in failure.errors(include_url=False)[:MOST_PROBLEMS]:
        if error["type"] == "too_short" and error["input"]:
            continue  # Pydantic counts only the entries without a fault.
        # Pydantic adds the names of union branches and "[key]" to its paths.
        place = tuple(step for step in error["loc"] if not (step == "[key]" or _is_branch(step)))
        yield Problem(place, _cause(error) + _example(place, error))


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
            hint = did_you_mean(key.lower(), list(map(spelt, type(doc).model_fields)), cutoff=0)
            yield warning((*place, key), f"unknown field, kept but not used{hint}")
    for steps, inner in doc.inner_models():
        yield from _unknown_fields(inner, (*place, *steps))
