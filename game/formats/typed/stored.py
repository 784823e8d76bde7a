"""Telling a file that the game saved from a typed one: it spells out the usual defaults."""

from typing import Any

from game.formats.model.base import Model, inner_fields
from game.formats.model.board import CellKind


def spells_out_defaults(data: Any, model: type[Model]) -> bool:
    """Whether each object in `data` has the fields that the game always writes."""
    if isinstance(data, list):
        return all(spells_out_defaults(one, model) for one in data if isinstance(one, dict))
    if not isinstance(data, dict):
        return True
    has_all = all(map(data.__contains__, model.ALWAYS_WRITTEN))
    if not has_all or (model is CellKind and "color" not in data and "wall" not in data):
        return False
    for name, inner in inner_fields(model).items():
        value = data.get(name)
        parts = [*value.values()] if inner.is_legend and isinstance(value, dict) else value
        if not spells_out_defaults(parts, inner.model):
            return False
    return True
