"""What the levels from different formats have in common."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

from game.formats import limits
from game.language import tr

WALL, GARBAGE = "=", "X"
WIDTH, HEIGHT = 10, 20
ROW_RULES = {"gravity": "row", "start_level": 0}
_LARGEST = tr(
    "a well is at most {width} by {height}", width=limits.WELL_WIDTH, height=limits.WELL_HEIGHT
)
_HEADROOM, _USUAL_PREVIEWS = 4, 5


def too_large(size: str) -> str:
    # Translators: two whole clauses, as in "it is 50 by 9, and a well is at most 40 by 60".
    return tr("{size}, and {limit}", size=size, limit=_LARGEST)


def rows_of(cells: str, width: int) -> list[str]:
    """From the top left, without the empty rows above the cells."""
    first = (len(cells) - len(cells.lstrip("."))) // width * width
    return [cells[at : at + width] for at in range(first, len(cells), width)]


def previews_for(queue: Sized) -> int:
    """A puzzle is thought through from the start, so all of a short queue is in view."""
    coming = len(queue) - 1
    return coming if _USUAL_PREVIEWS < coming <= limits.PREVIEWS else _USUAL_PREVIEWS


def row_level(
    name: str,
    rows: Sequence[str],
    width: int = WIDTH,
    queue: Sequence[str] = (),
    legend: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """As the tetromino games play it, at speed 0."""
    height = max(HEIGHT, len(rows), min(len(rows) + _HEADROOM, limits.WELL_HEIGHT))
    drawn, kinds = set("".join(rows)), {WALL: {"wall": True}, **(legend or {})}
    return {
        "name": name,
        "well": {"width": width, "height": height},
        "rules": ROW_RULES | {"previews": previews_for(queue)},
        "board": {"rows": list(rows), "legend": {c: kinds[c] for c in kinds if c in drawn}},
        "queue": list(queue) or None,
    }
