"""Reading a document from whatever the user has: JSON, a card, a share code or an import."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.formats import bundled, limits
from game.formats.codecs import codes, json_text, png_data
from game.formats.codecs.json_checks import check_size
from game.formats.documents import Loaded, complete, read_json, to_data
from game.formats.foreign.importers import IMPORTERS
from game.formats.model.kinds import Document
from game.formats.problems import BadInputError, in_a_list, quoted


def suffixes() -> tuple[str, ...]:
    """Of the files that are worth offering to open."""
    return ".json", ".png", ".txt", ".jsonc", *(s for one in IMPORTERS for s in one.suffixes)


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Makes refusals say where the input came from."""
    try:
        yield
    except OSError as error:
        raise BadInputError(f"it cannot be read: {error.strerror}", source) from None
    except BadInputError as error:
        raise BadInputError(error.problems, source) from None


def write_code(doc: Document) -> str:
    return codes.pack(
        json.dumps(to_data(complete(doc)), ensure_ascii=False, separators=(",", ":")).encode()
    )


def looks_shared(text: str) -> bool:
    """Whether pasted text is meant for the game rather than for a text field."""
    return codes.has_code(text) or '"blockfall-' in text or any(i.sign in text for i in IMPORTERS)


def read_shared(text: str, page: int = 1) -> Loaded | None:
    """The share code or foreign format in some text, if there is one."""
    if (content := codes.find(text)) is not None:
        return read_json(json_text.decode(content))
    return next(filter(None, (importer.read(text, page) for importer in IMPORTERS)), None)


def read_text(text: str, page: int = 1) -> Loaded:
    check_size(len(text))
    text = json_text.tidied(text)
    # A document may quote a code, so whatever starts like JSON is read as that.
    if json_text.starts_like_json(text) or not text.strip():
        return read_json(text)
    if loaded := read_shared(text, page):
        return loaded
    if "{" in text or text.lstrip().startswith("["):
        return read_json(text)
    amount = f"{len(text) / 1e6:.1f} million" if len(text) >= 10**6 else f"{len(text):,}"
    start = quoted(" ".join(text.lstrip()[:80].split()))
    kinds = in_a_list(["JSON", "a card", "a share code", *(one.name for one in IMPORTERS)], "or")
    starts = [f"{one.name} with {one.start}" for one in IMPORTERS]
    advice = in_a_list([f"A share code begins with {codes.PREFIX}", *starts], "and")
    raise BadInputError(
        f"it is not {kinds}, but text of {amount} characters that begins {start}. {advice}"
    )


def read_bytes(data: bytes, page: int = 1) -> Loaded:
    check_size(len(data))
    return read_text(
        png_data.code_in(data) if png_data.is_picture(data) else json_text.decode(data), page
    )


def file_bytes(path: Path) -> bytes:
    """Enough of a file to read it, or to know that it is too large."""
    with naming(str(path)), path.open("rb") as file:
        return file.read(limits.DOCUMENT_BYTES + 1)


def read_file(path: Path, page: int = 1) -> Loaded:
    with naming(str(path)):
        return read_bytes(file_bytes(path), page)


def read_bundled(name: str) -> Loaded | None:
    """A bundled mode, shape set or pack, if one has that name."""
    for folder in ("modes", "shapes", "packs"):
        if known := bundled.find(folder, name):
            return read_json(bundled.text(folder, known))
    return None
