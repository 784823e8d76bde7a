"""Sets of cells of many boards. A **plane** is an array by column and board, and each entry, a
**lane**, has a bit for each row. So a step sideways is a slice, and a step up or down a shift.
Most functions also take a stack of planes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.board.grid import Grid
from game.search.work_meter import WorkMeter

Plane = NDArray[Any]
Planes = NDArray[Any]
"""By plane, column and board."""
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
"""One for each board, as are flags."""
Lane = np.dtype[Any]

MOST_ROWS = 64
_A_CALL, _BYTES_A_UNIT = 1.6, 14_000
"""The work of one operation of NumPy: for calling it, and for its bytes."""
_FEWEST_TO_SORT_OUT, _FEW = 600, 5


class UndecidedError(Exception):
    """Only the engine can tell how the game goes on."""


class PlaneMeter(WorkMeter):
    __slots__ = ()

    def spend(self, operations: float, plane: Plane) -> None:
        self.work += operations * (_A_CALL + plane.nbytes / _BYTES_A_UNIT)

    def taken(self, planes: Planes, which: Numbers) -> Planes:
        """Some of the boards, of any array that has them as its last axis."""
        self.work += 2 + planes.size / planes.shape[-1] * len(which) / 1400
        return planes.take(which, -1)

    def put(self, planes: Planes, which: Numbers, part: Planes) -> None:
        self.work += 4 + part.size / 1000
        planes[..., which] = part


def are_few(some: int, boards: int) -> bool:
    """Whether it pays to take them out of the batch, and go on with them alone."""
    return boards >= _FEWEST_TO_SORT_OUT and some * _FEW < boards


def lane_for(rows: int) -> Lane:
    if rows > MOST_ROWS:
        raise UndecidedError
    return np.dtype(np.uint16 if rows <= 16 else np.uint32 if rows <= 32 else np.uint64)


def rows_in(lane: Lane) -> int:
    return 8 * lane.itemsize


def rows_under(row: int, lane: Lane) -> int:
    return (1 << max(0, min(row, rows_in(lane)))) - 1


def plane_of(masks: Sequence[int], grid: Grid, lane: Lane) -> Plane:
    """The engine's sets of cells, each as a board. Rows that do not fit are left out."""
    rows = rows_in(lane)
    size, kept = rows * grid.stride // 8, grid.below(rows)
    data = b"".join([(mask & kept).to_bytes(size, "little") for mask in masks])
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    columns = bits.reshape(len(masks), rows, grid.stride).transpose(2, 0, 1)[:-1]
    packed = np.packbits(np.ascontiguousarray(columns), 2, "little")
    return packed.view(lane.newbyteorder("<"))[..., 0].astype(lane)


@lru_cache(maxsize=4096)
def places_of(mask: int, grid: Grid, lane: Lane) -> Plane:
    """For all boards alike."""
    return plane_of([mask], grid, lane)


def masks_of(plane: Plane, grid: Grid) -> list[int]:
    """The reverse of `plane_of`."""
    lanes = plane.astype(plane.dtype.newbyteorder("<"))[..., None].view(np.uint8)
    bits = np.zeros((plane.shape[1], rows_in(plane.dtype), grid.stride), np.uint8)
    bits[..., :-1] = np.unpackbits(lanes, 2, bitorder="little").transpose(1, 2, 0)
    boards = np.packbits(bits.reshape(len(bits), -1), 1, "little")
    return [int.from_bytes(board.tobytes(), "little") for board in boards]


def merged(planes: Planes) -> Plane:
    """The cells of any plane of a stack; or, of one plane, the rows that hold a cell."""
    return np.bitwise_or.reduce(planes)


def has_any(plane: Plane) -> Flags:
    return merged(plane) != 0


def is_empty(array: NDArray[Any]) -> bool:
    return not np.count_nonzero(array)


def top_of(plane: Plane) -> int:
    """How many rows reach up to the highest cell of any board."""
    return int(plane.max(initial=0)).bit_length()


def counted(plane: Plane) -> Numbers:
    return np.bitwise_count(plane).sum(-2, dtype=np.int16)


def rows_used(cells: Plane) -> Numbers:
    return np.bitwise_count(merged(cells))


def filling(flags: Flags, lane: Lane) -> Plane:
    """Every row where a flag is set."""
    return np.negative(flags.astype(lane))


def lifted(plane: Plane, up: int) -> Plane:
    return plane << up if up > 0 else plane >> -up if up else plane


def moved(plane: Plane, right: int, up: int = 0) -> Plane:
    """It may be the same array, if nothing moves."""
    if not right:
        return lifted(plane, up)
    found, width = np.zeros(plane.shape, plane.dtype), plane.shape[-2]
    if abs(right) < width:
        source = plane[..., max(0, -right) : width - max(0, right), :]
        target = found[..., max(0, right) : width + min(0, right), :]
        if up:
            (np.left_shift if up > 0 else np.right_shift)(source, abs(up), target)
        else:
            target[...] = source
    return found


def around(cells: Plane) -> Plane:
    found = cells << 1
    found |= cells >> 1
    found[..., 1:, :] |= cells[..., :-1, :]
    found[..., :-1, :] |= cells[..., 1:, :]
    return found


def two_of(a: Plane, b: Plane, c: Plane, d: Plane) -> Plane:
    return a & b | c & d | (a | b) & (c | d)


def three_of(a: Plane, b: Plane, c: Plane, d: Plane) -> Plane:
    return a & b & (c | d) | c & d & (a | b)


def sides_of(cells: Plane) -> tuple[Plane, Plane, Plane, Plane]:
    return moved(cells, 1), moved(cells, -1), cells << 1, cells >> 1


def at_or_under(cells: Plane) -> Plane:
    shift, found = 2, cells | cells >> 1
    while shift < rows_in(cells.dtype):
        found |= found >> shift
        shift += shift
    return found


def risen(cells: Plane, within: Plane) -> Plane:
    """Those cells of `within`, and what lies over them without a break. A carry runs up."""
    return (cells + within ^ within | cells) & within


def alike(labels: Planes, right: int, up: int) -> Plane:
    """The places that have the label of the place so far away. A label has a plane for each bit."""
    return ~merged(labels ^ moved(labels, -right, -up))


def flooded(cells: Plane, right: Plane, up: Plane, down: Plane, meter: PlaneMeter) -> Plane:
    """What they lead to. `right` and `up` are the cells that lead to the one on that side, and
    `down` those that the one above leads to. Sideways, links go both ways."""
    while True:
        grown = cells & up
        grown += up
        grown ^= up
        grown |= cells
        grown[1:] |= grown[:-1] & right[:-1]
        grown[:-1] |= grown[1:] & right[:-1]
        grown |= grown >> 1 & down
        meter.spend(13, cells)
        growth = merged(grown ^ cells)
        if not (growing := int(np.count_nonzero(growth))):
            return grown
        if are_few(growing, len(growth)):
            which = np.flatnonzero(growth)
            cells, right, up, down = (meter.taken(one, which) for one in (grown, right, up, down))
            meter.put(grown, which, flooded(cells, right, up, down, meter))
            return grown
        cells = grown


def regions(
    cells: Plane, right: Plane, up: Plane, meter: PlaneMeter
) -> Iterator[tuple[Numbers, Plane]]:
    """What each of the cells is linked to, once: which boards have one more, and that one."""
    which = np.arange(cells.shape[1])
    while len(some := np.flatnonzero(has_any(cells))):
        if len(some) < len(which):
            which = which[some]
            cells, right, up = (meter.taken(plane, some) for plane in (cells, right, up))
        seed, is_due = cells & np.negative(cells), np.ones(len(which), bool)
        for column in seed:
            column *= is_due
            is_due &= column == 0
        meter.spend(25, cells)
        meter.work += 3 * len(seed)
        region = flooded(seed, right, up, up, meter)
        yield which, region
        cells = cells & ~region
