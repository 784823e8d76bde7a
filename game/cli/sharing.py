"""`blockfall convert` and `blockfall verify`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from game.cli.reading import label, load, read_source
from game.cli.writing import check_readable, is_source, target_of, write_to, writing
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.foreign.drawings.writing import to_text
from game.formats.foreign.fumen.levels import to_fumen
from game.formats.model.kinds import Document
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.problems import BadInputError
from game.formats.sources import naming, write_code


def _converted(doc: Document, target: str) -> bytes:
    if target == "png":
        from game.render.card import card_png

        return card_png(doc)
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


def _checked(doc: Document, options: Namespace) -> bytes:
    with naming(label(options.source)):
        data = _converted(doc, options.to)
        if options.to != "text":  # A drawing is for people first, and may be of any length.
            check_readable(data)
    return data


def _convert_into(options: Namespace) -> None:
    path, target = Path(options.output), target_of(options.output)
    loaded, foreign, doubts, *_ = read_source(options.source, options)
    loses = options.to in ("fumen", "text") or doubts or (foreign and loaded.warnings)
    if target and loses and is_source(path, options.source):
        cause = "it is the source, and the conversion would lose part of it; name another file"
        raise BadInputError(cause, options.output)
    write_to(options.output, target, _checked(loaded.document, options))


def convert(options: Namespace) -> int:
    if options.to == "png" and not options.output and sys.stdout.isatty():
        print("blockfall convert: a picture needs -o FILE", file=sys.stderr)
        return 2
    if options.output in (None, "-"):
        sys.stdout.buffer.write(_checked(load(options.source, options), options))
        return 0
    with writing(options.output):
        _convert_into(options)
    return 0


def verify(options: Namespace) -> int:
    doc, source = load(options.source, options), label(options.source)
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
