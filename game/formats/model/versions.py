"""Which version of the format a field came with, and which version a document needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")

VERSION = 2
"""The newest."""
_DORMANT = " (unused)"


@dataclass(frozen=True)
class Since:
    """Marks a field that version 1 lacks. Its default must be how version 1 behaves."""

    version: int


class FirstValues:
    """Marks a field of version 1 that has since learnt to take other values."""

    def __init__(self, is_first: Callable[[Any], bool]) -> None:
        self.is_first = is_first


def first_names(names: str) -> FirstValues:
    """For a name from one of the engine's tables: those that version 1 had."""
    return FirstValues(frozenset(names.split()).__contains__)


@cache
def _marked(model: type[BaseModel], kind: type[T]) -> dict[str, T]:
    fields = model.model_fields.items()
    return {name: m for name, field in fields for m in field.metadata if isinstance(m, kind)}


def with_later_values(model: BaseModel) -> list[str]:
    """The fields whose value needs version 2."""
    marks = _marked(type(model), FirstValues)
    return [name for name, mark in marks.items() if not mark.is_first(model.__dict__[name])]


@cache
def later_fields(model: type[BaseModel]) -> dict[str, int]:
    """The version that each marked field came with. A model with `SINCE` has no others."""
    if version := getattr(model, "SINCE", 0):
        return dict.fromkeys(model.model_fields, version)
    return {name: mark.version for name, mark in _marked(model, Since).items()}


@cache
def _later_defaults(model: type[BaseModel]) -> dict[str, object]:
    fields = model.model_fields
    return {
        name: fields[name].get_default(call_default_factory=True) for name in later_fields(model)
    }


def unused_fields(model: BaseModel) -> set[str]:
    """The later fields that are at their defaults. They are not written."""
    values = model.__dict__
    return {name for name, usual in _later_defaults(type(model)).items() if values[name] == usual}


def dormant(key: str) -> str:
    """The name under which a file's field is kept when the file's version does not have it."""
    return key + _DORMANT


def written_name(key: str) -> str:
    return key.removesuffix(_DORMANT)
