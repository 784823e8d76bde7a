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
from game.formats.model.fields import SAID_VERSION, Model, folded, pick_keyword
from game.formats.model.kinds import KINDS, Document
from game.formats.model.level import LevelDoc, PackDoc, StageDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc, complete_set, set_problems
from game.formats.model.validation import unknown_fields, validate, version_of_field
from game.formats.model.versions import VERSION, later_fields, unused_fields, written_name
from game.formats.problems import MOST_PROBLEMS, BadInputError, Place, Problem, has_error, quoted
from game.formats.typed.color_names import color_slots, name_colors
from game.formats.typed.drawings import levels_of, redraw
from game.formats.typed.parts import key_for
from game.formats.typed.puyo_letters import color_letters
from game.formats.typed.stored import spells_out_defaults

_LEVEL_KEYS = {folded(name) for name in LevelDoc.model_fields.keys() - ShapeSetDoc.model_fields}
_INNER: dict[type[Model], dict[str, type[Model]]] = {
    LevelDoc: {"shapes": ShapeSetDoc, "stages": StageDoc},
    StageDoc: {"shapes": ShapeSetDoc},
    PackDoc: {"levels": LevelDoc},
    ReplayDoc: {"level": LevelDoc},
}
"""The fields that lead to documents inside others."""
_HEADERS, _LISTS = ("format", "version"), ("levels", "stages")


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


def _kind_of(data: dict[str, Any]) -> type[Document]:
    given = {folded(key): value for key, value in data.items() if value is not None}
    if "format" in given:
        try:
            return KINDS[pick_keyword(given["format"], tuple(KINDS))]
        except ValueError as error:
            raise BadInputError([Problem(("format",), str(error))]) from None
    if "players" in given:
        return ReplayDoc
    if "levels" in given:
        return PackDoc
    if given.keys() & _LEVEL_KEYS:
        return LevelDoc
    if "shapes" in given:
        return ShapeSetDoc if isinstance(given["shapes"], list) else LevelDoc
    raise BadInputError('it is not a BlockFall document: it has no "format" and no "shapes"')


def _checked_version(value: object, place: Place) -> int:
    try:
        number = float(str(value))
    except ValueError:
        number = 0
    if number > VERSION:
        cause = f"version {quoted(value)} needs a newer BlockFall; this one reads up to {VERSION}"
        raise BadInputError([Problem(place, cause)])
    if number not in range(1, VERSION + 1):
        cause = f"it should be a whole number from 1 to {VERSION}, not {quoted(value)}"
        raise BadInputError([Problem(place, cause)])
    return int(number)


def _said_version(data: dict[str, Any], kind: type[Model], place: Place) -> int | None:
    """Checks `format` and `version` before all else: a newer file's other faults mean nothing."""
    said: dict[str, Any] = {}
    for key, value in data.items():
        if (name := folded(key)) in said:
            raise BadInputError([Problem(place, f"the key {quoted(name)} is repeated")])
        if name in _HEADERS:
            said[name] = value
    version, given = said.get("version"), said.get("format")
    version = None if version is None else _checked_version(version, (*place, "version"))
    expected = kind.model_fields["format"].default
    if given is not None and folded(str(given)) != folded(expected):
        cause = f"it should be {quoted(expected)}, not {quoted(given)}"
        raise BadInputError([Problem((*place, "format"), cause)])
    return version


def _without_headers(data: Any, kind: type[Model], place: Place, version: int = VERSION) -> Any:
    if not isinstance(data, dict):
        return data
    body: dict[object, Any] = {}
    headers = _HEADERS if kind in KINDS.values() else ()
    if headers and (said := _said_version(data, kind, place)):
        body[SAID_VERSION] = version = said
    for key, value in data.items():
        name = folded(key)
        inner = _INNER.get(kind, {}).get(name)
        if name in headers:
            continue
        if not inner or later_fields(kind).get(name, 0) > version:
            body[key] = value
        elif name in _LISTS and isinstance(value, list):
            items = enumerate(value)
            body[key] = [
                _without_headers(one, inner, (*place, name, n), version) for n, one in items
            ]
        else:
            if isinstance(value, list) and inner is ShapeSetDoc:
                value = {"shapes": value}  # A level's shapes, without the set around them.
            body[key] = _without_headers(value, inner, (*place, name), version)
    return body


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


def _with_legend_in_set(level: dict[str, Any]) -> dict[str, Any]:
    """A set that has been given a well or rules is a level, and its legend is still its shapes'."""
    legend, shapes = key_for(level, "legend"), key_for(level, "shapes")
    if legend is None or shapes is None or not isinstance(level[shapes], list):
        return level
    rest = {key: value for key, value in level.items() if key != legend}
    return rest | {shapes: {"legend": level[legend], "shapes": level[shapes]}}


def _as_meant(body: Any, kind: type[Document], is_stored: bool) -> tuple[Document, list[Problem]]:
    """A file, in which a person may have typed drawings and the names of colours."""
    problems = redraw(body, kind, is_stored)
    try:
        doc = validate(kind, body)
    except BadInputError as error:
        faults = [one for one in problems if one.is_error]
        raise BadInputError([*faults, *error.problems][:MOST_PROBLEMS]) from None
    if has_error(problems):
        raise BadInputError([one for one in problems if one.is_error][:MOST_PROBLEMS])
    parts = [(level, is_later) for _, level, is_later in levels_of(body, kind)]
    typed = zip(parts, levels_in(doc), strict=True) if parts and not is_stored else ()
    lettered = [color_letters(data, level, is_later) for (data, is_later), level in typed]
    doc = validate(kind, body) if any(lettered) else doc
    slots = [color_slots(*part) for part in parts]
    levels = zip(slots, levels_in(doc), strict=True) if any(slots) else ()
    renamed = [name_colors(named, level) for named, level in levels if named]
    return validate(kind, body) if any(renamed) else doc, problems


def read_data(data: Any, is_literal: bool = False) -> Loaded:
    """A document from parsed JSON. Raises `BadInputError` with every fault found.

    `is_literal` says that a program wrote it, as in a share code, so that nothing is a slip."""
    if not isinstance(data, dict):
        raise BadInputError("it is not a BlockFall document: it should be an object in { }")
    kind = _kind_of(data)
    notes: list[Problem] = []
    if is_literal or kind is ReplayDoc:
        is_stored, doc = True, validate(kind, _without_headers(data, kind, ()))
    else:
        is_stored = spells_out_defaults(data, kind)
        body = _without_headers(_with_legend_in_set(data) if kind is LevelDoc else data, kind, ())
        doc, notes = _as_meant(body, kind, is_stored)
    problems = problems_of(doc, is_stored) + notes + unknown_fields(doc)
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


def to_data(value: Any, version: int = VERSION, keeps_paths: bool = False) -> Any:
    """Plain JSON values in canonical order, without the fields that say nothing."""
    if isinstance(value, Model):
        return _model_data(value, version, keeps_paths)
    if isinstance(value, dict):
        return {key: to_data(item, version, keeps_paths) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_data(item, version, keeps_paths) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _model_data(model: Model, version: int, keeps_paths: bool) -> dict[str, Any]:
    values = model.__dict__
    if type(model) in KINDS.values():
        # Inside a document of version 1, nothing needs more.
        version = model.least_version() if version > 1 else 1
        values = values | {"version": version}
    data, unused, later = {}, unused_fields(model), later_fields(type(model))
    for name, field in type(model).model_fields.items():
        if name in unused:
            continue
        item = to_data(values[name], version, keeps_paths)
        if name in later or not (item is None or item in ("", {}, [])) or field.is_required():
            data[name] = item

    def spelled(key: str) -> str:
        # A field that its file's version lacked must not come alive as the version rises.
        name = written_name(key)
        return name if (version_of_field(model, name) or 0) > version else key

    extra = model.model_extra or {}
    extra = extra if keeps_paths or not extra else without_local_paths(extra)
    data.update(_sorted_keys({spelled(key): item for key, item in extra.items()}))
    return data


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
