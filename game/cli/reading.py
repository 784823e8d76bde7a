"""What SOURCE means on the command line."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from game.engine.level import Level
from game.formats import limits
from game.formats.building import to_level
from game.formats.documents import Loaded, levels_in
from game.formats.foreign.importers import IMPORTERS
from game.formats.model.kinds import Document
from game.formats.problems import BadInputError, Problem, describe, in_a_list
from game.formats.sources import naming, read_bundled, read_bytes, read_file, read_shared


def file_of(source: str) -> Path | None:
    # Unlike pathlib's, this test takes a long code for what it is: no file.
    return Path(source).absolute() if source != "-" and os.path.isfile(source) else None  # noqa: PTH113


def label(source: str) -> str:
    if source == "-":
        return "standard input"
    return (
        source
        if len(source) <= 60 or file_of(source) or source.endswith(".json")
        else source[:40] + "…"
    )


def _read(source: str, page: int) -> Loaded:
    with naming(label(source)):
        if source == "-":
            return read_bytes(sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1), page)
        given = not file_of(source) and (read_bundled(source) or read_shared(source, page))
        return given or read_file(Path(source), page)


def warn_of(problems: Sequence[Problem], source: str) -> None:
    for problem in problems:
        print(describe(problem, label(source)), file=sys.stderr)


def load_pages(source: str, page: int) -> Loaded:
    """Read a source and print its warnings."""
    loaded = _read(source, page)
    if page > loaded.pages:
        paged = in_a_list([one.name for one in IMPORTERS if one.has_pages], "or")
        raise BadInputError(f"only {paged} has pages", label(source))
    warn_of(loaded.warnings, source)
    return loaded


def load(source: str, page: int = 1) -> Document:
    return load_pages(source, page).document


def grid_level(doc: Document, source: str) -> Level:
    """The one level in a source, for the bot."""
    levels = levels_in(doc)
    if len(levels) > 1:
        raise BadInputError(f"it is a pack of {len(levels)} levels; give one level", label(source))
    if not levels[0].mode_traits.has_grid:
        raise BadInputError(f"a {levels[0].mode} has no grid for the bot to play on", label(source))
    return to_level(levels[0])
