"""The limits that hold for any JSON, whatever it describes."""

import re
from math import isfinite
from typing import Any

from game.formats import limits
from game.formats.problems import BadInputError, Place, Problem, quoted

# Both also match when left open, so no input makes a scan start over.
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
COMMENT = r"//[^\n]*+|#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
TOO_DEEP = f"it is nested more than {limits.NESTING} deep"
TOO_MANY_DIGITS = "a number has too many digits"

_BEFORE_A_VALUE = ",:[{"
_ALL_ELSE = re.compile(rf'(?:[^"/#,:\[{{]++|{STRING}|{COMMENT}|/)++')
_LONGEST_NUMBER = 12_000
"""Digits: enough for the score of any chain that fits a well, and quick to convert."""
_LONG_NUMBER = re.compile(rf"[0-9](?<![0-9][0-9])[0-9]{{{_LONGEST_NUMBER - 1}}}")


class Repeated(dict[str, Any]):
    """An object that gave `key` twice."""

    key = ""


def check_size(size: int, what: str = "it") -> None:
    if size > limits.DOCUMENT_BYTES:
        raise BadInputError(f"{what} is larger than the limit of {limits.DOCUMENT_BYTES >> 20} MiB")


def _excess(text: str) -> str:
    if sum(map(text.count, _BEFORE_A_VALUE)) > limits.VALUES:
        return f"{limits.VALUES:,} keys and values"
    return f"{limits.OBJECTS:,} objects in {{ }}" if text.count("{") > limits.OBJECTS else ""


def check_text(text: str) -> None:
    """Before parsing: a value of two characters can take a hundred bytes once it is read."""
    if _excess(text) and (excess := _excess(_ALL_ELSE.sub("", text, limits.VALUES + 2))):
        raise BadInputError(f"it holds more than the limit of {excess}")
    if _LONG_NUMBER.search(text):
        raise BadInputError(TOO_MANY_DIGITS)


def check_structure(value: dict[str, Any] | list[Any], place: Place = ()) -> None:
    if len(place) >= limits.NESTING:
        raise BadInputError([Problem(place[:3], TOO_DEEP)])
    if type(value) is Repeated:
        raise BadInputError([Problem(place, f"the key {quoted(value.key)} is repeated")])
    if len(value) > limits.KEYS and isinstance(value, dict):
        raise BadInputError([Problem(place, f"it has more than the limit of {limits.KEYS:,} keys")])
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        kind = type(inner)
        if kind is list or kind is dict or kind is Repeated:
            check_structure(inner, (*place, key))
        elif kind is float and not isfinite(inner):
            cause = f"{inner} is not a number that JSON allows"
            raise BadInputError([Problem((*place, key), cause)])
