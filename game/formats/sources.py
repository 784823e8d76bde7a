"""Reading a document from wherever the user has it."""

from pathlib import Path

from game.formats import bundled, json_text, limits
from game.formats.documents import Loaded, read_json
from game.formats.fields import folded
from game.formats.problems import BadInputError


def read_bytes(data: bytes) -> Loaded:
    return read_json(json_text.decode(data))


def read_file(path: Path) -> Loaded:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(limits.DOCUMENT_BYTES + 1))
    except OSError as error:
        raise BadInputError(f"it cannot be read: {error.strerror}", str(path)) from None
    except BadInputError as error:
        raise BadInputError(error.problems, str(path)) from None


def read_bundled(name: str) -> Loaded | None:
    """A bundled mode or shape set, if one has that name."""
    for folder in ("modes", "shapes"):
        for known in bundled.names(folder):
            if folded(known) == folded(name):
                return read_json(bundled.text(folder, known))
    return None
