"""Helpers for the engine's records, which are named tuples and dataclasses."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

from_fields = tuple.__new__
"""Makes a named tuple from its class and a tuple of all its fields, in a third of the time."""


@dataclass_transform(eq_default=False)
def slotted(kind: type[T]) -> type[T]:
    """Quicker to make and to read than a named tuple. It is never changed once shared, but is not
    frozen or comparable: generating those methods would slow the start of every command."""
    return dataclass(slots=True, eq=False, repr=False, match_args=False)(kind)


def defaults_of(kind: Any) -> dict[str, object]:
    """A field without a default has one that equals no value."""
    if is_dataclass(kind):
        made = ((one, one.default_factory) for one in fields(kind))
        return {one.name: one.default if make is MISSING else make() for one, make in made}
    return {name: kind._field_defaults.get(name, MISSING) for name in kind._fields}
