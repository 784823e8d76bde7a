"""The offsets that a turn tries, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.pieces.shapes import KickTable, Pose, Shape

CLOCKWISE, HALF, ANTICLOCKWISE = 1, 2, -1
FLIP = 0
"""Goes where a direction of turning does, but mirrors the piece."""
FLIP_KICKS = ((0, 0), (-1, 0), (1, 0))


class Turning(NamedTuple):
    """The rules that change a shape's states, kicks or entry."""

    flips: bool = False
    half_kicks: bool = False
    entry_at: Point | None = None


USUAL_TURNING = Turning()


def _with_reverse_turns(clockwise: Sequence[Sequence[Point]]) -> KickTable:
    """In SRS, turning back tries the same offsets negated."""
    table = {}
    for state, offsets in enumerate(clockwise):
        after = (state + 1) % 4
        table[state, after] = ((0, 0), *offsets)
        table[after, state] = ((0, 0), *((-x, -y) for x, y in offsets))
    return table


NAMED_KICKS: dict[str, KickTable] = {
    "auto": {},
    "none": {(old, new): ((0, 0),) for old in range(4) for new in range(4) if old != new},
    "srs": _with_reverse_turns(
        [
            [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
            [(1, 0), (1, -1), (0, 2), (1, 2)],
            [(1, 0), (1, 1), (0, -2), (1, -2)],
            [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ]
    ),
    "srs-i": _with_reverse_turns(
        [
            [(-2, 0), (1, 0), (-2, -1), (1, 2)],
            [(-1, 0), (2, 0), (-1, 2), (2, -1)],
            [(2, 0), (-1, 0), (2, 1), (-1, -2)],
            [(1, 0), (-2, 0), (1, -2), (-2, 1)],
        ]
    ),
}


def listed_kicks(shape: Shape, old: int, new: int) -> Sequence[Point] | None:
    """The shape's own offsets for a turn, or None where the turn is automatic."""
    table = NAMED_KICKS[shape.kicks] if isinstance(shape.kicks, str) else shape.kicks
    return table.get((old, new))


def auto_kicks(
    old: Pose, new: Pose, direction: int, turning: Turning = USUAL_TURNING
) -> list[Point]:
    least = 0 if direction == HALF and not turning.half_kicks else 1

    def span(near_edges: int, growth: int) -> range:
        shifts = (-least, least, near_edges, near_edges - growth)
        return range(min(shifts), max(shifts) + 1)

    side = -1 if direction == ANTICLOCKWISE else 1
    offsets = [
        (x, y)
        for x in span(old.left - new.left, new.width - old.width)
        for y in span(old.bottom - new.bottom, new.height - old.height)
    ]
    offsets.sort(key=lambda k: (abs(k[0]) + abs(k[1]), k[1] > 0, abs(k[1]), side * k[0]))
    if turning.entry_at and new.width == 1 and new.bottom < old.bottom:
        # A piece that enters low gets over a high column only by standing up on the one beside it.
        offsets.sort(key=lambda kick: kick not in ((0, 0), (0, 1)))
    return offsets
