"""Which version of the format a field came with, and which version a document needs."""

from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from pydantic import BaseModel

T = TypeVar("T")

VERSION = 2
"""The newest."""
_DORMANT = " (unused)"


@dataclass(frozen=True)
class Since:
    """Marks a field that version 1 lacks. Its default must be how version 1 behaves."""

    version: int


class FirstNames:
    """Marks a field that takes a name from one of the engine's tables, with the names that
    version 1 had. Any other needs version 2."""

    def __init__(self, names: str) -> None:
        self.names = frozenset(names.split())


@cache
def _marked(model: type[BaseModel], kind: type[T]) -> dict[str, T]:
    fields = model.model_fields.items()
    return {name: m for name, field in fields for m in field.metadata if isinstance(m, kind)}


def has_later_name(model: BaseModel) -> bool:
    marks = _marked(type(model), FirstNames)
    return bool(marks) and any(model.__dict__[name] not in marks[name].names for name in marks)


@cache
def later_fields(model: type[BaseModel]) -> dict[str, int]:
    """The version that each marked field came with."""
    return {name: mark.version for name, mark in _marked(model, Since).items()}


def unused_fields(model: BaseModel) -> set[str]:
    """The later fields that are at their defaults. They are not written."""
    fields = type(model).model_fields
    return {
        name
        for name in later_fields(type(model))
        if model.__dict__[name] == fields[name].get_default(call_default_factory=True)
    }


def dormant(key: str) -> str:
    """The name under which a file's field is kept when the file's version does not have it."""
    return key + _DORMANT


def written_name(key: str) -> str:
    return key.removesuffix(_DORMANT)
