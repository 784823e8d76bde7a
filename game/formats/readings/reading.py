"""A source as it was understood, with the other ways in which it could be."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.formats.documents import Loaded
from game.formats.importers.imported import Doubt, Wishes


class Reading(NamedTuple):
    loaded: Loaded
    format: str = ""
    """What was seen, such as "a fumen". Empty for a document of our own."""
    doubts: Sequence[Doubt] = ()
    """The questions that have another answer."""
    answers: frozenset[str] = frozenset()
    """Every answer that was taken."""
    pages_used: int = 1


Reader = Callable[[Wishes], Reading]
"""Of one source, which may be understood in several ways."""
