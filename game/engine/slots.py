"""Records for the paths that run for every placement."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")

from_fields = tuple.__new__
"""Makes a named tuple from its class and a tuple of all its fields, in a third of the time."""


@dataclass_transform(eq_default=False)
def slotted(kind: type[T]) -> type[T]:
    """Quicker to make and to read than a named tuple. It is never changed once shared, but is not
    frozen or comparable: generating those methods would slow the start of every command."""
    return dataclass(slots=True, eq=False, repr=False, match_args=False)(kind)
