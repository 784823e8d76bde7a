"""What SOURCE means on the command line."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.cli.readings import check_wishes, state_reading
from game.formats.codecs import json_text
from game.formats.documents import Loaded, levels_in
from game.formats.importers.imported import BOARD, Wishes
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError, Problem, describe
from game.formats.readings.reading import Reader, Reading
from game.formats.sources import (
    enough_of,
    file_bytes,
    name_of,
    naming,
    read_bundled,
    reader_of,
    reader_of_text,
    shared_in,
)
from game.language.text import ENGLISH, spoken

_NO_FILE_NAME = re.compile(r"\n|^https?://|^[\[(].*[\])]$|^[#.]*#[#.]*$|^[^\w./\\~]+$|^(:\w+:)+$")
"""What is given in place of a file: several lines, a link, a matrix, or a row of a drawing."""


def file_of(source: str) -> Path | None:
    # Unlike pathlib's, this test takes a long code for what it is: no file.
    return Path(source).absolute() if source != "-" and os.path.isfile(source) else None  # noqa: PTH113


def label(source: str) -> str:
    if source == "-":
        return "standard input"
    is_whole = len(source) <= 60 or file_of(source) or source.endswith(".json")
    return source if is_whole else source[:40] + "…"


def _reader(source: str) -> Reader:
    if source == "-":
        return reader_of(enough_of(sys.stdin.buffer))
    if not file_of(source):
        if loaded := read_bundled(source):
            return lambda _: Reading(loaded)
        if reader := shared_in(source):
            return reader
        if _NO_FILE_NAME.search(source):
            return reader_of_text(source)
    return reader_of(file_bytes(Path(source)))


def warn_of(problems: Sequence[Problem], source: str) -> None:
    for problem in problems:
        print(describe(problem, label(source)), file=sys.stderr)


def _read(source: str, options: Namespace, *defaults: str) -> tuple[Reading, Callable[[], Reading]]:
    words = [word.strip().lower() for given in options.answers for word in given.split(",")]
    words += [str(options.width)] * bool(options.width)
    path = file_of(source)
    wishes = Wishes(options.page or 1, words, name=name_of(path) if path else "")
    with naming(label(source)):
        # To ask for a page is to ask for no pack, unless that is said too.
        full = wishes._replace(answers=[*words, *defaults, *[BOARD] * bool(options.page)])
        read = partial(_reader(source), full)
        check_wishes(reading := read(), wishes)
    state_reading(reading, wishes.page, label(source))
    warn_of(reading.loaded.warnings, source)
    return reading, read


def read_source(source: str, options: Namespace, *defaults: str) -> Reading:
    """It prints how the source was understood, and its warnings. `defaults` are the command's own
    answers, for doubts that the user has not settled."""
    return _read(source, options, *defaults)[0]


def read_for_window(source: str, options: Namespace) -> tuple[Loaded, Callable[[], Document]]:
    """Also what gives the document once the window is open, with the names that an importer makes
    up in its language. A refusal must come sooner."""
    reading, read_again = _read(source, options)

    def in_its_language() -> Document:
        if not reading.format or spoken() is ENGLISH:
            return reading.loaded.document
        return read_again().loaded.document

    return reading.loaded, in_its_language


def load(source: str, options: Namespace, *defaults: str) -> Document:
    return read_source(source, options, *defaults).loaded.document


def pattern_of(given: str) -> str:
    """A pattern of queues, or the text of a file of them such as `patterns.txt`."""
    if not given.lower().endswith(".txt"):
        return json_text.tidied(given)
    with naming(given):
        return json_text.unfenced(json_text.decode(file_bytes(Path(given))))


def one_level(doc: Document, source: str) -> LevelDoc:
    levels = levels_in(doc)
    if len(levels) > 1:
        raise BadInputError(f"it is a pack of {len(levels)} levels; give one level", label(source))
    return levels[0]
