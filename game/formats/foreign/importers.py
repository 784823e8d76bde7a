"""The table of other communities' formats. Whatever is in it opens by paste, drop or command."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.documents import Loaded
from game.formats.foreign.fumen.levels import read_fumen


class Importer(NamedTuple):
    name: str
    """As in "it is not a fumen"."""
    read: Callable[[str, int], Loaded | None]
    """From any text and a page number, counted from 1. Gives None if the text holds nothing of
    this format, and raises `BadInputError` if what it holds is damaged."""
    start: str
    """How it begins, to tell the user."""
    sign: str
    """A pasted text with this in it is opened, even while a text field has the keyboard."""
    suffixes: tuple[str, ...] = ()
    has_pages: bool = False


IMPORTERS = [
    Importer(
        "a fumen", read_fumen, start="v115@", sign="115@", suffixes=(".fumen",), has_pages=True
    ),
]
"""Tried in this order."""
