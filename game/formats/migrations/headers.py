"""The `format` and `version` that a document states."""

from typing import Any

from game.formats.migrations.old_fields import fields_after
from game.formats.model.base import Model, folded
from game.formats.model.fields import VERSION, pick_keyword
from game.formats.model.kinds import KINDS, Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Place, Problem, quoted
from game.language import tr


def _version_number(value: object, place: Place) -> int:
    try:
        number = float(str(value))
    except ValueError:
        number = 0
    if number > VERSION:
        cause = tr(
            "version {version} needs a newer BlockFall; this one reads up to {newest}",
            version=quoted(value),
            newest=VERSION,
        )
        raise BadInputError([Problem(place, cause)])
    if number not in range(1, VERSION + 1):
        cause = tr(
            "it should be a whole number from 1 to {most}, not {found}",
            most=VERSION,
            found=quoted(value),
        )
        raise BadInputError([Problem(place, cause)])
    return int(number)


def stated_version(data: dict[str, Any], kind: type[Model], place: Place) -> int | None:
    """Checks `format` and `version` before all else: a newer file's other faults mean nothing."""
    stated = {folded(key): value for key, value in data.items() if value is not None}
    version, given = stated.get("version"), stated.get("format")
    version = None if version is None else _version_number(version, (*place, "version"))
    expected = kind.model_fields["format"].default
    if given is not None and folded(str(given)) != folded(expected):
        cause = tr(
            "it should be {wanted}, not {found}", wanted=quoted(expected), found=quoted(given)
        )
        raise BadInputError([Problem((*place, "format"), cause)])
    return version


def kind_of(data: Any) -> type[Document]:
    """By its `format`, or else by its other fields."""
    if not isinstance(data, dict):
        raise BadInputError(tr("it is not a BlockFall document: it should be an object in {{ }}"))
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
    of_a_level = LevelDoc.model_fields.keys() - ShapeSetDoc.model_fields
    if isinstance(given.get("shapes"), list):
        # An old set must not become a level because one of its unknown fields got a meaning.
        version = stated_version(data, LevelDoc, ()) or VERSION
        of_a_level -= fields_after(max(version, 2), LevelDoc)
        return LevelDoc if given.keys() & map(folded, of_a_level) else ShapeSetDoc
    if "shapes" in given or given.keys() & map(folded, of_a_level):
        return LevelDoc
    raise BadInputError(tr('it is not a BlockFall document: it has no "format" and no "shapes"'))
