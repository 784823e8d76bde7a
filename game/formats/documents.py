"""Reading and writing whole documents as JSON."""

from functools import cache
from typing import Any, NamedTuple

from game.formats.building import endless_level, to_level
from game.formats.checks.document import problems_as_written, problems_in_play
from game.formats.checks.lookalikes import is_about_twins
from game.formats.codecs import json_text
from game.formats.completion import complete
from game.formats.mending import mended
from game.formats.migrations.headers import kind_of
from game.formats.migrations.upgrade import upgraded
from game.formats.model import bundled
from game.formats.model.json_data import to_data
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.model.validation import unknown_fields, validate
from game.formats.problems import MOST_PROBLEMS, BadInputError, Problem, has_error
from game.formats.typed.colors import with_meant_colors
from game.formats.typed.drawings import redraw
from game.formats.typed.stored import spells_out_defaults


class Loaded(NamedTuple):
    document: Document
    warnings: list[Problem]
    pages: int = 1
    """More only where a foreign format has several."""


class MendableError(BadInputError):
    """A typed document is refused for near twins among its colours, which one click merges."""

    document: Document

    def mend(self) -> Loaded:
        """Raises `BadInputError` if other faults are left."""
        return read_data(to_data(mended(self.document, only_errors=True), keeps_paths=True))


def read_data(data: Any, is_literal: bool = False) -> Loaded:
    """A document from parsed JSON. Raises `BadInputError` with every fault found.

    `is_literal` says that a program wrote it, as in a share code, so nothing in it is guessed."""
    # Migrate it to the newest version.
    kind = kind_of(data)
    data, unused = upgraded(data, kind)
    # Make typed drawings plain, validate it, and give named colours their meaning.
    is_literal = is_literal or kind is ReplayDoc
    is_stored = is_literal or spells_out_defaults(data, kind)
    in_drawings = [] if is_literal else redraw(data, kind, is_stored)
    doc = validate(kind, data, [problem for problem in in_drawings if problem.is_error])
    doc = doc if is_literal else with_meant_colors(doc, data, is_stored)
    warnings = in_drawings + unused + unknown_fields(doc)
    # Check what is written, complete it, and check the levels that it makes.
    if has_error(problems := problems_as_written(doc)):
        raise BadInputError(_errors_first(problems + warnings))
    completed = complete(doc)
    problems += problems_in_play(doc, map(to_level, levels_in(completed)), is_stored)
    return _loaded(completed, _errors_first(problems + warnings))


def _errors_first(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: not problem.is_error)[:MOST_PROBLEMS]


def _loaded(doc: Document, problems: list[Problem]) -> Loaded:
    if not has_error(problems):
        return Loaded(doc, problems)
    if not all(is_about_twins(problem) for problem in problems if problem.is_error):
        raise BadInputError(problems)
    error = MendableError(problems)
    error.document = doc
    raise error


def problems_of(doc: Document, is_stored: bool = False) -> list[Problem]:
    """The checks of `read_data`, for a document that is being edited."""
    if has_error(problems := problems_as_written(doc)):
        return problems
    return problems + problems_in_play(doc, map(to_level, levels_in(complete(doc))), is_stored)


def read_json(text: str, is_literal: bool = False) -> Loaded:
    return read_data(json_text.parse(text), is_literal)


def write_json(doc: Document, keeps_paths: bool = False) -> str:
    """Canonical JSON. The document must have no errors.

    Only a save of the user's own design `keeps_paths`, such as that of its `$schema`."""
    return json_text.pretty(to_data(complete(doc), keeps_paths=keeps_paths)) + "\n"


@cache
def bundled_level(folder: str, name: str) -> LevelDoc:
    doc = read_json(bundled.text(folder, name)).document
    assert isinstance(doc, LevelDoc)
    return doc


def bundled_mode(name: str) -> LevelDoc:
    return bundled_level("modes", name)


@cache
def bundled_pack(name: str, folder: str = "packs") -> PackDoc:
    """The files are complete, and checking a long one would hold up a frame."""
    return PackDoc.model_validate(json_text.parse(bundled.text(folder, name)))


def levels_in(doc: Document) -> tuple[LevelDoc, ...]:
    if isinstance(doc, ShapeSetDoc):
        return (endless_level(doc),)
    if isinstance(doc, PackDoc):
        return tuple(map(doc.level_alone, range(len(doc.levels))))
    return (doc.level if isinstance(doc, ReplayDoc) else doc,)
