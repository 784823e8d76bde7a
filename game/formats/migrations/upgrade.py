"""A document of any version, as one of the newest.

Versions have only added fields. An old file may have an unknown field with such a name, which
must neither change the game nor be lost. So it moves into an object named `unused` beside it.
"""

from typing import Any

from game.formats.migrations.headers import stated_version
from game.formats.migrations.old_fields import fields_after
from game.formats.model.base import UNUSED, InnerField, Model, field_names, folded, inner_fields
from game.formats.model.fields import VERSION, Header
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import MOST_PROBLEMS, Place, Problem, warning
from game.language import tr

Data = dict[str, Any]
_SUFFIX = " (unused)"  # not shown
"""How version 2 marked a field that was unknown to the file's first version."""


class _Upgrade:
    """Copies each object that stands for a model. What has another form is left to validation."""

    def __init__(self, oldest: int) -> None:
        self._oldest = oldest
        self.warnings: list[Problem] = []

    def _warn(self, place: Place, cause: str) -> None:
        if len(self.warnings) < MOST_PROBLEMS:
            self.warnings.append(warning(place, cause))

    def _field(self, value: Any, inner: InnerField, place: Place, version: int) -> Any:
        model = inner.model
        if isinstance(value, list) and model is ShapeSetDoc:
            value = {"shapes": value}  # A level's shapes, without the set around them.
        if isinstance(value, list):
            return [
                self.part(one, model, (*place, n), version) if isinstance(one, dict) else one
                for n, one in enumerate(value)
            ]
        if isinstance(value, dict) and inner.is_legend:
            return {
                key: self.part(one, model, (*place, key), version) for key, one in value.items()
            }
        return self.part(value, model, place, version)

    def part(self, data: Any, model: type[Model], place: Place, version: int) -> Any:
        """`version` is that of the document around it."""
        if not isinstance(data, dict):
            return data
        if is_document := Header in model.__mro__:
            version = max(stated_version(data, model, place) or version, self._oldest)
        names, later, inner = field_names(model), fields_after(version, model), inner_fields(model)
        new: Data = {}
        unused: Data = {}
        for key, value in data.items():
            name = names.get(key) or names.get(folded(key), "")
            if name in later:
                unused[key] = value
                self._warn(
                    (*place, key),
                    tr(
                        'kept but not used; to turn it on, write "version": {newest} (it is '
                        "read as "
                        "{version})",
                        newest=VERSION,
                        version=version,
                    ),
                )
            elif name in inner:
                new[key] = self._field(value, inner[name], (*place, name), version)
            elif is_document and name in ("format", "version"):
                new[key] = model.model_fields[name].default
            elif key.endswith(_SUFFIX) and folded(key.removesuffix(_SUFFIX)) in names:
                stem = key.removesuffix(_SUFFIX)
                unused[key if stem in data else stem] = value
                self._warn(
                    (*place, key),
                    tr(
                        'kept but not used; to turn it on, take "{suffix}" out of its name',
                        suffix=_SUFFIX,
                    ),
                )
            else:
                new[key] = value
        if isinstance(earlier := new.get(UNUSED, {}), dict):
            for key in (key for key in earlier if folded(key) in names):
                self._warn(
                    (*place, UNUSED, key),
                    tr('kept but not used; to turn it on, move it out of "{field}"', field=UNUSED),
                )
        if unused:
            can_join = isinstance(earlier, dict) and earlier.keys().isdisjoint(unused)
            new[UNUSED] = unused | (earlier if can_join else {UNUSED: earlier})
        return new


def _with_legend_in_set(level: Data) -> Data:
    """A set that has been given a well or rules is a level, and its legend is still its shapes'."""
    keys = {folded(key): key for key in level}
    legend, shapes = keys.get("legend"), keys.get("shapes")
    if legend is None or shapes is None or not isinstance(level[shapes], list):
        return level
    rest = {key: value for key, value in level.items() if key != legend}
    return rest | {shapes: {"legend": level[legend], "shapes": level[shapes]}}


def upgraded(data: Data, kind: type[Model], oldest: int = 1) -> tuple[Data, list[Problem]]:
    """A copy that later steps may change, and a warning for each field that stays unused.

    A document that states a version below `oldest` is read as that one."""
    upgrade = _Upgrade(oldest)
    data = _with_legend_in_set(data) if kind is LevelDoc else data
    return upgrade.part(data, kind, (), VERSION), upgrade.warnings


def upgraded_draft(draft: Data, kind: type[Model], has_digest: bool) -> Data:
    """Of the editor's unsaved work. The second release, which added the digest of the design's
    file, marked every draft as version 1, whatever fields it used."""
    return upgraded(draft, kind, oldest=2 if has_digest else 1)[0]
