"""What SOURCE means on the command line."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from game.engine.level import Level
from game.formats import limits
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.foreign.imported import BOARD, PACK, SHAPES, WIDTH, Reader, Reading, Wishes
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Problem, describe, plain, quoted
from game.formats.sources import (
    file_bytes,
    name_of,
    naming,
    read_bundled,
    reader_of,
    reader_of_text,
    shared_in,
)

_NO_FILE_NAME = re.compile(r"\n|^https?://|^[\[(].*[\])]$|^[#.]*#[#.]*$|^[^\w./\\~]+$|^(:\w+:)+$")
"""What is given in place of a file: several lines, a link, a matrix, or a row of a drawing."""
_FORMS: dict[type, str] = {LevelDoc: BOARD, ShapeSetDoc: SHAPES, PackDoc: PACK}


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


def _reader(source: str) -> Reader:
    if source == "-":
        return reader_of(sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1))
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


def _other_ways(reading: Reading) -> str:
    words = [
        word
        for doubt in reading.doubts
        for word in doubt.options
        if doubt.topic != WIDTH and word != doubt.chosen
    ]
    flags = [f"--as {'|'.join(words)}"] * bool(words)
    for widths in ([*doubt.options] for doubt in reading.doubts if doubt.topic == WIDTH):
        is_a_range = int(widths[-1]) - int(widths[0]) < len(widths)
        flags.append(
            f"--width {widths[0]} to {widths[-1]}" if is_a_range else f"--width {'|'.join(widths)}"
        )
    return ", ".join(flags + ["--page N"] * (reading.loaded.pages > reading.pages_used))


def _state(reading: Reading, page: int, source: str) -> None:
    """Says which reading was taken, where there are others."""
    how = [doubt.options[doubt.chosen] for doubt in reading.doubts]
    if reading.loaded.pages > reading.pages_used == 1:
        how.append(f"page {page} of {reading.loaded.pages}")
    if how:
        said = f"{reading.format}, read as: {'; '.join(how).lower()}"
        print(plain(f"{label(source)}: {said}. Otherwise: {_other_ways(reading)}"), file=sys.stderr)


def _check_wishes(reading: Reading, wishes: Wishes) -> None:
    if wishes.page > reading.loaded.pages:
        raise BadInputError("it has no pages; a fumen or a text with many links has")
    own = () if reading.format else (_FORMS.get(type(reading.loaded.document)),)
    for word in wishes.answers:
        if word not in (*reading.answers, *own) and not (
            word.isdigit() and PACK in reading.answers
        ):
            what = f"{word} wide" if word.isdigit() else f"as {quoted(word)}"
            others = _other_ways(reading)
            raise BadInputError(f"it cannot be read {what}" + f"; there is {others}" * bool(others))


def read_source(source: str, options: Namespace, *leanings: str) -> Reading:
    """It prints how the source was understood, and its warnings. `leanings` are the command's own
    answers, for doubts that the user has not settled."""
    words = [word.strip().lower() for given in options.answers for word in given.split(",")]
    words += [str(options.width)] * bool(options.width)
    path = file_of(source)
    wishes = Wishes(options.page or 1, words, name=name_of(path) if path else "")
    with naming(label(source)):
        # To ask for a page is to ask for no pack, unless that is said too.
        reading = _reader(source)(
            wishes._replace(answers=[*words, *leanings, *[BOARD] * bool(options.page)])
        )
        _check_wishes(reading, wishes)
    _state(reading, wishes.page, source)
    warn_of(reading.loaded.warnings, source)
    return reading


def load(source: str, options: Namespace, *leanings: str) -> Document:
    return read_source(source, options, *leanings).loaded.document


def grid_level(doc: Document, source: str) -> Level:
    """The one level in a source, for the bot."""
    levels = levels_in(doc)
    if len(levels) > 1:
        raise BadInputError(f"it is a pack of {len(levels)} levels; give one level", label(source))
    if not levels[0].mode_traits.has_grid:
        raise BadInputError(f"a {levels[0].mode} has no grid for the bot to play on", label(source))
    return to_level(levels[0])
