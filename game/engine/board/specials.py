"""The designer's own kinds of cell."""

from collections.abc import Iterable
from typing import NamedTuple

PLAIN = "none"
"""What names a cell that has no special."""


class Special(NamedTuple):
    """A board files its cells under these, so it can be drawn without its rules."""

    name: str
    next: str = PLAIN
    inert: bool = False
    anchored: bool = False
    symbol: str | tuple[str, ...] = ""
    """The name of an icon, a short text, or the rows of a drawing."""
    note: str = ""


def by_name(specials: Iterable[Special]) -> dict[str, Special]:
    return {special.name: special for special in specials}
