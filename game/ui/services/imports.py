"""Reading what was pasted or dropped, in a worker, for its preview."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.formats.documents import MendableError, read_data
from game.formats.importers.imported import Wishes
from game.formats.mending import first_slip
from game.formats.model.json_data import to_data
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError, Problem
from game.formats.readings.reading import Reader, Reading
from game.formats.sources import JSON_SUFFIXES, file_bytes, name_of, naming, reader_of
from game.jobs.replay_tasks import reviewed
from game.jobs.task import report
from game.replays.review import Review
from game.storage.folder import Opened, document_bytes, open_document

CLIPBOARD = "The clipboard"
ImportSource = Path | str | bytes
"""A file, pasted text or a pasted picture."""


class PreviewContent(NamedTuple):
    reading: Reading
    slip: tuple[Problem, str] | None
    """What one click mends, and the label of that button."""


class ImportedDocument(NamedTuple):
    data: bytes
    name: str
    preview: PreviewContent


class Challenge(NamedTuple):
    review: Review
    content: bytes | None
    """As a file, if it is verified."""


@lru_cache(maxsize=1)
def _reader_of(data: bytes) -> Reader:
    """Turning a page need not find all the pages again."""
    return reader_of(data)


def _preview_of(reading: Reading) -> PreviewContent:
    slip = first_slip(reading.loaded.document, reading.loaded.warnings)
    return PreviewContent(reading, slip and (slip.problem, slip.label))


def preview_as(data: bytes, wishes: Wishes) -> PreviewContent:
    return _preview_of(_reader_of(data)(wishes))


def mended(reading: Reading) -> PreviewContent:
    doc, warnings, pages = reading.loaded
    slip = first_slip(doc, warnings)
    assert slip
    loaded = read_data(to_data(slip.mend(doc), keeps_paths=True))
    return _preview_of(reading._replace(loaded=loaded._replace(pages=pages)))


def with_merged_colors(refusal: MendableError) -> ImportedDocument:
    return ImportedDocument(b"", "", _preview_of(Reading(refusal.mend())))


def verified(doc: ReplayDoc) -> Challenge:
    review, content = reviewed(doc), None
    if doc.challenge and review.is_verified:
        with suppress(BadInputError):
            content = document_bytes(doc)
    return Challenge(review, content)


def _arrival(given: ImportSource) -> ImportedDocument | Challenge:
    with naming(str(given) if isinstance(given, Path) else CLIPBOARD):
        data = file_bytes(given) if isinstance(given, Path) else given
        data = data.encode(errors="replace") if isinstance(data, str) else data
        name = name_of(given) if isinstance(given, Path) else ""
        preview = preview_as(data, Wishes(may_guess=True, name=name))
    doc = preview.reading.loaded.document
    if isinstance(doc, ReplayDoc) and doc.challenge:
        return verified(doc)
    return ImportedDocument(data, name, preview)


def arrivals(givens: Sequence[ImportSource]) -> list[ImportedDocument | Challenge | BadInputError]:
    found: list[ImportedDocument | Challenge | BadInputError] = []
    for given in givens:
        try:
            found.append(_arrival(given))
        except BadInputError as error:
            found.append(error)
        if len(givens) > 1:
            report(len(found) / len(givens))
    return found


def opened_unless_doubtful(path: Path) -> Opened | None:
    """None for a file that needs its preview, because it can be read in several ways."""
    with suppress(BadInputError):
        is_own = path.suffix.lower() in JSON_SUFFIXES
        if not is_own and _reader_of(file_bytes(path))(Wishes(may_guess=True)).doubts:
            return None
    return open_document(path, to_edit=True)
