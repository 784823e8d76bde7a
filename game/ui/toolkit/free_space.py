"""Finding room for what floats over a screen, so that it hides as little as it can."""

from collections.abc import Iterable, Sequence

from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control

Obstacle = tuple[Box, float]
"""With the cost of covering any of it. Covering all of it costs twice that."""
_OF_CONTROL, _OF_LARGE_CONTROL, _OF_TEXT = 100.0, 4.0, 1.0
_LARGE = 40_000
"""The area from which a control, such as a canvas, is still of use with a corner hidden."""


def obstacles(controls: Iterable[Control], texts: Iterable[Box] = ()) -> list[Obstacle]:
    boxes = (box for one in controls for box in ([one.box] if one.parts is None else one.parts))
    found = [(box, _OF_LARGE_CONTROL if box.w * box.h > _LARGE else _OF_CONTROL) for box in boxes]
    return found + [(box, _OF_TEXT) for box in texts]


def least_covering(places: Sequence[Box], in_the_way: Sequence[Obstacle]) -> Box:
    """The place that hides least. The first wins a tie."""
    edges = [(box.x, box.y, box.right, box.bottom, box.w * box.h, cost) for box, cost in in_the_way]
    best, least = places[0], float("inf")
    for place in places:
        left, top, right, bottom, total = place.x, place.y, place.right, place.bottom, 0.0
        for x, y, far_x, far_y, area, cost in edges:
            if y < bottom and top < far_y and x < right and left < far_x and area:
                hidden = (min(right, far_x) - max(left, x)) * (min(bottom, far_y) - max(top, y))
                if (total := total + cost * (1 + hidden / area)) >= least:
                    break
        if total < least:
            best, least = place, total
            if not total:
                break
    return best
