"""Commands that only read and write."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from game.cli.sources import label, load
from game.formats import limits
from game.formats.building import to_level
from game.formats.codecs import json_text
from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import PackDoc
from game.formats.play.solutions import why_unproven
from game.formats.problems import BadInputError, describe, plain, warning
from game.formats.settle import answer
from game.storage.files import explain
from game.systems.terminal import is_closed_pipe


def _check_solutions(doc: Document, source: str) -> None:
    for index, level in enumerate(levels_in(doc)):
        if level.solution and (reason := why_unproven(to_level(level), level.solution)):
            place = ("levels", index, "solution") if isinstance(doc, PackDoc) else ("solution",)
            print(describe(warning(place, reason), source), file=sys.stderr)


def check(options: Namespace) -> int:
    status = 0
    for source in options.sources:
        try:
            _check_solutions(load(source, options), label(source))
        except BadInputError as error:
            print(error, file=sys.stderr)
            status = 1
        else:
            print(f"{plain(label(source))}: ok")
    return status


def _lines(source: str) -> Iterator[str]:
    """One at a time, so that another program can ask and read in turn."""
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
        while line := file.readline(limits.DOCUMENT_BYTES + 1):
            if b"\0" in line:  # UTF-16 cannot be split at bytes.
                line += file.read(limits.DOCUMENT_BYTES)
            yield from json_text.decode(line).removesuffix("\n").split("\n")


def settle(options: Namespace) -> int:
    status = 0
    try:
        for number, line in enumerate(_lines(options.file), 1):
            if not line.strip() or line.lstrip().startswith(("```", "//", "#")):
                continue
            if line.strip() in ("{", "["):
                raise BadInputError("it takes JSON Lines: write each board's object on one line")
            place = f"{label(options.file)}, line {number}"
            try:
                result, warnings = answer(json_text.parse(line))
            except BadInputError as error:
                message = str(BadInputError(error.problems, place))
                print(message.replace("line 1, column", "column"), file=sys.stderr)
                status = 1
                continue
            for problem in warnings:
                print(describe(problem, place), file=sys.stderr)
            print(json.dumps(result), flush=True)
    except BadInputError as error:
        raise BadInputError(error.problems, label(options.file)) from None
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise BadInputError(f"it cannot be read: {explain(error)}", options.file) from None
    return status
