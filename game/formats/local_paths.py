"""Keeping paths on this computer out of what is written, since they hold the user's name."""

import re
from typing import Any

_WEB_ADDRESS = re.compile(r"\s*https?://", re.IGNORECASE)
_PATH = re.compile(
    r"(?<![\w:/.\\])(?:[A-Za-z]:[\\/]|file:/|\\\\[\w.?$-]+\\|~\w*[\\/]|(?:\.\.)?/[\w.-]++/[\w.-])"
    r"|\.\.\\"
)


def _is_local(key: str, value: object) -> bool:
    if not isinstance(value, str):
        return False
    return not _WEB_ADDRESS.match(value) if key == "$schema" else bool(_PATH.search(value))


def without_local_paths(value: Any) -> Any:
    """Of unknown fields, which no screen shows, so that nobody sees what they give away."""
    if isinstance(value, dict):
        return {
            key: without_local_paths(item)
            for key, item in value.items()
            if not (_is_local(key, item) or _is_local("", key))
        }
    if isinstance(value, list):
        return [without_local_paths(item) for item in value if not _is_local("", item)]
    return value
