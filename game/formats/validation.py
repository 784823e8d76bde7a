"""Checking parsed JSON against a model, with faults in the user's words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.formats.fields import Model
from game.formats.problems import BadInputError, Place, Problem, did_you_mean, quoted, warning

M = TypeVar("M", bound=Model)
MOST_PROBLEMS = 1000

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


def _found(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else quoted(value)


def _cause(error: ErrorDetails) -> str:
    kind, facts, value = error["type"], error.get("ctx", {}), error["input"]
    if kind == "value_error":
        return str(facts["error"])
    if kind == "missing":
        keys = [key for key in value if isinstance(key, str)] if isinstance(value, dict) else []
        hint = did_you_mean(str(error["loc"][-1]), keys, 0.7).replace("did you mean", "is it")
        return "it is missing" + hint
    if kind == "greater_than_equal":
        return f"it must be at least {facts['ge']}, not {_found(value)}"
    if kind in ("less_than_equal", "less_than"):
        return f"it must be at most {facts.get('le') or facts['lt'] - 1}, not {_found(value)}"
    if kind == "too_long":
        return f"it has {len(value)} entries; the limit is {facts['max_length']}"
    if kind == "too_short":
        return f"it needs at least {facts['min_length']} entry"
    if expected := _EXPECTED.get(kind.split("_")[0]):
        return f"it should be {expected}, not {_found(value)}"
    return error["msg"].replace("Input", "it")


def validate(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        problems = []
        for error in failure.errors(include_url=False)[:MOST_PROBLEMS]:
            # Pydantic adds the names of union branches and "[key]" to its paths.
            path = (p for p in error["loc"] if not (p == "[key]" or _is_branch(p)))
            problems.append(Problem(tuple(path), _cause(error)))
        raise BadInputError(problems) from None


def _is_branch(part: str | int) -> bool:
    return isinstance(part, str) and len(part) > 2 and part[0] + part[-1] == "<>"


def unknown_fields(doc: Model) -> list[Problem]:
    return list(islice(_unknown_fields(doc, ()), MOST_PROBLEMS))


def _unknown_fields(value: object, place: Place) -> Iterator[Problem]:
    if isinstance(value, Model):
        known = list(type(value).model_fields)
        for key in value.model_extra or ():
            if key != "$schema":
                hint = did_you_mean(key.lower(), known, cutoff=0)
                yield warning((*place, key), f"unknown field, kept but not used{hint}")
        value = value.__dict__
    if isinstance(value, dict | tuple):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, Model | dict | tuple):
                yield from _unknown_fields(inner, (*place, name))
