"""The clear rules."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from game.search.accelerators.sieves.batch.lanes import (
    Numbers,
    Plane,
    Planes,
    alike,
    around,
    counted,
    filling,
    flooded,
    has_any,
    is_empty,
    merged,
    moved,
    regions,
    rows_used,
    sides_of,
    three_of,
    two_of,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout

BY_NEIGHBOURS = 4
"""Groups up to this size show in how many neighbours each cell has."""


def ways_of_runs(layout: PlaneLayout) -> tuple[tuple[int, int], ...]:
    return ((1, 0), (0, 1), (1, 1), (1, -1))[: 4 if layout.rules.diagonals else 2]


def links(layout: PlaneLayout, planes: Planes, cells: Plane, right: int, up: int) -> Plane:
    """Those of the cells that have another of their colour so far away."""
    linked = cells & moved(cells, -right, -up)
    if len(colors := planes[layout.colors]):
        linked &= alike(colors, right, up)
    layout.meter.spend(3 + 3 * len(colors), cells)
    return linked


def groups_of(layout: PlaneLayout, planes: Planes, cells: Plane) -> Iterator[tuple[Numbers, Plane]]:
    """Of one colour among the cells, as `regions` gives them."""
    right, up = links(layout, planes, cells, 1, 0), links(layout, planes, cells, 0, 1)
    return regions(cells, right, up, layout.meter)


def _linked_to(cells: Plane, right: Plane, up: Plane) -> Plane:
    found = (cells & up) << 1 | cells >> 1 & up
    found[1:] |= cells[:-1] & right[:-1]
    found[:-1] |= cells[1:] & right[:-1]
    return found


def _groups(layout: PlaneLayout, planes: Planes, live: Plane) -> Plane:
    if (match := layout.rules.match) < 2:
        return live
    right, up = links(layout, planes, live, 1, 0), links(layout, planes, live, 0, 1)
    sides = right, moved(right, 1), up, up << 1
    layout.meter.spend(10 * min(match, BY_NEIGHBOURS), live)
    if match == 2:
        return merged(np.stack(sides))
    seeds = two_of(*sides)
    if match > 3:
        seeds = three_of(*sides) | seeds & _linked_to(seeds, right, up)
    if match <= BY_NEIGHBOURS:
        return seeds | _linked_to(seeds, right, up)
    found = np.zeros_like(live)
    for which, group in regions(seeds, right, up, layout.meter):
        found[:, which] |= group * (counted(group) >= match)
    return found


def _runs(layout: PlaneLayout, planes: Planes, live: Plane) -> Iterator[tuple[int, int, Plane]]:
    """For each direction, the cells from which `match` of one colour go that way."""
    for right, up in ways_of_runs(layout):
        starts = live if layout.rules.match < 2 else links(layout, planes, live, right, up)
        for _ in range(layout.rules.match - 2):
            if is_empty(starts):
                break
            starts = starts & moved(starts, -right, -up)
            layout.meter.spend(4, live)
        if not is_empty(starts):
            yield right, up, starts


def _along(layout: PlaneLayout, cells: Plane, right: int, up: int) -> Plane:
    """With the rest of the runs that begin at them."""
    for _ in range(layout.rules.match - 1):
        cells = cells | moved(cells, right, up)
        layout.meter.spend(3, cells)
    return cells


def _bridges(layout: PlaneLayout, planes: Planes, live: Plane) -> Plane:
    found, right = np.zeros_like(live), links(layout, planes, live, 1, 0)
    if len(which := np.flatnonzero(right[:-1].all(0))):
        up = links(layout, planes, live, 0, 1)
        cells, right, up = (layout.meter.taken(plane, which) for plane in (live, right, up))
        for edge in (0, -1):
            seeds = np.zeros_like(cells)
            seeds[edge] = cells[edge]
            cells = flooded(seeds, right, up, up, layout.meter)
        layout.meter.put(found, which, cells)
    return found


def _rows(layout: PlaneLayout, planes: Planes, seen: Plane) -> Plane:
    layout.meter.spend(4, seen)
    return seen & np.bitwise_and.reduce(layout.well(seen.dtype).solid(planes[FILLED]))


def _columns(layout: PlaneLayout, planes: Planes, seen: Plane) -> Plane:
    well = layout.well(seen.dtype)
    is_full = well.solid(planes[FILLED]) & well.inside == well.inside
    layout.meter.spend(7, seen)
    return seen & well.inside & filling(is_full, seen.dtype)


def _all_runs(layout: PlaneLayout, planes: Planes, live: Plane) -> Plane:
    found = np.zeros_like(live)
    for right, up, starts in _runs(layout, planes, live):
        found |= _along(layout, starts, right, up)
    return found


def _count_rows(layout: PlaneLayout, planes: Planes, cells: Plane, gone: Plane) -> Numbers:
    return rows_used(_rows(layout, planes, gone)).astype(np.int64)


def _count_lines(layout: PlaneLayout, planes: Planes, cells: Plane, gone: Plane) -> Numbers:
    columns = np.count_nonzero(_columns(layout, planes, gone), 0)
    return _count_rows(layout, planes, cells, gone) + columns


def _count_groups(layout: PlaneLayout, planes: Planes, cells: Plane, gone: Plane) -> Numbers:
    count = np.zeros(cells.shape[1], np.int64)
    for which, group in groups_of(layout, planes, cells):
        count[which] += has_any(group & layout.meter.taken(gone, which))
    return count


def _count_runs(layout: PlaneLayout, planes: Planes, cells: Plane, gone: Plane) -> Numbers:
    count = np.zeros(cells.shape[1], np.int64)
    for right, up, starts in _runs(layout, planes, cells):
        hit = _along(layout, starts, right, up) & gone
        linked = links(layout, planes, cells, right, up)
        while not is_empty(more := moved(hit, -right, -up) & linked & ~hit):
            hit |= more
        count += counted(starts & ~moved(starts, right, up) & hit)
    return count


class _Rule(NamedTuple):
    find: Callable[[PlaneLayout, Planes, Plane], Plane]
    """Among the cells that it can take."""
    clears: Callable[[PlaneLayout, Planes, Plane, Plane], Numbers]


_RULES = {
    "rows": _Rule(_rows, _count_rows),
    "lines": _Rule(lambda *board: _rows(*board) | _columns(*board), _count_lines),
    "groups": _Rule(_groups, _count_groups),
    "runs": _Rule(_all_runs, _count_runs),
    "bridges": _Rule(_bridges, _count_groups),
    "none": _Rule(lambda layout, planes, seen: np.zeros_like(seen), _count_rows),
}


def matched(layout: PlaneLayout, planes: Planes) -> Plane:
    """What the rule finds, without the inert cells that go with a match."""
    rules = layout.rules
    cells = layout.live(planes) if rules.clear_traits.by_color else planes[FILLED]
    seen = cells & layout.well(planes.dtype).shown if rules.hidden_rows else cells
    return _RULES[rules.clear].find(layout, planes, seen)


def count_of_clears(layout: PlaneLayout, planes: Planes, cells: Plane, gone: Plane) -> Numbers:
    """Of those that the rule has `matched` as these cells, and of which a cell is `gone`."""
    return _RULES[layout.rules.clear].clears(layout, planes, cells, gone & cells)


def with_touching_inert(layout: PlaneLayout, planes: Planes, cells: Plane) -> Plane:
    if not (layout.has_inert and layout.rules.clear_traits.by_color):
        return cells
    touched = around(cells) & layout.inert(planes) & layout.well(planes.dtype).shown
    if layout.has_tough:
        touched &= ~planes[layout.tough.start] | two_of(*sides_of(cells))
    layout.meter.spend(8 + 14 * layout.has_tough, cells)
    return cells | touched
