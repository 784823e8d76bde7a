"""Which boards cannot be won any more. These are the bounds of `accelerators.bounds`, for many
boards, and as far as they hold under reactions."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import gcd
from operator import add
from typing import NamedTuple

import numpy as np

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.goals import Goal
from game.engine.rules.reactions.patterns import Pattern
from game.engine.rules.reactions.reaction import MARK, REMOVE
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Numbers,
    Plane,
    Planes,
    counted,
    has_any,
    is_empty,
    merged,
    moved,
    rows_used,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout
from game.search.accelerators.sieves.batch.placers import Placer
from game.search.accelerators.sieves.batch.reactions_in_play import starters
from game.search.accelerators.sieves.batch.referee import Referee, Totals
from game.search.accelerators.sieves.batch.triggers import full_beside
from game.search.movegen.queue_orders import Turn, pieces_left, size_unit

_MOST_CLEARS = 200
"""That a bound counts on, so that they fit in a byte."""


class Supplies(NamedTuple):
    """The most that the pieces still to be played can bring. Each has boards as its last axis."""

    cells: Numbers
    in_a_row: Numbers
    has_specials: Numbers
    """Whether one of them is a special that a reaction looks for."""
    colors: Numbers


def _rows_within(empty: Plane, most: int) -> Plane:
    """Those with no more than so many empty places. The count has a lane for each of its bits."""
    bits = most.bit_length()
    start = (1 << bits) - 1 - most
    none = np.zeros_like(empty[0])
    count, over = [~none if start >> bit & 1 else none.copy() for bit in range(bits)], none
    for carry in empty:
        for bit in count:
            carry, _ = bit & carry, np.bitwise_xor(bit, carry, bit)
        over |= carry
    return ~over


def _is_by_spins(goal: Goal) -> bool:
    return goal.traits.reads == ("spins",)


def _is_a_combo(goal: Goal) -> bool:
    return goal.traits.reads == ("combo",)


def _sideways_reach(pattern: Pattern) -> int:
    """How many columns from the special that it needs a reaction can change a place."""
    distances = (
        abs(x - own)
        for search in pattern.searches
        for (own, _), test in search.places.items()
        if test.specials == pattern.needs
        for places in search.makes.values()
        for x, _ in places
    )
    return max(distances, default=0)


class Prospects:
    def __init__(
        self,
        start: Play,
        layout: PlaneLayout,
        referee: Referee,
        placer_of: Callable[[Piece], Placer],
    ) -> None:
        self._layout, self._referee, self._placer_of = layout, referee, placer_of
        rules, grid, walls = start.rules, layout.grid, start.board.walls
        self._patterns = layout.reactions.patterns
        self._has_starters = bool(starters(self._patterns))
        changes = {change.kind for change in layout.reactions.changes}
        self._only_takes = not self._has_starters and changes <= {MARK, REMOVE}
        """Each phase then needs a clear by the rule, and its cells go."""
        self._sought = {name for one in self._patterns for name in one.needs}
        gravity, pieces = rules.gravity_traits, pieces_left(start)
        self._keeps_columns, self._keeps_rows = gravity.keeps_columns, gravity.keeps_rows
        self._is_still = not gravity.keeps_rows or all(placer_of(one).stays for one in pieces)
        """Whether the board's cells stay where they are until something is set off."""
        columns = [grid.left_edge << x for x in range(grid.width)]
        self._unwalled = np.array([not walls & column for column in columns])
        rows = (walls >> y * grid.stride & grid.floor for y in range(grid.height))
        self._in_a_row = grid.width - max(row.bit_count() * (row != grid.floor) for row in rows)
        """The fewest cells that a clear takes."""
        widths = (stance.pose.width for one in pieces for stance in placer_of(one).stances)
        self._widest = max(widths, default=1)
        self._blast = max(map(_sideways_reach, self._patterns), default=0)
        self._unit, self._size = size_unit(pieces), gcd(*(len(one.colors) for one in pieces))
        is_lossless = not (walls or rules.loses_overflow or rules.hidden_rows)
        self._empties_by_rows = is_lossless and any(one.empties_board for one in referee.goals)
        self._supplies: list[list[int]] = []
        self._table = np.zeros((0, 0), np.int32)
        self._fewest_clears = cache(lambda goal, missing: goal.traits.fewest_clears(missing, rules))

    def note(self, turn: Turn) -> None:
        """Turns are numbered in the order in which they are noted."""
        rules, names = self._layout.rules, self._layout.color_names
        own = []
        for piece in turn.in_reach:
            placer, colors = self._placer_of(piece), Counter(piece.colors)
            poses = [stance.pose for stance in placer.stances]
            if placer.stays and not rules.loses_overflow:
                rows = (n for pose in poses for n in Counter(y for _, y in pose.cells).values())
            else:
                rows = (len({x for x, _ in pose.cells}) for pose in poses)
            is_sought = any(one and one.name in self._sought for one in piece.specials)
            own.append([len(piece.colors), max(rows, default=0), is_sought])
            own[-1] += [colors[name] for name in names]
        amounts = zip(*own, strict=True)
        self._supplies.append([sum(sorted(one, reverse=True)[: turn.left]) for one in amounts])

    def supplies(self, turns: Numbers) -> Supplies:
        if self._table.shape[1] < len(self._supplies):
            self._table = np.array(self._supplies, np.int32).T.copy()
        is_one = turns.min() == turns.max()
        own = self._table.take(turns[:1] if is_one else turns, 1)
        return Supplies(own[0], own[1], own[2], own[3:])

    def waits(self, planes: Planes, totals: Totals, cells: Numbers | int) -> Flags:
        """Whether something must be set off for a win, if so many cells are still to come."""
        referee, waits = self._referee, np.zeros(planes.shape[2], bool)
        for number, goal in enumerate(referee.goals):
            traits = goal.traits
            if traits.count:
                if goal.rows if _is_by_spins(goal) else traits.needs_clear or _is_a_combo(goal):
                    waits |= referee.missing(number, totals) > 0
            elif traits.to_clear:
                waits |= has_any(referee.left_to_do(goal, planes))
            elif traits.fills_well:
                waits |= counted(referee.left_to_do(goal, planes)) > cells
            elif traits.measure and "color" in traits.takes:
                present = referee.measure(goal, planes)
                waits |= (present + cells < goal.target) | (present > goal.target) & goal.exact
            elif "picture" in traits.takes and self._is_still:
                wrong = referee.left_to_do(goal, planes)
                waits |= has_any(wrong & planes[FILLED]) | (counted(wrong) > cells)
        self._layout.meter.spend(4 * len(referee.goals), planes[FILLED])
        return waits

    def spins_missing(self, totals: Totals) -> Numbers:
        goals = enumerate(self._referee.goals)
        own = [self._referee.missing(n, totals) for n, goal in goals if _is_by_spins(goal)]
        return np.max(own, 0) if own else np.zeros(totals.shape[1], np.int64)

    def hopeful(
        self, planes: Planes, totals: Totals, turns: Numbers, left: int, total_rows: int | None
    ) -> Flags:
        """With so many locks `left`. With `total_rows`, it must be emptied in just so many."""
        layout, referee, supplies = self._layout, self._referee, self.supplies(turns)
        clear, hopeful = layout.rules.clear_traits, np.ones(planes.shape[2], bool)
        if referee.minds_spins:
            hopeful &= self.spins_missing(totals) <= left
        for number, goal in enumerate(referee.goals):
            if _is_a_combo(goal):
                short = goal.target - referee.tallies(totals)["combo"]
                hopeful &= (short <= left) | (referee.missing(number, totals) == 0)
        if self._has_starters and not all(one.needs for one in self._patterns):
            return hopeful
        is_safe = self._out_of_reach(planes, supplies)
        is_plain = np.logical_and.reduce(is_safe)
        if self._has_starters and is_empty(is_plain):
            return hopeful
        if total_rows is not None:
            rows = total_rows - referee.tallies(totals)["rows"]
            hopeful &= self._can_be_emptied(planes[FILLED], rows, supplies.cells)
        elif clear.takes_only_rows:
            hopeful &= self._has_cells_for_rows(planes, totals, supplies, is_safe)
        elif clear.takes_only_matches:
            hopeful &= self._has_colors(planes, totals, supplies, is_plain)
        if clear.never or (clear.takes_only_rows and self._is_still):
            is_stuck = self.waits(planes, totals, supplies.cells)
            if not clear.never:
                is_stuck &= ~self._has_a_row_in_reach(planes[FILLED], supplies, left)
            hopeful &= ~(is_stuck & is_plain if self._has_starters else is_stuck)
        return hopeful

    def _has_a_row_in_reach(self, filled: Plane, supplies: Supplies, left: int) -> Flags:
        layout, most = self._layout, int(supplies.in_a_row.max())
        if most >= len(filled):
            return np.ones(filled.shape[1], bool)
        solid = layout.well(filled.dtype).solid(filled)
        layout.meter.spend(10, filled)
        layout.meter.work += 2 * len(filled) * (1 if left == 1 else most.bit_length())
        rows = merged(full_beside(solid)(self._widest)) if left == 1 else _rows_within(~solid, most)
        return rows & ~np.bitwise_and.reduce(layout.well(rows.dtype).walls) != 0

    def _clears_for_counts(self, totals: Totals, per_clear: int, is_plain: Flags) -> Numbers:
        """`is_plain` marks the boards on which no reaction can happen any more."""
        referee, needed = self._referee, np.zeros(totals.shape[1], np.int64)
        for number, goal in enumerate(referee.goals):
            if not goal.traits.count:
                continue
            missing = referee.missing(number, totals)
            if goal.lasts and goal.traits.join is not add:
                missing = goal.target * (missing > 0)
            if _is_a_combo(goal):
                own = (goal.target - referee.tallies(totals)["combo"]) * (missing > 0)
            elif _is_by_spins(goal):
                own = missing * (goal.rows or 0)
            elif goal.traits.counts_clears or goal.traits.counts_phases:
                own = missing
            else:
                own = self._clears_for(goal, missing, per_clear) * is_plain
            needed = np.maximum(needed, own if self._only_takes else own * is_plain)
        return np.minimum(needed, _MOST_CLEARS).astype(np.uint8)

    def _clears_for(self, goal: Goal, missing: Numbers, per_clear: int) -> Numbers:
        """`per_clear` is the most cells that a row takes, or 0 under another rule."""
        traits = goal.traits
        if per_clear and (traits.counts_garbage or "special" in traits.takes):
            return -(-missing // (1 if traits.counts_garbage else per_clear))
        if "score" not in traits.reads:
            return np.zeros_like(missing)
        amounts, own = np.unique(missing, return_inverse=True)
        return np.array([self._fewest_clears(goal, n) for n in amounts.tolist()])[own]

    def _out_of_reach(self, planes: Planes, supplies: Supplies) -> Flags:
        """By column and board: whether no reaction can ever act there."""
        is_safe = np.ones(planes.shape[1:], bool)
        if not self._patterns:
            return is_safe
        if not all(one.needs for one in self._patterns):
            return ~is_safe
        is_near = self._layout.of_specials(planes, [*self._sought]) != 0
        reactions = (one.reaction for one in self._patterns)
        if self._only_takes and self._keeps_columns and not any(one.also for one in reactions):
            for _ in range(self._blast):
                is_near[1:] |= is_near[:-1].copy()
                is_near[:-1] |= is_near[1:].copy()
        else:
            is_near = is_near | is_near.any(0)
        is_safe &= ~is_near & (supplies.has_specials == 0)
        return is_safe

    def _wanted(self, planes: Planes) -> Plane | None:
        goals = (goal for goal in self._referee.goals if goal.traits.to_clear)
        each = [self._referee.left_to_do(goal, planes) for goal in goals]
        if not each:
            return None
        return each[0] if len(each) == 1 else merged(np.stack(each))

    def _has_cells_for_rows(
        self, planes: Planes, totals: Totals, supplies: Supplies, is_safe: Flags
    ) -> Flags:
        """Each clear takes one cell from every column."""
        layout, filled = self._layout, planes[FILLED]
        is_plain = np.logical_and.reduce(is_safe)
        needed = self._clears_for_counts(totals, len(filled), is_plain)
        if (wanted := self._wanted(planes)) is not None:
            wanted = wanted * is_safe if self._patterns else wanted
            if self._keeps_rows or layout.has_anchors:
                fixed = wanted if self._keeps_rows else wanted & layout.anchored(planes)
                needed = np.maximum(needed, rows_used(fixed))
            if self._keeps_columns:
                needed = np.maximum(needed, np.bitwise_count(wanted).max(0))
        heights = np.bitwise_count(filled)
        present = heights.sum(0, dtype=np.int32)
        hopeful = needed.astype(np.int32) * self._in_a_row <= present + supplies.cells
        if self._keeps_columns:
            own = heights if self._unwalled.all() else heights[self._unwalled]
            hopeful &= (np.maximum(own, needed) - own).sum(0, dtype=np.int32) <= supplies.cells
        if self._empties_by_rows:
            # The cells that are there and those that are played must make whole rows.
            rows = (present + supplies.cells) // len(filled)
            while not is_empty(
                is_odd := ((rows * len(filled) - present) % self._size != 0) & (rows > 0)
            ):
                rows -= is_odd
            is_enough = heights.max(0) <= rows if self._keeps_columns else rows > 0
            hopeful &= is_enough & (rows * len(filled) > present) | ~is_plain
        layout.meter.spend(25, filled)
        return hopeful

    def _can_be_emptied(self, filled: Plane, rows: Numbers, supply: Numbers) -> Flags:
        heights, left = np.bitwise_count(filled), np.clip(rows, 0, _MOST_CLEARS).astype(np.uint8)
        hopeful = rows > 0
        hopeful &= rows * len(filled) - heights.sum(0, dtype=np.int32) <= supply
        if self._keeps_rows:
            hopeful &= rows_used(filled) <= left
        if self._keeps_columns:
            hopeful &= heights.max(0) <= left
        if self._keeps_columns and self._unit > 1:
            # A connected piece cannot lie across two columns unless it can add a cell to both.
            is_wall = heights == left
            if self._keeps_rows:
                walled = np.bitwise_count(filled | moved(filled, -1)) == left
                is_wall |= walled & (rows_used(filled) == left)
            missing = np.zeros(len(left), np.int32)
            for height, is_own in zip(heights[:-1], is_wall, strict=False):
                missing += left - height
                hopeful &= ~is_own | (missing // self._unit * self._unit == missing)
        self._layout.meter.spend(45, filled)
        return hopeful

    def _has_colors(
        self, planes: Planes, totals: Totals, supplies: Supplies, is_plain: Flags
    ) -> Flags:
        """Whether enough cells are left of each colour that must go, and for so many matches."""
        layout, match = self._layout, self._layout.rules.match
        needed, wanted = self._clears_for_counts(totals, 0, is_plain), self._wanted(planes)
        if not layout.rules.clear_traits.keeps_matches_apart:  # Runs share cells, phases do not.
            chains = (
                one for one in self._referee.goals if one.traits.counts_phases and not one.lasts
            )
            phases = min(max((one.target for one in chains), default=0), _MOST_CLEARS)
            needed = np.minimum(needed, phases)
        hopeful = np.ones(planes.shape[2], bool)
        if wanted is None and not needed.any():
            return hopeful
        live, matches = layout.live(planes), np.zeros(len(hopeful), np.int32)
        for number, to_come in enumerate(supplies.colors):
            own = layout.labelled(planes, layout.colors, number) & live
            enough_for = (counted(own) + to_come) // match
            matches += enough_for
            if wanted is not None:
                hopeful &= (enough_for > 0) | ~has_any(own & wanted) | ~is_plain
            layout.meter.spend(12, live)
        return hopeful & (matches >= needed)
