"""Telling a file that the game saved from a typed one: it spells out every default."""

from collections.abc import Callable
from functools import cache
from typing import Any

from game.formats.model.board import CellKind
from game.formats.model.fields import Model
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, PackDoc, StageDoc, WellDoc
from game.formats.model.recording import HandlingDoc, Solution
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc
from game.formats.model.versions import later_fields

_WORKED_OUT: dict[type[Model], set[str]] = {
    ShapeDoc: {"name", "color", "pivot"},
    LevelDoc: {"well", "rules", "goal"},
    Solution: {"handling"},
}
"""Defaults that are no plain values."""


@cache
def _always_written(model: type[Model]) -> set[str]:
    fields = model.model_fields.items()
    plain = {
        name
        for name, field in fields
        if not field.default_factory and field.default not in (None, "", ())
    }
    return (plain | _WORKED_OUT.get(model, set())) - later_fields(model).keys()


def _has_all(data: Any, model: type[Model]) -> bool:
    return isinstance(data, dict) and data.keys() >= _always_written(model)


def _each(items: Any, is_stored: Callable[[Any], bool]) -> bool:
    return isinstance(items, list) and all(map(is_stored, items))


def _is_stored_set(data: Any) -> bool:
    return _has_all(data, ShapeSetDoc) and _each(data["shapes"], lambda s: _has_all(s, ShapeDoc))


def _is_stored_part(data: Any) -> bool:
    """What a level and a stage both have."""
    if not _has_all(data, StageDoc):
        return False
    shapes, goal, board = data.get("shapes", ""), data.get("goal", []), data.get("board", {})
    legend = board.get("legend", {}) if isinstance(board, dict) else None
    return (
        (isinstance(shapes, str) or _is_stored_set(shapes))
        and _each([goal] if isinstance(goal, dict) else goal, lambda one: _has_all(one, GoalDoc))
        and isinstance(legend, dict)
        and all(_has_all(kind, CellKind) for kind in legend.values())
        and all("color" in kind or "wall" in kind for kind in legend.values())
    )


def _is_stored_level(data: Any) -> bool:
    if not (_has_all(data, LevelDoc) and _is_stored_part(data)):
        return False
    solution = data.get("solution")
    return (
        _has_all(data["well"], WellDoc)
        and _has_all(data["rules"], RulesDoc)
        and (
            solution is None
            or (_has_all(solution, Solution) and _has_all(solution["handling"], HandlingDoc))
        )
        # In a file of version 1 it is an unknown field, which may hold anything.
        and (data["version"] == 1 or _each(data.get("stages", []), _is_stored_part))
    )


def spells_out_defaults(data: Any, kind: type[Model]) -> bool:
    """Of a set, a level or a pack."""
    if kind is PackDoc:
        return _has_all(data, PackDoc) and _each(data["levels"], _is_stored_level)
    return _is_stored_level(data) if kind is LevelDoc else _is_stored_set(data)
