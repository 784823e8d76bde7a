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
