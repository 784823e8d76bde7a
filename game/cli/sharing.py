"""`blockfall convert` and `blockfall verify`."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from game.cli.reading import label, load, load_pages
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.foreign.fumen.levels import to_fumen
from game.formats.model.kinds import Document
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.problems import BadInputError
from game.formats.sources import naming, read_bytes, write_code
from game.library.files import explain
from game.library.leftovers import clear_leftovers
from game.library.versioned import FileVersion, write_file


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


def _checked(doc: Document, options: Namespace) -> bytes:
    with naming(label(options.source)):
        data = _converted(doc, options.to)
        _check_readable(data)
    return data


def _is_source(path: Path, source: str) -> bool:
    """Under any name: through a link, or as standard input."""
    with suppress(OSError, ValueError):
        given = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(given, path.stat())
    return False


def _target(name: str) -> FileVersion | None:
    """Naming a file asks for it to be replaced as it is now. None for a device or a pipe."""
    path = Path(name)
    if path.is_dir() or os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119
        raise BadInputError("it names a folder; add the name of a file", name)
    return None if path.exists() and not path.is_file() else FileVersion.now(path)


def _convert_into(options: Namespace) -> None:
    path, target = Path(options.output), _target(options.output)
    loaded = load_pages(options.source, options.page)
    loses = options.to == "fumen" or loaded.pages > 1
    if target and loses and _is_source(path, options.source):
        cause = "it is the source, and the conversion would lose part of it; name another file"
        raise BadInputError(cause, options.output)
    data = _checked(loaded.document, options)
    if target:
        write_file(target, data)
        clear_leftovers([path.resolve().parent])
    else:
        path.write_bytes(data)


def convert(options: Namespace) -> int:
    if options.to == "png" and not options.output and sys.stdout.isatty():
        print("blockfall convert: a picture needs -o FILE", file=sys.stderr)
        return 2
    if options.output in (None, "-"):
        sys.stdout.buffer.write(_checked(load(options.source, options.page), options))
        return 0
    try:
        _convert_into(options)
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
