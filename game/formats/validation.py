"""Checking parsed JSON against a model, with faults in the user's words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.formats.fields import FaultCount, Model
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


def _found(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else quoted(value)


def _cause(error: ErrorDetails) -> str:
    kind, facts, value = error["type"], error.get("ctx", {}), error["input"]
    if kind == "value_error":
        return str(facts["error"])
    if kind == "missing":
        keys = list(islice(value, 30)) if isinstance(value, dict) else []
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
        return model.model_validate(data, context=FaultCount())
    except ValidationError as failure:
        problems = []
        for error in failure.errors(include_url=False)[:MOST_PROBLEMS]:
            if error["type"] == "too_short" and error["input"]:
                continue  # Pydantic counts only the entries without a fault.
            # Pydantic adds the names of union branches and "[key]" to its paths.
            path = (p for p in error["loc"] if not (p == "[key]" or _is_branch(p)))
            problems.append(Problem(tuple(path), _cause(error)))
        raise BadInputError(problems) from None


def _is_branch(part: str | int) -> bool:
    return isinstance(part, str) and len(part) > 2 and part[0] + part[-1] == "<>"


def unknown_fields(doc: Model) -> list[Problem]:
    return list(islice(_unknown_fields(doc, ()), MOST_PROBLEMS))


def _unknown_fields(doc: Model, place: Place) -> Iterator[Problem]:
    for name in doc.model_extra or ():
        if name != "$schema":
            hint = did_you_mean(name.lower(), list(type(doc).model_fields), cutoff=0)
            yield warning((*place, name), f"unknown field, kept but not used{hint}")
    for name, value in doc.__dict__.items():
        if _is_model(type(value)):
            yield from _unknown_fields(value, (*place, name))
        for key, inner in _models_in(value):
            yield from _unknown_fields(inner, (*place, name, key))


def _models_in(value: object) -> list[tuple[str | int, Model]]:
    if isinstance(value, dict):
        return [(key, item) for key, item in value.items() if _is_model(type(item))]
    if isinstance(value, tuple) and any(map(_is_model, set(map(type, value)))):
        return [(index, item) for index, item in enumerate(value) if _is_model(type(item))]
    return []


def _is_model(kind: type) -> bool:
    """Pydantic's own `isinstance` is too slow to ask of every value."""
    return Model in kind.__mro__
