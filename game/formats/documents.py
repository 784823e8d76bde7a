"""Reading and writing whole documents as JSON."""

from functools import cache
from typing import Any, NamedTuple

from game.formats import bundled
from game.formats.building import complete_level, endless_level
from game.formats.checks.level import level_problems
from game.formats.checks.mending import mended
from game.formats.checks.pack import pack_problems
from game.formats.checks.replay import replay_problems
from game.formats.checks.slips import is_about_twins
from game.formats.codecs import json_text
from game.formats.local_paths import without_local_paths
from game.formats.migrations.headers import kind_of
from game.formats.migrations.upgrade import upgraded
from game.formats.model.fields import Model
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc, complete_set, set_problems
from game.formats.model.validation import unknown_fields, validate
from game.formats.problems import MOST_PROBLEMS, BadInputError, Problem, has_error
from game.formats.typed.color_names import with_meant_colors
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


def problems_of(doc: Document, is_stored: bool = False) -> list[Problem]:
    if isinstance(doc, ShapeSetDoc):
        return list(set_problems(doc))
    if isinstance(doc, LevelDoc):
        return level_problems(doc, is_stored)
    if isinstance(doc, ReplayDoc):
        return list(replay_problems(doc))
    return pack_problems(doc, is_stored)


def complete(doc: Document) -> Document:
    """The one form of all documents that mean the same."""
    if isinstance(doc, ShapeSetDoc):
        return complete_set(doc)
    if isinstance(doc, LevelDoc):
        return complete_level(doc)
    if isinstance(doc, ReplayDoc):
        return doc.changed(level=complete_level(doc.level))
    return doc.changed(levels=tuple(map(complete_level, doc.levels)))


def read_data(data: Any, is_literal: bool = False) -> Loaded:
    """A document from parsed JSON. Raises `BadInputError` with every fault found.

    `is_literal` says that a program wrote it, as in a share code, so that nothing is a slip."""
    kind = kind_of(data)
    data, unused = upgraded(data, kind)
    is_literal = is_literal or kind is ReplayDoc
    is_stored = is_literal or spells_out_defaults(data, kind)
    in_drawings = [] if is_literal else redraw(data, kind, is_stored)
    doc = validate(kind, data, [problem for problem in in_drawings if problem.is_error])
    doc = doc if is_literal else with_meant_colors(doc, data, is_stored)
    problems = problems_of(doc, is_stored) + in_drawings + unused + unknown_fields(doc)
    problems = sorted(problems, key=lambda p: not p.is_error)[:MOST_PROBLEMS]
    if not has_error(problems):
        return Loaded(complete(doc), problems)
    if all(is_about_twins(problem) for problem in problems if problem.is_error):
        error = MendableError(problems)
        error.document = complete(doc)
        raise error
    raise BadInputError(problems)


def read_json(text: str, is_literal: bool = False) -> Loaded:
    return read_data(json_text.parse(text), is_literal)


def to_data(value: Any, keeps_paths: bool = False) -> Any:
    """Plain JSON values in canonical order, without the fields that say nothing."""
    if isinstance(value, Model):
        written = value.given_fields().union(value.ALWAYS_WRITTEN)
        names = (name for name in type(value).model_fields if name in written)
        data = {name: to_data(value.__dict__[name], keeps_paths) for name in names}
        if extra := value.model_extra:
            data |= _sorted_keys(extra if keeps_paths else without_local_paths(extra))
        return data
    if isinstance(value, dict):
        return {key: to_data(item, keeps_paths) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_data(item, keeps_paths) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _sorted_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted_keys(value[key]) for key in sorted(value)}
    return [_sorted_keys(item) for item in value] if isinstance(value, list) else value


def write_json(doc: Document, keeps_paths: bool = False) -> str:
    """Canonical JSON. The document must have no errors.

    Only a save of the user's own design `keeps_paths`, such as that of its `$schema`."""
    return json_text.pretty(to_data(complete(doc), keeps_paths=keeps_paths)) + "\n"


@cache
def bundled_mode(name: str) -> LevelDoc:
    doc = read_json(bundled.text("modes", name)).document
    assert isinstance(doc, LevelDoc)
    return doc


@cache
def bundled_pack(name: str) -> PackDoc:
    doc = read_json(bundled.text("packs", name)).document
    assert isinstance(doc, PackDoc)
    return doc


def levels_in(doc: Document) -> tuple[LevelDoc, ...]:
    if isinstance(doc, ShapeSetDoc):
        return (endless_level(doc),)
    if isinstance(doc, PackDoc):
        return doc.levels
    return (doc.level if isinstance(doc, ReplayDoc) else doc,)
