"""`blockfall convert` and `blockfall verify`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from game.cli.reading import label, load
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import Document, write_json
from game.formats.fumen_levels import to_fumen
from game.formats.problems import BadInputError
from game.formats.replay_doc import ReplayDoc, ResultDoc
from game.formats.sources import naming, read_bytes, write_code
from game.library.files import explain, write_atomically


def _converted(doc: Document, target: str) -> bytes:
    if target == "png":
        from game.render.card import card_png

        return card_png(doc)
    if target == "fumen":
        text, left_out = to_fumen(doc)
        if left_out:
            print(f"The fumen leaves out: {'; '.join(left_out)}.", file=sys.stderr)
        return f"{text}\n".encode()
    return (write_json(doc) if target == "json" else write_code(doc) + "\n").encode()


def _check_readable(data: bytes) -> None:
    """Writing out the defaults can take a document that was within the limits past them."""
    try:
        read_bytes(data)
    except BadInputError as error:
        cause = f"once converted it could not be read again: {error.problems[0]}"
        raise BadInputError(cause) from None


def convert(options: Namespace) -> int:
    if options.to == "png" and not options.output and sys.stdout.isatty():
        print("blockfall convert: a picture needs -o FILE", file=sys.stderr)
        return 2
    doc = load(options.source, options.page)
    with naming(label(options.source)):
        data = _converted(doc, options.to)
        _check_readable(data)
    if options.output in (None, "-"):
        sys.stdout.buffer.write(data)
        return 0
    path = Path(options.output)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
        else:
            write_atomically(path, data)
    except OSError as error:
        raise BadInputError(f"it cannot be written: {explain(error)}", options.output) from None
    return 0


def verify(options: Namespace) -> int:
    doc, source = load(options.source), label(options.source)
    if not isinstance(doc, ReplayDoc):
        raise BadInputError("it is not a replay", source)
    result = ResultDoc.of(Playback(to_level(doc.level), doc.recording()).run())
    found = {name: getattr(result, name) for name in ResultDoc.model_fields}
    print(json.dumps(found) if options.json else ", ".join(f"{k} {v}" for k, v in found.items()))
    wrong = [
        f"{k} {getattr(doc.result, k)}" for k, v in found.items() if getattr(doc.result, k) != v
    ]
    if wrong:
        raise BadInputError(
            f"result: the file claims {', '.join(wrong)}, which its inputs do not give", source
        )
    return 0
