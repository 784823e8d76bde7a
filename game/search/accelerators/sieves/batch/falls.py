"""Gravity. What has no support goes down one row, again and again."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.search.accelerators.sieves.batch.clears import links
from game.search.accelerators.sieves.batch.lanes import (
    Plane,
    Planes,
    are_few,
    filling,
    flooded,
    has_any,
    is_empty,
    merged,
    moved,
    risen,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout

_Bonds = Callable[[PlaneLayout, Planes], Planes]
"""Gives the cells that are joined to the right, and upwards; or nothing, if none ever are."""


def fall(layout: PlaneLayout, planes: Planes) -> None:
    """In place."""
    for movement in _MOVEMENTS[layout.rules.gravity]:
        movement(layout, planes)


def _by_slab(layout: PlaneLayout, planes: Planes) -> Planes:
    return np.stack([planes[layout.bonds.start], np.zeros_like(planes[FILLED])])


def _by_touch(layout: PlaneLayout, planes: Planes) -> Planes:
    filled = planes[FILLED]
    return np.stack([moved(filled, -1), filled >> 1]) & filled


def _by_color(layout: PlaneLayout, planes: Planes) -> Planes:
    filled = planes[FILLED]
    return np.stack([links(layout, planes, filled, 1, 0), links(layout, planes, filled, 0, 1)])


def _as_bodies(bonds_of: _Bonds, layout: PlaneLayout, planes: Planes) -> None:
    filled = planes[FILLED]
    loose = filled ^ layout.anchored(planes) if layout.has_anchors else filled
    if not is_empty(loose & ~(layout.well(planes.dtype).solid(filled) << 1 | 1)):
        _fall_as_bodies(layout, planes, loose, bonds_of(layout, planes))


def _held(layout: PlaneLayout, planes: Planes, held: Plane, bonds: Planes) -> Plane:
    """The cells that those hold up."""
    filled = planes[FILLED]
    stacked = filled & filled >> 1
    while True:
        held = flooded(held, bonds[0], stacked, bonds[1], layout.meter)
        is_whole = True
        for whole in () if layout.rules.gravity_traits.flattens_pieces else planes[layout.wholes]:
            if not is_empty(rest := whole & ~held & filling(has_any(whole & held), held.dtype)):
                held, is_whole = held | rest, False
            layout.meter.spend(6, held)
        if is_whole:
            return held


def _fall_as_bodies(layout: PlaneLayout, planes: Planes, loose: Plane, bonds: Planes) -> None:
    """The cells that are not `loose` stay. Bodies are those of the fall's beginning."""
    filled, count = planes[FILLED], planes.shape[2]
    walls = layout.well(planes.dtype).walls
    ground = walls << 1 | 1
    while True:
        held = risen(filled & ground | filled ^ loose, filled)
        layout.meter.spend(10, filled)
        if len(bonds) and not is_empty(filled ^ held):
            held = _held(layout, planes, held, bonds)
        loose = filled ^ held
        which = np.flatnonzero(has_any(loose))
        if not len(which):
            return None
        is_sparse = are_few(len(which), count)
        own = planes
        if is_sparse:
            own, loose, bonds = (layout.meter.taken(one, which) for one in (planes, loose, bonds))
        falling = own & loose
        own ^= falling
        falling >>= 1
        own |= falling
        bonds = (bonds & loose) >> 1
        loose >>= 1
        layout.meter.spend(4 * len(own) + 6, loose)
        if is_sparse:
            _fall_as_bodies(layout, own, loose, bonds)
            return layout.meter.put(planes, which, own)


def _join_slabs(layout: PlaneLayout, planes: Planes) -> None:
    """Those of one piece that have come to lie side by side."""
    if len(wholes := planes[layout.wholes]):
        planes[layout.bonds.start] |= merged(wholes & moved(wholes, -1))
        layout.meter.spend(4, wholes)


def _close_rows(layout: PlaneLayout, planes: Planes) -> None:
    filled, well = planes[FILLED], layout.well(planes.dtype)
    stuck = merged(layout.anchored(planes)) | 1
    while True:
        used = merged(filled)
        if well.has_walls:
            stuck |= merged(filled & well.walls << 1)
        layout.meter.spend(10, filled)
        if is_empty(loose := used ^ risen(used & stuck, used)):
            return
        falling = planes & loose
        planes ^= falling
        planes |= falling >> 1
        layout.meter.spend(4, planes)


def _close_columns(layout: PlaneLayout, planes: Planes) -> None:
    filled, walls = planes[FILLED], layout.well(planes.dtype).walls
    is_anchored = layout.anchored(planes) != 0
    while True:
        is_used = filled != 0
        stays = is_anchored | (filled & moved(walls, 1) != 0)
        stays[0] = is_used[0]
        for x in range(1, len(stays)):
            stays[x] |= stays[x - 1] & is_used[x]
        layout.meter.spend(8 + len(stays), filled)
        if is_empty(slides := is_used ^ stays):
            return
        sliding = planes & filling(slides, planes.dtype)
        planes ^= sliding
        planes[:, :-1] |= sliding[:, 1:]
        layout.meter.spend(4, planes)


_MOVEMENTS: dict[str, list[Callable[[PlaneLayout, Planes], None]]] = {
    "none": [],
    "row": [_close_rows],
    "row-column": [_close_rows, _close_columns],
    "block": [partial(_as_bodies, lambda layout, planes: planes[:0])],
    "slab": [partial(_as_bodies, _by_slab), _join_slabs],
    "piece": [partial(_as_bodies, lambda layout, planes: planes[layout.bonds].copy())],
    "sticky": [partial(_as_bodies, _by_color)],
    "mass": [partial(_as_bodies, _by_touch)],
}
