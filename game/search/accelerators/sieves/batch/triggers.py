"""Which locks may set something off, for all placements at once and before any board is built.

The boards have come to rest, so nearly all that happens takes a cell of the piece. Each test may
name too many placements, but never too few.
"""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, reduce
from operator import and_, or_

import numpy as np

from game.engine.board.specials import PLAIN, Special
from game.engine.pieces.shapes import Pose
from game.engine.rules.reactions.patterns import Pattern, Search
from game.engine.rules.reactions.reaction import CELL, SET, SOLID, SPARE, Test
from game.search.accelerators.sieves.batch.clears import BY_NEIGHBOURS, matched, ways_of_runs
from game.search.accelerators.sieves.batch.lanes import (
    Plane,
    Planes,
    around,
    filling,
    has_any,
    is_empty,
    merged,
    moved,
    places_of,
    risen,
    rows_under,
    sides_of,
    three_of,
    two_of,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout
from game.search.accelerators.sieves.batch.passes import BatchPass
from game.search.accelerators.sieves.batch.placers import Corners, Placer

_Cell = tuple[str, Special | None]
_MOST_TESTS = 400
"""Of reactions, for one piece. Beyond that it is quicker to build the boards."""


def full_beside(solid: Plane) -> Callable[[int], Plane]:
    """For a width and each column: the rows that are full but for so many columns from there."""
    before, after = np.empty((2, len(solid) + 1, solid.shape[1]), solid.dtype)
    before[0] = after[-1] = np.iinfo(solid.dtype).max
    for x in range(len(solid)):
        np.bitwise_and(before[x], solid[x], before[x + 1])
        np.bitwise_and(after[-x - 1], solid[-x - 1], after[-x - 2])
    return cache(lambda width: before[: len(before) - width] & after[width:])


def _may_meet(cell: _Cell, test: Test) -> bool:
    color, special = cell
    if test.kind != CELL:
        return test.kind == SOLID
    is_inert = bool(special and special.inert)
    return (
        (not test.specials or (special.name if special else PLAIN) in test.specials)
        and test.color in ("", color)
        and test.inert in (None, is_inert)
        and not (test.same_color and is_inert)
    )


class TriggerTest:
    """Of one piece on some boards. `patterns` are the reactions that can begin a pass."""

    def __init__(
        self, layout: PlaneLayout, placer: Placer, planes: Planes, patterns: list[Pattern]
    ) -> None:
        self._layout, self._placer, self._planes, self._patterns = layout, placer, planes, patterns
        self._well = layout.well(planes.dtype)
        self._solid = self._well.solid(planes[FILLED])
        piece = placer.piece
        specials = piece.specials or (None,) * len(piece.colors)
        self._cells: list[_Cell] = [*zip(piece.colors, specials, strict=True)]
        self._loud = np.zeros((placer.count, planes.shape[2]), planes.dtype)

    def corners(self) -> Corners:
        layout, placer, loud = self._layout, self._placer, self._loud
        rules, clear, every_row = layout.rules, layout.rules.clear_traits, self._well.every_row
        if not placer.stays and rules.gravity_traits.keeps_rows:
            return ~loud
        for _, pose, slots in placer.stances:
            above = layout.grid.height - (pose.height - 1) * rules.loses_overflow
            loud[slots] = every_row - rows_under(above, loud.dtype)
        if clear.takes_only_lines and not clear.never:
            self._by_rows()
            if not clear.takes_only_rows:
                self._by_columns()
        if clear.by_color:
            for color in dict.fromkeys(placer.piece.colors):
                own = layout.of_color(self._planes, color) & layout.live(self._planes)
                (self._by_matches if clear.takes_only_matches else self._by_bridges)(color, own)
        if any(change.kind in (SPARE, SET) for change in layout.reactions.changes):
            loud |= filling(has_any(matched(layout, self._planes)), loud.dtype)  # It was spared.
        if self._patterns:
            self._by_reactions()
        return loud

    def _by_rows(self) -> None:
        solid, beside = self._solid, full_beside(self._solid)
        unfilled = ~np.bitwise_and.reduce(solid)
        self._layout.meter.spend(5, solid)
        self._layout.meter.work += 2 * len(solid)
        for stance in self._placer.stances:
            pose, columns, loud = stance.pose, stance.columns, self._loud[stance.slots]
            if not self._placer.stays:
                loud |= filling(beside(pose.width) & unfilled != 0, loud.dtype)
                continue
            for y in {y for _, y in pose.cells}:
                others = (x for x in range(pose.width) if (x, y) not in pose.cells)
                rows = reduce(and_, (solid[x : x + columns] for x in others), beside(pose.width))
                loud |= rows >> y
            self._layout.meter.spend(pose.height * (pose.width + 1), solid)

    def _by_columns(self) -> None:
        missing = np.bitwise_count(~self._solid & self._well.inside)
        for stance in self._placer.stances:
            columns = [x for x, _ in stance.pose.cells]
            fills = (missing[x : x + stance.columns] <= columns.count(x) for x in set(columns))
            self._loud[stance.slots] |= filling(reduce(or_, fills), self._loud.dtype)
            self._layout.meter.spend(8, self._solid)

    def _by_bridges(self, color: str, own: Plane) -> None:
        beside = full_beside(filling(own != 0, own.dtype))
        for stance in self._placer.stances:
            self._loud[stance.slots] |= beside(stance.pose.width)
        self._layout.meter.spend(15 + len(own), own)

    @cached_property
    def _tops(self) -> Plane:
        return self._solid + 1

    def _leading_to(self, hot: Plane) -> Callable[[Pose, int], Plane]:
        """For a pose and one of its cells, the corners from which that may end on a hot place."""
        placer, spend = self._placer, self._layout.meter.spend

        @cache
        def from_above(place: int) -> Plane:
            """`place` is how many cells of the piece come to lie under it."""
            spend(4, hot)
            if placer.is_poured:
                return np.negative(hot & self._tops << place)
            return hot if placer.stays else risen(hot & ~self._solid, ~self._solid)

        def corners(pose: Pose, cell: int) -> Plane:
            x, y = pose.cells[cell]
            under = sum(at == x and row < y for at, row in pose.cells) if placer.is_poured else 0
            spend(2, hot)
            return from_above(under)[x : x + len(hot) - pose.width + 1] >> y

        return corners

    def _by_matches(self, color: str, own: Plane) -> None:
        """The piece's cells must touch as many of the board's as they are too few."""
        cells = [n for n, one in enumerate(self._placer.piece.colors) if one == color]
        if (needed := min(self._layout.rules.match - len(cells), BY_NEIGHBOURS - 1)) <= 0:
            self._loud[:] = self._well.every_row
            return
        is_straight = self._layout.rules.clear_traits.is_straight
        tiers = self._beside_runs if is_straight else self._beside_groups
        bringing = [*map(self._leading_to, tiers(own, needed))]
        for _, pose, slots in self._placer.stances:
            # The corners at which the cells so far bring at least one, two and three.
            totals: dict[int, Plane] = {}
            for cell in cells:
                sums = [needed] if cell == cells[-1] else range(1, needed + 1)
                brought = {n: bringing[n - 1](pose, cell) for n in (totals or sums)}
                totals = {
                    n: reduce(
                        or_,
                        (totals[n - more] & brought[more] for more in range(1, n) if totals),
                        brought[n] | totals[n] if totals else brought[n],
                    )
                    for n in sums
                }
            self._loud[slots] |= totals[needed]

    def _beside_groups(self, own: Plane, most: int) -> Iterator[Plane]:
        """The places that touch groups of at least one cell in all, of two, and of three."""
        self._layout.meter.spend(14 * most, own)
        yield (once := around(own))
        if most > 1:
            twice, by_pairs = two_of(*(sides := sides_of(own))), around(own & once)
            yield twice | by_pairs
        if most > 2:
            inner = own & twice
            yield around(inner | around(inner) & own) | by_pairs & twice | three_of(*sides)

    def _beside_runs(self, own: Plane, most: int) -> list[Plane]:
        tiers = [np.zeros_like(own) for _ in range(most)]
        for right, up in ways_of_runs(self._layout):
            ahead, behind = [moved(own, -right, -up)], [moved(own, right, up)]
            for _ in range(most - 1):
                ahead.append(ahead[0] & moved(ahead[-1], -right, -up))
                behind.append(behind[0] & moved(behind[-1], right, up))
            for n, tier in enumerate(tiers):
                tier |= ahead[n] | behind[n]
                for first in range(n):
                    tier |= ahead[first] & behind[n - 1 - first]
            self._layout.meter.spend(most * (8 + most), own)
        return tiers

    def _by_reactions(self) -> None:
        searches = [search for one in self._patterns for search in one.searches]
        kinds = dict.fromkeys(self._cells)
        if len(kinds) * sum(len(one.places) ** 2 for one in searches) > _MOST_TESTS:
            self._loud[:] = self._well.every_row
            return
        trial = BatchPass(self._layout, self._planes, None)
        for pattern in self._patterns:
            for anchors in trial.matches(pattern).values():
                self._loud |= filling(has_any(anchors), anchors.dtype)
        for kind in kinds:
            cells = [number for number, cell in enumerate(self._cells) if cell == kind]
            hot = [*self._hot(trial, searches, cells[0])]
            if hot and not is_empty(places := merged(np.stack(hot)) & ~self._solid):
                corners = self._leading_to(places)
                for _, pose, slots in self._placer.stances:
                    for cell in cells:
                        self._loud[slots] |= corners(pose, cell)

    def _hot(self, trial: BatchPass, searches: list[Search], number: int) -> Iterator[Plane]:
        """Places at which one of the piece's cells may complete a picture."""
        layout, planes, cell = self._layout, self._planes, self._cells[number]
        others = self._cells[:number] + self._cells[number + 1 :]

        @cache
        def meeting(test: Test, same_color: bool, same_special: bool) -> Plane:
            places = trial.meeting(test)
            if same_color:
                places = places & layout.of_color(planes, cell[0])
            if same_special:
                places = places & layout.of_specials(planes, [cell[1].name if cell[1] else PLAIN])
            may_be_own = any(
                _may_meet(other, test)
                and (other[0] == cell[0] or not same_color)
                and (other[1] == cell[1] or not same_special)
                for other in others
            )
            return places | ~self._solid if may_be_own else places

        for search in searches:
            walled = (at for at, test in search.places.items() if test.takes_walls)
            outside = {at: probe.outside for at, probe in zip(walled, search.probes, strict=True)}
            for at, own in search.places.items():
                if not _may_meet(cell, own):
                    continue
                found = places_of(search.anchors, layout.grid, planes.dtype)
                for (x, y), test in search.places.items():
                    if (x, y) != at:
                        shared = own.same_color and test.same_color
                        places = meeting(test, shared, own.same_special and test.same_special)
                        walls = places_of(outside.get((x, y), 0), layout.grid, planes.dtype)
                        found = found & (moved(places, -x, -y) | walls)
                layout.meter.spend(4 * len(search.places), self._solid)
                yield np.broadcast_to(moved(found, *at), self._solid.shape)
