"""Telling a file that the game saved from a typed one: it spells out the usual defaults."""

from collections.abc import Callable
from typing import Any

from game.formats.model.board import CellKind
from game.formats.model.fields import Model
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, PackDoc, StageDoc, WellDoc
from game.formats.model.recording import HandlingDoc, Solution
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc


def _has_all(data: Any, model: type[Model]) -> bool:
    return isinstance(data, dict) and all(map(data.__contains__, model.ALWAYS_WRITTEN))


def _each(items: Any, is_stored: Callable[[Any], bool]) -> bool:
    return isinstance(items, list) and all(map(is_stored, items))


def _is_stored_set(data: Any) -> bool:
    is_set = _has_all(data, ShapeSetDoc)
    return is_set and _each(data.get("shapes"), lambda shape: _has_all(shape, ShapeDoc))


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
        and _each(data.get("stages", []), _is_stored_part)
    )


def spells_out_defaults(data: Any, kind: type[Model]) -> bool:
    """Of a set, a level or a pack."""
    if kind is PackDoc:
        return _has_all(data, PackDoc) and _each(data.get("levels"), _is_stored_level)
    return _is_stored_level(data) if kind is LevelDoc else _is_stored_set(data)
