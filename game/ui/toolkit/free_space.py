"""Finding room for what floats over a screen: it covers no control, well or logo."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf, sqrt

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.bubbles import Bubble
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.text_fit import touches

_GAP = theme.XXS
_Edges = tuple[float, float, float, float]


def obstacles(p: Painter, controls: Iterable[Control]) -> tuple[Box, ...]:
    boxes = (box for one in controls for box in ([one.box] if one.parts is None else one.parts))
    return tuple(box for box in (*boxes, *p.sights) if box.w > 0 and box.h > 0)


def _edges(boxes: Iterable[Box]) -> list[_Edges]:
    return sorted((x - _GAP, y - _GAP, x + w + _GAP, y + h + _GAP) for x, y, w, h in boxes)


def _heights(wanted: Box, room: Box, edges: Sequence[_Edges]) -> set[float]:
    """Those at which it lines up with something."""
    tops = {wanted.y, room.y, lowest := room.bottom - wanted.h}
    for _, top, _, bottom in edges:
        tops.update((bottom, top - wanted.h))
    return {y for y in tops if room.y <= y <= lowest}


def _in_the_gaps(wanted: Box, room: Box, edges: Sequence[_Edges]) -> Iterator[Box]:
    """At its height, the nearest place in each gap that is wide enough."""
    x, y, w, h = wanted
    left, end, top, bottom = room.x, room.right, y + 0.01, y + h - 0.01
    spans = [(start, stop) for start, high, stop, low in edges if high < bottom and top < low]
    for start, stop in (*spans, (end, end)):
        if (last := min(start, end) - w) >= left:
            yield Box(max(left, min(x, last)), y, w, h)
        left = max(left, stop)


def _distance(one: Box, other: Box) -> float:
    """Between their edges, and a little for not being in line."""
    across = max(0, one.x - other.right, other.x - one.right)
    down = max(0, one.y - other.bottom, other.y - one.bottom)
    return hypot(across, down) + hypot(one.cx - other.cx, one.cy - other.cy) / 8


def nearest_free(
    forms: Sequence[Bubble],
    near: Box,
    room: Box,
    taken: Sequence[Box],
    texts: Sequence[Box],
    detour: float,
) -> Bubble | None:
    """One of the forms, which come best first and where each would best be, moved to free room.
    `detour` is how much further it goes rather than hide a line of text."""
    hard, all_edges = _edges(taken), _edges((*taken, *texts))
    best, least = None, inf
    for number, form in enumerate(forms):
        handicap = theme.XL * number + (forms[0].size - form.size) * (theme.M + detour / 4)
        above, below = near.y - form.box.h, near.bottom
        heights = _heights(form.box, room, all_edges)
        for away, y in sorted((max(0, above - y, y - below), y) for y in heights):
            if handicap + away >= least:
                break
            for edges in (all_edges, hard):
                for box in _in_the_gaps(form.box._replace(y=y), room, edges):
                    cost = handicap + _distance(box, near)
                    if edges is hard and cost < least:
                        cost += detour * sqrt(sum(touches(box, text) for text in texts))
                    if cost < least:
                        best, least = form._replace(box=box), cost
    return best
