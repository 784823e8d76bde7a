"""Which resting places a piece can be brought to: `game.search.movegen.placements` for many boards.

Most are reached by a drop and at most one step. Only boards with another are flooded, by slides
and turns, and a board drops out once all that is asked of it has been found.
"""

from functools import cache, cached_property, lru_cache, reduce
from itertools import product
from operator import or_

import numpy as np

from game.engine.pieces.kick_paths import KickPath
from game.engine.pieces.kicks import FLIP, HALF
from game.engine.pieces.placement import Form, Kick
from game.engine.pieces.spins import NO_SPIN
from game.search.accelerators.sieves.batch.lanes import (
    MOST_ROWS,
    Flags,
    Plane,
    Planes,
    at_or_under,
    has_any,
    is_empty,
    lane_for,
    lifted,
    masks_of,
    merged,
    moved,
    places_of,
    plane_of,
    rows_in,
    rows_under,
    three_of,
    top_of,
)
from game.search.accelerators.sieves.batch.layout import PlaneLayout
from game.search.accelerators.sieves.batch.placers import Corners, Moves, Placer, blocked, moves_in
from game.search.accelerators.sieves.batch.twins import twins_in
from game.search.movegen.placements import (
    DOUBLE,
    directions,
    landings,
    landings_by_spin,
    open_row,
)

_FEWEST_TO_FLOOD = 24
_BY_THE_ENGINE = 60
"""The work for one board."""


def can_enter(form: Form, solid: Plane) -> Flags:
    if form.last_columns[0] < 0:
        return np.zeros(solid.shape[1], bool)
    return ~has_any(solid & places_of(form.cells(*form.spawn), form.grid, solid.dtype))


def tight_corners(layout: PlaneLayout, placer: Placer, solid: Plane) -> Corners:
    """Where a turn that ends there is a spin of either kind."""
    form, rule = placer.piece.form, layout.rules.spin
    tight = np.zeros((placer.count, solid.shape[1]), solid.dtype)
    lowered: dict[int, Plane] = {}
    for state, pose, slots in placer.stances if not layout.rules.hovers else ():
        if rule != "corners":
            taken = blocked(solid, pose, lowered)
            tight[slots] = taken >> 1 & ~(moved(~taken, 1) | moved(~taken, -1))
        if rule != "immobile" and (corners := form.t_corners[state]):
            # What lies beside the well or under it is solid.
            four = (~moved(~solid, -x, -y) for pair in corners for x, y in pair)
            tight[slots] |= three_of(*four)[: slots.stop - slots.start]
        layout.meter.spend(25, solid)
    return tight


def _box_of(path: KickPath) -> tuple[int, int]:
    return path.grid.columns_used(path.box).bit_length(), path.grid.top(path.box)


@lru_cache(maxsize=1 << 14)
def _is_open(path: KickPath, window: int) -> bool:
    """`window` has the solid places of the path's box, column by column."""
    width, height = _box_of(path)
    places = ((x, y) for x in range(width) for y in range(height) if window >> x * height + y & 1)
    return path.is_open(path.grid.mask(places), path.corner)


def _with_open_passage(corners: Plane, solid: Plane, path: KickPath) -> Plane:
    boards, columns, rows = moves_in(corners)
    (width, height), (up, right) = _box_of(path), divmod(path.corner, path.grid.stride)
    bottom, windows = np.bitwise_count(rows - 1) - up, np.zeros(len(rows), np.uint64)
    for x in range(width):
        column = solid[columns + (x - right), boards].astype(np.uint64) >> bottom
        windows |= (column & (1 << height) - 1) << x * height
    different, own = np.unique(windows, return_inverse=True)
    is_shut = np.array([not _is_open(path, window) for window in different.tolist()])[own]
    np.bitwise_xor.at(corners, (columns[is_shut], boards[is_shut]), rows[is_shut])
    return corners


class Reach:
    def __init__(self, placer: Placer, layout: PlaneLayout, minds_spins: bool) -> None:
        self._placer, self._layout, self._minds_spins = placer, layout, minds_spins
        self._form = form = placer.piece.form
        self._ways = directions(layout.rules)
        self._open_row = -1 if layout.rules.hovers else open_row(form, self._ways)
        self._alike = cache(
            lambda own: [n for n in range(len(form.poses)) if placer.piece.is_alike(n, own)]
        )

    @cached_property
    def _turns(self) -> list[list[tuple[int, int, tuple[Kick, ...]]]]:
        kicks = self._form.kicks
        return [
            [(way, *kicks(state, HALF if way == DOUBLE else way)) for way in self._ways]
            for state in range(len(self._form.poses))
        ]

    @cached_property
    def _kicks(self) -> list[Kick]:
        return [kick for turns in self._turns for _, _, kicks in turns for kick in kicks]

    @cached_property
    def _has_small_passages(self) -> bool:
        boxes = (_box_of(kick.passage) for kick in self._kicks if kick.passage)
        return all(width * height <= MOST_ROWS for width, height in boxes)

    def allows(self, solid: Plane, moves: Moves, is_spin: bool) -> Flags:
        """Whether the piece can make each of the moves: as a spin, or else as none."""
        layout, placer = self._layout, self._placer
        if layout.rules.hovers:
            return np.ones(len(moves.rows), bool)
        is_asked = np.zeros(solid.shape[1], bool)
        is_asked[moves.boards] = True
        boards = (np.cumsum(is_asked) - 1)[moves.boards]
        solid = layout.meter.taken(solid, np.flatnonzero(is_asked))
        shadow, shadows = at_or_under(solid), dict[int, Plane]()
        covered = np.empty((placer.count, solid.shape[1]), solid.dtype)
        for _, pose, slots in placer.stances:
            own = blocked(shadow, pose, shadows)
            beside = own.copy()  # One step to the side is the commonest tuck.
            beside[1:] &= own[:-1]
            beside[:-1] &= own[1:]
            covered[slots] = beside
        is_low = merged(solid) <= rows_under(self._open_row - 1, solid.dtype)
        covered[:, ~is_low | (self._open_row < 1)] = np.iinfo(solid.dtype).max
        allowed = (covered[moves.slots, boards] & moves.rows == 0) & (not is_spin)
        layout.meter.spend(20 + 8 * len(placer.stances), solid)
        layout.meter.spend(4, boards)
        if len(rest := np.flatnonzero(~allowed)):
            asked, boards = np.unique(boards[rest], return_inverse=True)
            firsts, twins = twins_in(layout.meter, own := solid.take(asked, 1))
            places = int(is_spin), moves.slots[rest], twins[boards]
            wanted = np.zeros((2, placer.count, len(firsts)), solid.dtype)
            np.bitwise_or.at(
                wanted.reshape(-1), np.ravel_multi_index(places, wanted.shape), moves.rows[rest]
            )
            allowed[rest] = self._found(own.take(firsts, 1), wanted)[places] & moves.rows[rest] != 0
        return allowed

    def _by_the_engine(self, solid: Plane) -> Planes:
        piece, rules, grid = self._placer.piece, self._layout.rules, self._layout.grid
        masks, none = [], [0] * len(self._form.poses)
        for filled in masks_of(solid, grid):
            if self._minds_spins:
                plain, full, mini = landings_by_spin(piece, filled, rules, None, NO_SPIN)
                ways = plain or none, [a | b for a, b in zip(full, mini, strict=True)]
            else:
                ways = landings(piece, filled, rules) or none, none
            for own, stance in product(ways, self._placer.stances):
                masks.append(reduce(or_, (own[state] for state in self._alike(stance.state))))
        self._layout.meter.work += 60 + _BY_THE_ENGINE * solid.shape[1] * (1 + self._minds_spins)
        corners = plane_of(masks, grid, solid.dtype).reshape(grid.width, solid.shape[1], 2, -1)
        by_stance = zip(corners.transpose(3, 2, 0, 1), self._placer.stances, strict=True)
        return np.concatenate([own[:, : one.columns] for own, one in by_stance], 1)

    def _found(self, solid: Plane, wanted: Planes) -> Planes:
        """At least those of the `wanted` corners that can be reached, as no spin and as one."""
        if solid.shape[1] < _FEWEST_TO_FLOOD or not self._has_small_passages:
            return self._by_the_engine(solid)
        # From higher up no kick gets into the stack, and none that does leaves the lanes.
        rows = top_of(solid) + 2 * max((abs(kick.dy) for kick in self._kicks), default=0) + 2
        if rows > self._open_row:
            rows = max(top_of(solid), self._form.ceiling + 2)
        if rows > MOST_ROWS:
            return self._by_the_engine(solid)
        lane = lane_for(max(rows, rows_in(solid.dtype)))
        rows = min(rows, rows_in(lane))
        return self._flooded(solid.astype(lane), wanted.astype(lane), rows).astype(solid.dtype)

    def _seeds(self, solid: Plane, rows: int) -> tuple[Planes, Planes, Planes]:
        """By state: where it fits under so many rows, where it enters, and where it drops to."""
        form, lane = self._form, solid.dtype
        free, entry, seeds = np.zeros((3, len(form.poses), *solid.shape), lane)
        shadow, lowered, shadows = at_or_under(solid), dict[int, Plane](), dict[int, Plane]()
        is_low = (merged(solid) <= rows_under(self._open_row, lane)) & (self._open_row >= 0)
        open_rows = is_low * lane.type(rows_under(self._open_row + 1, lane))
        for state, pose in enumerate(form.poses):
            if (columns := form.last_columns[state] + 1) > 0:
                below = rows_under(min(rows, form.ceilings[state] + 1), lane)
                free[state, :columns] = ~blocked(solid, pose, lowered) & below
                seeds[state, :columns] = ~blocked(shadow, pose, shadows) & open_rows & below
        _, x, y = form.spawn
        if y < rows and form.last_columns[0] >= 0:
            entry[0, x] = at_spawn = free[0, x] & 1 << y
            if not form.turning.entry_at:
                under = at_spawn >> 1 & free[0, x]
                entry[0, x] = np.where(under, under, at_spawn)
        self._layout.meter.spend(20, free)
        return free, entry, seeds | entry

    def _slid(self, reached: Planes, free: Planes) -> Planes:
        while True:
            grown = reached | reached >> 1 & free
            grown |= grown >> 2 & free & free >> 1
            grown[:, 1:] |= grown[:, :-1] & free[:, 1:]
            grown[:, :-1] |= grown[:, 1:] & free[:, :-1]
            self._layout.meter.spend(14, free)
            if is_empty(grown ^ reached):
                return reached
            reached = grown

    def _turn(self, new: Planes, free: Planes, solid: Plane, ends: Planes) -> None:
        """Adds to `ends` where flips, and where turns, lead from the new corners."""
        width = len(solid)
        for state, turns in enumerate(self._turns):
            if is_empty(new[state]):
                continue
            stopped = np.zeros_like(solid)
            for way, after, kicks in turns:
                waiting = (stopped if way == DOUBLE else new[state]).copy()
                for kick in (one for one in kicks if abs(one.dx) < width):
                    dx, dy = kick.dx, kick.dy
                    sources = slice(max(0, -dx), width - max(0, dx))
                    targets = slice(max(0, dx), width + min(0, dx))
                    fits = waiting[sources] & lifted(free[after, targets], -dy)
                    self._layout.meter.spend(4, solid)
                    if is_empty(fits):
                        continue
                    if kick.passage:
                        corners = np.zeros_like(solid)
                        corners[sources] = fits
                        fits = _with_open_passage(corners, solid, kick.passage)[sources]
                        self._layout.meter.spend(60, solid)
                    waiting[sources] ^= fits
                    ends[int(way != FLIP), after, targets] |= lifted(fits, dy)
                    self._layout.meter.spend(4, solid)
                    if is_empty(waiting):
                        break
                stopped |= waiting

    def _by_slot(self, corners: Planes) -> Corners:
        return np.concatenate(
            [merged(corners[self._alike(one.state), : one.columns]) for one in self._placer.stances]
        )

    def _flooded(self, solid: Plane, wanted: Planes, rows: int) -> Planes:
        layout, found = self._layout, np.zeros_like(wanted)
        free, entry, reached = self._seeds(solid, rows)
        ends, turned_from = np.zeros((2, *free.shape), free.dtype), np.zeros_like(free)
        ends[0], which = entry, np.arange(solid.shape[1])
        while True:
            reached = self._slid(reached | ends[0] | ends[1], free)
            own = np.zeros_like(wanted)
            own[0] = self._by_slot(reached)
            if self._minds_spins:
                tight = tight_corners(layout, self._placer, solid)
                by_moves = ends[0] | reached >> 1 | moved(reached, 1) | moved(reached, -1)
                own[0] &= ~tight | self._by_slot(by_moves & free)
                own[1] = tight & self._by_slot(ends[1])
            found[..., which] = own
            new = reached ^ turned_from
            rest = np.flatnonzero(has_any(merged(wanted & ~own)) & has_any(merged(new)))
            layout.meter.spend(12, free)
            if len(rest) <= _FEWEST_TO_FLOOD // 2:
                if len(rest):
                    found[..., which[rest]] = self._by_the_engine(solid.take(rest, 1))
                return found
            if len(rest) < len(which):
                which, solid, wanted, free, ends, reached, new = (
                    layout.meter.taken(one, rest)
                    for one in (which, solid, wanted, free, ends, reached, new)
                )
            self._turn(new, free, solid, ends)
            turned_from = reached
