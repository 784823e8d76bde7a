"""Finding room for what floats over a screen: it covers no control, well or logo."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, sqrt

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.bubbles import Bubble
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.text_fit import touches

_GAP = theme.XXS


def obstacles(p: Painter, controls: Iterable[Control]) -> tuple[Box, ...]:
    boxes = (box for one in controls for box in ([one.box] if one.parts is None else one.parts))
    return tuple(box for box in (*boxes, *p.sights) if box.w > 0 and box.h > 0)


def _free_places(wanted: Box, room: Box, taken: Sequence[Box]) -> Iterator[Box]:
    """At each height that lines up with something, the nearest place in each gap."""
    x, _, w, h = wanted
    taken = sorted(box.inset(-_GAP) for box in taken)
    tops = {wanted.y, room.y, room.bottom - h, *(box.bottom for box in taken)}
    for y in sorted(tops | {box.y - h for box in taken}):
        if room.y <= y <= room.bottom - h:
            across = [box for box in taken if box.y < y + h - 0.01 and y + 0.01 < box.bottom]
            left = room.x
            for box in (*across, Box(room.right, y, 0, 0)):
                if (last := min(box.x, room.right) - w) >= left:
                    yield Box(max(left, min(x, last)), y, w, h)
                left = max(left, box.right)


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

    def cost(found: tuple[int, Box]) -> float:
        number, box = found
        hidden = sum(touches(box, text) for text in texts)
        shrunk = (forms[0].size - forms[number].size) * (theme.M + detour / 4)
        return _distance(box, near) + detour * sqrt(hidden) + theme.XL * number + shrunk

    places = [
        (number, box)
        for number, form in enumerate(forms)
        for in_the_way in (taken, (*taken, *texts))
        for box in _free_places(form.box, room, in_the_way)
    ]
    if not places:
        return None
    number, box = min(places, key=cost)
    return forms[number]._replace(box=box)
