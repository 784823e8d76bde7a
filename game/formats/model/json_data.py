"""A model as plain JSON values."""

import re
from typing import Any

from game.formats.model.base import Model, spelt

_WEB_ADDRESS = re.compile(r"\s*https?://", re.IGNORECASE)
_PATH = re.compile(
    r"(?<![\w:/.\\])(?:[A-Za-z]:[\\/]|file:/|\\\\[\w.?$-]+\\|~\w*[\\/]|(?:\.\.)?/[\w.-]++/[\w.-])"
    r"|\.\.\\"
)


def _is_local(key: str, value: object) -> bool:
    if not isinstance(value, str):
        return False
    return not _WEB_ADDRESS.match(value) if key == "$schema" else bool(_PATH.search(value))


def to_data(value: Any, keeps_paths: bool = False) -> Any:
    """Plain JSON values in canonical order, without the fields that say nothing."""
    if isinstance(value, Model):
        written = value.given_fields().union(value.ALWAYS_WRITTEN)
        names = (name for name in type(value).model_fields if name in written)
        data = {spelt(name): to_data(value.__dict__[name], keeps_paths) for name in names}
        if extra := value.model_extra:
            data |= _unknown_data(extra, keeps_paths)
        return data
    if isinstance(value, dict):
        return {key: to_data(item, keeps_paths) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_data(item, keeps_paths) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _unknown_data(value: Any, keeps_paths: bool) -> Any:
    """With sorted keys. A path holds the user's name, in a field that no screen shows."""
    if isinstance(value, dict):
        return {
            key: _unknown_data(value[key], keeps_paths)
            for key in sorted(value)
            if keeps_paths or not (_is_local(key, value[key]) or _is_local("", key))
        }
    if isinstance(value, list):
        kept = (item for item in value if keeps_paths or not _is_local("", item))
        return [_unknown_data(item, keeps_paths) for item in kept]
    return value
