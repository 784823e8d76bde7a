"""What SOURCE means on the command line."""

import os
import sys
from pathlib import Path

from game.engine.level import Level
from game.formats import limits
from game.formats.building import levels_in, to_level
from game.formats.documents import Document, Loaded
from game.formats.problems import BadInputError, describe
from game.formats.sources import read_bundled, read_bytes, read_file


def label(source: str) -> str:
    return "standard input" if source == "-" else source


def file_of(source: str) -> Path | None:
    return Path(source).absolute() if source != "-" and os.path.isfile(source) else None  # noqa: PTH113


def read_source(source: str) -> Loaded:
    if source == "-":
        try:
            return read_bytes(sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1))
        except BadInputError as error:
            raise BadInputError(error.problems, label(source)) from None
    return (not file_of(source) and read_bundled(source)) or read_file(Path(source))


def load(source: str) -> Document:
    """Read a source and print its warnings."""
    document, warnings = read_source(source)
    for problem in warnings:
        print(describe(problem, label(source)), file=sys.stderr)
    return document


def grid_level(doc: Document, source: str) -> Level:
    """The one level in a source, for the bot."""
    levels = levels_in(doc)
    if len(levels) > 1:
        raise BadInputError(f"it is a pack of {len(levels)} levels; give one level", label(source))
    if levels[0].mode == "tower":
        raise BadInputError("a tower has no grid for the bot to play on", label(source))
    return to_level(levels[0])
