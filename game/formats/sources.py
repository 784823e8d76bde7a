"""Reading a document from whatever the user has: JSON, a card, a share code or an import.

The importers are loaded only when they are needed, as they would slow every start.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from game.formats import limits
from game.formats.codecs import card_code, card_scan, codes, json_text, png_data
from game.formats.codecs.json_checks import check_size
from game.formats.completion import complete
from game.formats.documents import Loaded, read_json
from game.formats.importers.imported import Wishes
from game.formats.model import bundled
from game.formats.model.json_data import to_data
from game.formats.model.kinds import Document
from game.formats.problems import BadInputError, plain, quoted, warning
from game.formats.readings.reading import Reader, Reading
from game.language import any_of, decimal, tr, trn
from game.language.os_errors import cause_of

JSON_SUFFIXES = ".json", ".jsonc"
_PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".jfif", ".webp"
_LONGEST_NAME = 60
_WIKI_MARKUP = re.compile(r"\{[{|]")
_KEY = re.compile(r'"\s*+:')


def suffixes() -> tuple[str, ...]:
    """Of the files that are worth offering to open."""
    from game.formats.importers.registry import IMPORTERS

    return (
        *JSON_SUFFIXES,
        *_PICTURE_SUFFIXES,
        ".txt",
        *(s for one in IMPORTERS for s in one.suffixes),
    )


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Makes refusals say where the input came from."""
    try:
        yield
    except OSError as error:
        raise BadInputError(
            tr("it cannot be read: {cause}", cause=cause_of(error)), source
        ) from None
    except BadInputError as error:
        error.source = source
        raise


def _compact(doc: Document) -> bytes:
    return json.dumps(to_data(complete(doc)), ensure_ascii=False, separators=(",", ":")).encode()


def write_code(doc: Document) -> str:
    return codes.pack(_compact(doc))


def write_card_code(doc: Document) -> bytes | None:
    """What goes into the pixels of its card. None if it is too large for that."""
    code = card_code.pack(_compact(doc))
    return code if len(code) <= card_code.MOST_BYTES else None


def looks_shared(text: str) -> bool:
    """Whether pasted text is meant for the game rather than for a text field."""
    from game.formats.importers.finding import has_marked

    return codes.has_code(text) or '"blockfall-' in text or has_marked(text)


def _own(text: str, is_literal: bool = False) -> Reader:
    reading = Reading(read_json(text, is_literal))
    return lambda _: reading


def _unpacked(content: bytes, refusal: str) -> Reader:
    try:
        return _own(content.decode(), is_literal=True)
    except UnicodeDecodeError:
        raise BadInputError(refusal) from None


def shared_in(text: str) -> Reader | None:
    """The share code, or the links and codes of other programs, in some text."""
    if (content := codes.find(text)) is not None:
        return _unpacked(content, tr("this share code holds no BlockFall document"))
    from game.formats.readings.finds import reader_of_marked

    return reader_of_marked(text)


def _drawn_in(given: str | bytes) -> Reader | None:
    from game.formats.readings.finds import reader_of_unmarked

    return reader_of_unmarked(given)


def _unknown(text: str) -> BadInputError:
    from game.formats.importers.registry import readable_formats

    places = {
        "start": quoted(" ".join(text.lstrip()[:80].split())),  # not shown
        "prefix": codes.PREFIX,
        "kinds": any_of(readable_formats()),
    }
    if len(text) >= 10**6:
        return BadInputError(
            tr(
                "it is not JSON or anything else that is known here, but text of {millions} "
                "million characters that begins {start}. Give a share code ({prefix}…), a card,"
                " {kinds}",
                millions=decimal(len(text) / 1e6, ".1f"),
                **places,
            )
        )
    return BadInputError(
        trn(
            "it is not JSON or anything else that is known here, but text of {count} "
            "character that begins {start}. Give a share code ({prefix}…), a card, {kinds}",
            "it is not JSON or anything else that is known here, but text of {count} "
            "characters that begins {start}. Give a share code ({prefix}…), a card, {kinds}",
            len(text),
            **places,
        )
    )


def reader_of_text(text: str) -> Reader:
    check_size(len(text))
    text = json_text.tidied(text)
    # A document may quote a code, so whatever starts like JSON is not searched for one.
    has_keys = "{" in text and _KEY.search(text)
    is_markup = _WIKI_MARKUP.match(text, max(0, text.find("{")))
    if (is_markup or not json_text.starts_like_json(text)) and (reader := shared_in(text)):
        return reader
    if not has_keys and (reader := _drawn_in(text)):
        return reader
    if has_keys or ("{" in text and not is_markup) or text.lstrip()[:1] in ("[", ""):
        return _own(text)
    raise _unknown(text)


def _card(code: bytes, unreadable: int, wishes: Wishes) -> Reading:
    refusal = tr("this card holds no BlockFall document")
    reading = _unpacked(card_code.unpack(code), refusal)(wishes)
    if not unreadable:
        return reading
    note = warning(
        (),
        tr(
            "left out: another code in the picture, which is too small, blurred, covered or"
            " cut to be read"
        ),
    )
    loaded = reading.loaded._replace(warnings=[note, *reading.loaded.warnings])
    return reading._replace(loaded=loaded)


def _readers_of_picture(data: bytes) -> list[Reader]:
    if len(data) > limits.PICTURE_BYTES:
        most = limits.PICTURE_BYTES >> 20
        raise BadInputError(tr("this picture is larger than the limit of {most} MiB", most=most))
    fault = None
    try:
        if (code := png_data.code_in(data)) is not None:
            return [reader_of_text(code)]
    except BadInputError as error:
        fault = error  # The pixels may be whole.
    found, unreadable, refusal = card_scan.scan(data)
    if found:
        return [partial(_card, one, unreadable) for one in found]
    if fault or refusal:
        raise fault or BadInputError(refusal)
    if reader := _drawn_in(data):
        return [reader]
    cause = tr(
        "this picture holds no BlockFall data, and pixel art has to be a PNG. {advice}",
        advice=png_data.IF_STRIPPED,
    )
    raise BadInputError(cause)


def readers_of(data: bytes) -> list[Reader]:
    """One for each card in a picture, and otherwise just one."""
    if png_data.is_picture(data):
        return _readers_of_picture(data)
    check_size(len(data))
    try:
        return [reader_of_text(json_text.decode(data))]
    except BadInputError:
        if not png_data.was_picture(data):
            raise
    raise BadInputError(
        tr(
            "this is a picture that arrived as text, which spoils it. Copy it as a picture,"
            " or save "
            "it and drop the file on the window"
        )
    )


def _as_pages(cards: Sequence[Reader], wishes: Wishes) -> Reading:
    if not 1 <= wishes.page <= len(cards):
        raise BadInputError(
            trn(
                "there is no page {page}: the picture has {count} card",
                "there is no page {page}: the picture has {count} cards",
                len(cards),
                page=wishes.page,
            )
        )
    loaded = cards[wishes.page - 1](wishes).loaded
    return Reading(
        loaded._replace(pages=len(cards)), trn("{count} card", "{count} cards", len(cards))
    )


def reader_of(data: bytes) -> Reader:
    """Raises `BadInputError`, as the reader may for a wish that cannot be met."""
    readers = readers_of(data)
    return partial(_as_pages, readers) if readers[1:] else readers[0]


def read_text(text: str, page: int = 1) -> Loaded:
    return reader_of_text(text)(Wishes(page)).loaded


def read_bytes(data: bytes, page: int = 1) -> Loaded:
    return reader_of(data)(Wishes(page)).loaded


def read_all(data: bytes) -> list[Loaded]:
    """Every card of a screenshot, and otherwise the one document."""
    return [reader(Wishes()).loaded for reader in readers_of(data)]


def readable(data: bytes) -> bytes:
    """Raises `BadInputError` otherwise. Writing out its defaults can take a file past a limit."""
    try:
        read_bytes(data)
    except BadInputError as error:
        raise BadInputError(
            tr("it could not be read again: {problem}", problem=str(error.problems[0]))
        ) from None
    return data


def name_of(path: Path) -> str:
    """For what has no name of its own."""
    return plain(path.stem)[:_LONGEST_NAME]


def enough_of(file: BinaryIO) -> bytes:
    """To read it, or to know that it is too large."""
    data = file.read(limits.DOCUMENT_BYTES + 1)
    if len(data) > limits.DOCUMENT_BYTES and png_data.is_picture(data):
        data += file.read(limits.PICTURE_BYTES - limits.DOCUMENT_BYTES)
    return data


def file_bytes(path: Path) -> bytes:
    with naming(str(path)), path.open("rb") as file:
        return enough_of(file)


def read_file(path: Path, page: int = 1) -> Loaded:
    with naming(str(path)):
        return read_bytes(file_bytes(path), page)


def read_bundled(name: str) -> Loaded | None:
    """A bundled mode, shape set or pack, if one has that name."""
    for folder in ("modes", "shapes", "packs"):
        if known := bundled.find(folder, name):
            return read_json(bundled.text(folder, known))
    return None
