"""`blockfall convert`."""

import sys
from argparse import Namespace
from functools import partial

from game.cli.output import write_output
from game.cli.sources import label, read_source
from game.formats.documents import write_json
from game.formats.fumen_levels import to_fumen
from game.formats.importers.drawings.writing import to_text
from game.formats.model.kinds import Document
from game.formats.problems import BadInputError
from game.formats.sources import naming, readable, write_code


def _converted(doc: Document, target: str) -> bytes:
    if target == "png":
        from game.render.card import card_of

        card = card_of(doc)
        if not card.survives_posting:
            print(
                "It is too large to fit into the card's picture, so the card will not open once "
                "a chat has stripped its data. Send the file instead.",
                file=sys.stderr,
            )
        return card.png
    if target == "text":
        text, shown = to_text(doc)
        print(f"The drawing shows only {shown}.", file=sys.stderr)
        return f"{text}\n".encode()
    if target == "fumen":
        text, left_out = to_fumen(doc)
        if left_out:
            print(f"The fumen leaves out: {'; '.join(left_out)}.", file=sys.stderr)
        return f"{text}\n".encode()
    return (write_json(doc) if target == "json" else write_code(doc) + "\n").encode()


def _output(options: Namespace, replaces_source: bool) -> bytes:
    loaded, foreign, doubts, *_ = read_source(options.source, options)
    loses = options.to in ("fumen", "text") or doubts or (foreign and loaded.warnings)
    if replaces_source and loses:
        cause = "it is the source, and the conversion would lose part of it; name another file"
        raise BadInputError(cause, options.output)
    with naming(label(options.source)):
        data = _converted(loaded.document, options.to)
        # A drawing is for people first, and may be of any length.
        return data if options.to == "text" else readable(data)


def convert(options: Namespace) -> int:
    if options.to == "png" and not options.output and sys.stdout.isatty():
        print("blockfall convert: a picture needs -o FILE", file=sys.stderr)
        return 2
    write_output(options, partial(_output, options))
    return 0
