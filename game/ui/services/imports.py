"""Reading what was pasted or dropped, in a worker, for its preview."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.formats.checks.lookalikes import MERGE
from game.formats.codecs import codes, png_data
from game.formats.documents import MendableError, read_data, write_json
from game.formats.importers.imported import Wishes
from game.formats.mending import first_slip
from game.formats.model.json_data import to_data
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError, Problem, warning
from game.formats.readings.reading import Reader, Reading
from game.formats.sources import JSON_SUFFIXES, file_bytes, name_of, naming, readers_of
from game.jobs.replay_tasks import reviewed
from game.jobs.task import report
from game.language import tr
from game.replays.highlight import AnyHighlight, highlight_of
from game.replays.review import Review
from game.storage.folder import Opened, document_bytes, open_document
from game.text.made_up_names import with_level_words

CLIPBOARD = tr("The clipboard")
_NEAR_TWINS = tr("two of its colours look alike, but they never match")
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
    highlight: AnyHighlight | None


Arrival = ImportedDocument | Challenge | BadInputError


@lru_cache(maxsize=1)
def _readers_of(data: bytes) -> list[Reader]:
    """Turning a page need not find all the pages again."""
    return readers_of(data)


def _preview_of(reading: Reading) -> PreviewContent:
    slip = first_slip(reading.loaded.document, reading.loaded.warnings)
    return PreviewContent(reading, slip and (slip.problem, slip.label))


def preview_as(data: bytes, wishes: Wishes) -> PreviewContent:
    return _preview_of(_readers_of(data)[0](wishes))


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
    return Challenge(review, content, highlight_of(doc))


def _was_sent(data: bytes, reading: Reading) -> bool:
    """Whether the game wrote it, so that its designer has had the warnings in the editor."""
    if reading.format:
        return False
    text = data.decode(errors="replace").replace("\r\n", "\n")
    return codes.has_code(text) or text == write_json(reading.loaded.document)


def _for_a_friend(reading: Reading) -> PreviewContent:
    """Without the designer's warnings, but for a slip, which spoils the game for anyone."""
    warnings = [one for one in reading.loaded.warnings if not one.place]
    if slip := _preview_of(reading).slip:
        problem, label = slip
        slip = warning((), _NEAR_TWINS if label == MERGE else problem.cause), label
        warnings.insert(0, slip[0])
    return PreviewContent(reading._replace(loaded=reading.loaded._replace(warnings=warnings)), slip)


def _arrival(data: bytes, name: str, reader: Reader) -> ImportedDocument | Challenge:
    reading = reader(Wishes(may_guess=True, name=name))
    doc, warnings, _ = reading.loaded
    if isinstance(doc, ReplayDoc):
        doc = with_level_words(doc)
        if doc.challenge:
            return verified(doc)
        reading = reading._replace(loaded=reading.loaded._replace(document=doc))
    if png_data.is_picture(data) and not reading.format:
        data = b""  # A card has only one reading, and a screenshot is large.
    if any(one.place for one in warnings) and (not data or _was_sent(data, reading)):
        return ImportedDocument(data, name, _for_a_friend(reading))
    return ImportedDocument(data, name, _preview_of(reading))


def _arrivals_in(given: ImportSource) -> list[Arrival]:
    """A screenshot may hold several cards."""
    source, name = (str(given), name_of(given)) if isinstance(given, Path) else (CLIPBOARD, "")
    found: list[Arrival] = []
    try:
        with naming(source):
            data = file_bytes(given) if isinstance(given, Path) else given
            data = data.encode(errors="replace") if isinstance(data, str) else data
            readers = _readers_of(data)
    except BadInputError as error:
        return [error]
    for reader in readers:
        try:
            with naming(source):
                found.append(_arrival(data, name, reader))
        except BadInputError as error:
            found.append(error)
    return found


def arrivals(givens: Sequence[ImportSource]) -> list[list[Arrival]]:
    """What each of them holds."""
    found = []
    for given in givens:
        found.append(_arrivals_in(given))
        if len(givens) > 1:
            report(len(found) / len(givens))
    return found


def opened_unless_doubtful(path: Path) -> Opened | None:
    """None for a file that needs its preview, because it has several readings or cards."""
    with suppress(BadInputError):
        readers = [] if path.suffix.lower() in JSON_SUFFIXES else _readers_of(file_bytes(path))
        if readers[1:] or any(reader(Wishes(may_guess=True)).doubts for reader in readers):
            return None
    return open_document(path, to_edit=True)
