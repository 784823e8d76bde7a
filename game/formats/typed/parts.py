"""Finding the parts of parsed JSON that has not been checked yet, and may be of any form."""

from collections.abc import Iterator
from typing import Any

from game.formats.model.base import folded
from game.formats.problems import Place

Data = dict[Any, Any]


def key_for(data: object, name: str) -> str | None:
    """As the file spells it."""
    if not isinstance(data, dict):
        return None
    if name in data:
        return name
    # Folding each of thousands of unknown keys would be slow, so first letters go first.
    initials = {char for char in {key[:1] for key in data} if name.startswith(folded(char))}
    return next((key for key in data if key[:1] in initials and folded(key) == name), None)


def field(data: Any, *names: str) -> Any:
    for name in names:
        data = None if (key := key_for(data, name)) is None else data[key]
    return data


def objects(value: object, place: Place, most: int) -> Iterator[tuple[Place, Data]]:
    """Those in a list, or the one that stands for a list of one. None of a list that is past its
    limit, so that the checks refuse it at once."""
    if isinstance(value, dict):
        yield place, value
    elif isinstance(value, list) and len(value) <= most:
        yield from (((*place, n), one) for n, one in enumerate(value) if isinstance(one, dict))


def legend_of(owner: object) -> Data:
    legend = field(owner, "legend")
    return legend if isinstance(legend, dict) else {}
