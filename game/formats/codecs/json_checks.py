"""The limits that hold for any JSON, whatever it describes."""

import re
from math import isfinite
from typing import Any

from game.formats import limits
from game.formats.problems import BadInputError, Place, Problem, quoted
from game.language import tr, trn

# Both also match when left open, so no input makes a scan start over.
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
COMMENT = r"//[^\n]*+|#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
TOO_DEEP = tr("it is nested more than {depth} deep", depth=limits.NESTING)
MOST_MIB = limits.DOCUMENT_BYTES >> 20
_TOO_LARGE = tr("it is larger than the limit of {most} MiB", most=MOST_MIB)
TOO_MANY_DIGITS = tr("a number has too many digits")

_BEFORE_A_VALUE = ",:[{"
_ALL_ELSE = re.compile(rf'(?:[^"/#,:\[{{]++|{STRING}|{COMMENT}|/)++')
_LONGEST_NUMBER = 12_000
"""Digits: enough for the score of any chain that fits a well, and quick to convert."""
_LONG_NUMBER = re.compile(rf"[0-9](?<![0-9][0-9])[0-9]{{{_LONGEST_NUMBER - 1}}}")


class Repeated(dict[str, Any]):
    """An object that gave `key` twice."""

    key = ""


def check_size(size: int, refusal: str = _TOO_LARGE) -> None:
    if size > limits.DOCUMENT_BYTES:
        raise BadInputError(refusal)


def _excess(text: str) -> str:
    if sum(map(text.count, _BEFORE_A_VALUE)) > limits.VALUES:
        return trn(
            "it holds more than the limit of {count} key or value",
            "it holds more than the limit of {count} keys and values",
            limits.VALUES,
        )
    if text.count("{") > limits.OBJECTS:
        return trn(
            "it holds more than the limit of {count} object in {{ }}",
            "it holds more than the limit of {count} objects in {{ }}",
            limits.OBJECTS,
        )
    return ""


def check_text(text: str) -> None:
    """Before parsing: a value of two characters can take a hundred bytes once it is read."""
    if _excess(text) and (excess := _excess(_ALL_ELSE.sub("", text, limits.VALUES + 2))):
        raise BadInputError(excess)
    if _LONG_NUMBER.search(text):
        raise BadInputError(TOO_MANY_DIGITS)


def check_structure(value: dict[str, Any] | list[Any], place: Place = ()) -> None:
    if len(place) >= limits.NESTING:
        raise BadInputError([Problem(place[:3], TOO_DEEP)])
    if type(value) is Repeated:
        raise BadInputError(
            [Problem(place, tr("the key {key} is repeated", key=quoted(value.key)))]
        )
    if len(value) > limits.KEYS and isinstance(value, dict):
        raise BadInputError(
            [
                Problem(
                    place,
                    trn(
                        "it has more than the limit of {count} key",
                        "it has more than the limit of {count} keys",
                        limits.KEYS,
                    ),
                )
            ]
        )
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        kind = type(inner)
        if kind is list or kind is dict or kind is Repeated:
            check_structure(inner, (*place, key))
        elif kind is float and not isfinite(inner):
            cause = tr("{value} is not a number that JSON allows", value=str(inner))
            raise BadInputError([Problem((*place, key), cause)])
