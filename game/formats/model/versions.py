"""Which version of the format a field came with, and which version a document needs."""

from dataclasses import dataclass
from functools import cache

from pydantic import BaseModel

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
def _first_names(model: type[BaseModel]) -> dict[str, frozenset[str]]:
    return {
        name: mark.names
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, FirstNames)
    }


def has_later_name(model: BaseModel) -> bool:
    firsts = _first_names(type(model))
    return bool(firsts) and any(model.__dict__[name] not in firsts[name] for name in firsts)


@cache
def later_fields(model: type[BaseModel]) -> dict[str, int]:
    """The version that each marked field came with."""
    return {
        name: mark.version
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Since)
    }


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
