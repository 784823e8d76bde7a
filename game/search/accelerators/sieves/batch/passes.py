"""One pass of reactions, as `game.engine.rules.reactions.passes` has it.

Where the order of matches can matter, they are applied in waves: in each, all those that no
earlier one which is still waiting can affect.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from game.engine.board.grid import Point
from game.engine.rules.reactions.patterns import Pattern, Search
from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SPARE,
    WALL,
    Change,
    Test,
)
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Numbers,
    Plane,
    Planes,
    alike,
    are_few,
    counted,
    filling,
    has_any,
    is_empty,
    lifted,
    merged,
    moved,
    places_of,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout

_OPEN, _MARKED, _BY_RULE, _ALTERED, _REMOVED, _NEWLY_MARKED = _STATES = range(6)
_LAST = 1 << 30


class _Way(NamedTuple):
    """A picture in one turn. Its places are offsets from the anchor of its search."""

    search: Search
    turn: int
    changes: dict[Change, list[Point]]

    def order_at(self, x: int, y: int) -> tuple[int, int, int]:
        left, bottom = self.search.anchor
        return y - bottom, x - left, self.turn

    @property
    def changed(self) -> list[Point]:
        return [place for places in self.changes.values() for place in places]


@lru_cache(maxsize=256)
def _ways_of(pattern: Pattern) -> list[_Way]:
    ways = []
    for search in pattern.searches:
        for turn, places in search.makes.items():
            ways.append(way := _Way(search, turn, {}))
            for place, change in places.items():
                way.changes.setdefault(change, []).append(place)
    return ways


@lru_cache(maxsize=4096)
def _earlier_rivals(pattern: Pattern, own: int, other: int) -> list[Point]:
    """Where a match in the other way comes first, and one of them changes what both touch."""
    mine, theirs = _ways_of(pattern)[own], _ways_of(pattern)[other]
    pairs = (
        *product([*mine.search.places, *mine.changed], theirs.changed),
        *product(mine.changed, theirs.search.places),
    )
    offsets = {(x - other_x, y - other_y) for (x, y), (other_x, other_y) in pairs}
    return sorted(at for at in offsets if theirs.order_at(*at) < mine.order_at(0, 0))


@lru_cache(maxsize=256)
def _lends(pattern: Pattern) -> tuple[bool, bool]:
    """Whether applying it needs to know what `same` means for a colour, and for a special."""
    changes, also = pattern.reaction.changes, pattern.reaction.also
    test = (also and also.test) or Test()
    return (
        test.same_color or any(one.color == SAME for one in changes),
        test.same_special or any(one.special == SAME for one in changes),
    )


class BatchPass:
    """On boards that it leaves as they are. `times` gets what each reaction did, in the rows of
    those that are `counted`."""

    def __init__(
        self, layout: PlaneLayout, planes: Planes, marked: Plane | None, counted: Sequence[int] = ()
    ) -> None:
        self._layout, self._planes, self._counted = layout, planes, counted
        self._well = layout.well(planes.dtype)
        self._state = np.zeros((len(_STATES), *planes.shape[1:]), planes.dtype)
        self._state[_OPEN] = self._well.visible
        if marked is not None:
            self._state[_MARKED] = self._state[_BY_RULE] = marked
        self._after: Planes | None = None
        self._meeting_always: dict[Test, Plane] = {}
        self.times: Numbers = np.zeros((len(counted), planes.shape[2]), np.int64)
        self.effort = 0
        """At least what the engine counts for any one board."""
        layout.meter.spend(8, planes[FILLED])

    @cached_property
    def _specials(self) -> set[str]:
        return {*self._layout.specials_in(self._planes)}

    @property
    def marked(self) -> Plane:
        return self._state[_MARKED]

    @property
    def struck(self) -> Plane:
        return self._state[_MARKED] & ~self._state[_BY_RULE]

    @property
    def has_acted(self) -> Flags:
        return has_any(self._state[_MARKED] | self._state[_ALTERED])

    def result(self) -> Planes:
        """With the alterations made, and the marked cells still there."""
        after = self._planes if self._after is None else self._after
        removed = self._state[_REMOVED]
        return after if is_empty(removed) else self._layout.without(after, removed)

    def _altering(self) -> Planes:
        if self._after is None:
            self._after = self._planes.copy()
        return self._after

    def _on_some(self, which: Numbers, act: Callable[["BatchPass"], None]) -> None:
        layout = self._layout
        part = BatchPass(layout, layout.meter.taken(self._planes, which), None, self._counted)
        part._state = layout.meter.taken(self._state, which)
        part._after = None if self._after is None else layout.meter.taken(self._after, which)
        act(part)
        layout.meter.put(self._state, which, part._state)
        if part._after is not None:
            layout.meter.put(self._altering(), which, part._after)
        self.times[:, which] += part.times
        self.effort += part.effort

    def run(self, patterns: Sequence[Pattern]) -> None:
        """Among the open places only the marks change, so only they bring a further round."""
        state, goes_on = self._state, None
        absent = {one for one in patterns if one.needs and self._specials.isdisjoint(one.needs)}
        while True:
            before, again = state[:_ALTERED].copy(), []
            state[_NEWLY_MARKED] = 0
            for pattern in patterns:
                self.effort += 2 * pattern.effort
                if found := {} if pattern in absent else self.matches(pattern, goes_on):
                    self._apply(pattern, found)
                if pattern.reads_marks or pattern.outcome or (found and not pattern.acts_once):
                    again.append(pattern)
            if not again:
                return
            changed = before ^ state[:_ALTERED]
            has_effect = has_any(changed[_OPEN] | state[_NEWLY_MARKED])
            is_due = has_effect & has_any(changed[_MARKED] | changed[_BY_RULE])
            self._layout.meter.spend(14, state[_OPEN])
            if not len(which := np.flatnonzero(is_due)):
                return
            if are_few(len(which), len(is_due)):
                self._on_some(which, partial(BatchPass.run, patterns=again))
                return
            patterns, goes_on = again, filling(is_due, state.dtype)

    def meeting(self, test: Test) -> Plane:
        """The open places that meet it, apart from what they must share."""
        if (places := self._meeting_always.get(test)) is None:
            places = self._meeting_always[test] = self._meeting_unmarked(test)
        places = places & self._state[_OPEN]
        if test.clearing is not None:
            places &= self.marked if test.clearing else ~self.marked
        self._layout.meter.spend(3, places)
        return places

    def _meeting_unmarked(self, test: Test) -> Plane:
        layout, planes = self._layout, self._planes
        if test.kind != CELL:
            solid = self._well.solid(planes[FILLED])
            return (
                ~solid if test.kind == EMPTY else self._well.walls if test.kind == WALL else solid
            )
        cells = layout.of_specials(planes, test.specials) if test.specials else planes[FILLED]
        if test.color:
            cells = cells & layout.of_color(planes, test.color)
        if test.inert:
            cells = cells & layout.inert(planes)
        return cells & layout.live(planes) if test.inert is False or test.same_color else cells

    def matches(self, pattern: Pattern, among: Plane | None = None) -> dict[Search, Plane]:
        """The anchors of each search that has any."""
        layout, planes, matches = self._layout, self._planes, {}
        if pattern.needs_marks and is_empty(self.marked):
            return {}
        meeting = {}
        for test in pattern.tests:
            meeting[test] = self.meeting(test)
            if not test.takes_walls and is_empty(meeting[test]):
                return {}
        idle = self.meeting(pattern.outcome) if pattern.outcome else None
        for search in pattern.searches:
            anchors = places_of(search.anchors, layout.grid, planes.dtype)
            found = anchors & (self._well.every_row if among is None else among)
            found, probes = np.broadcast_to(found, planes.shape[1:]), iter(search.probes)
            for (x, y), test in search.places.items():
                places = moved(meeting[test], -x, -y)
                if test.takes_walls:
                    places = places | places_of(next(probes).outside, layout.grid, planes.dtype)
                found = found & places
            layout.meter.spend(3 * len(search.places) + 6, found)
            if is_empty(found):
                continue
            for labels, places_alike in (
                (planes[layout.colors], search.color_places),
                (planes[layout.specials], search.special_places),
            ):
                for x, y in places_alike[1:] if len(labels) else ():
                    first_x, first_y = places_alike[0]
                    same = alike(labels, x - first_x, y - first_y)
                    found = found & moved(same, -first_x, -first_y)
                    layout.meter.spend(3 * len(labels) + 3, found)
            if idle is not None:
                found = found & ~self._all_of(idle, search)
            if not is_empty(found):
                matches[search] = found
        return matches

    def _all_of(self, cells: Plane, search: Search) -> Plane:
        """The anchors at which each tested place is one of them, or is outside the well."""
        found = np.full(cells.shape, self._well.every_row, cells.dtype)
        for (x, y), test in search.places.items():
            found &= ~moved(~cells, -x, -y) if test.takes_walls else moved(cells, -x, -y)
        self._layout.meter.spend(3 * len(search.places), cells)
        return found

    def _apply(self, pattern: Pattern, matches: dict[Search, Plane]) -> None:
        layout, count = self._layout, self._planes.shape[2]
        is_any = has_any(merged(np.stack([*matches.values()])))
        if are_few(len(which := np.flatnonzero(is_any)), count):
            own = {search: layout.meter.taken(found, which) for search, found in matches.items()}
            self._on_some(which, partial(BatchPass._apply, pattern=pattern, matches=own))
            return
        ways = _ways_of(pattern)
        waiting = {n: matches[way.search] for n, way in enumerate(ways) if way.search in matches}
        anywhere = (np.bitwise_or.reduce(found, 1) for found in waiting.values())
        most = sum(int(np.bitwise_count(anchors).sum()) for anchors in anywhere)
        self.effort += 2 * pattern.effort_of_a_match * most
        is_orderless = _is_orderless(pattern, self._counted)
        while waiting:
            if is_orderless:
                wave = waiting
            elif pattern.reaction.also:
                wave = self._first_of(ways, waiting)
            else:
                wave = self._unrivalled(pattern, waiting)
            for number, found in wave.items():
                self._make(pattern, ways[number], found)
            waiting = {} if wave is waiting else dict(self._still_open(ways, waiting, wave))

    def _still_open(
        self, ways: list[_Way], waiting: dict[int, Plane], wave: dict[int, Plane]
    ) -> Iterator[tuple[int, Plane]]:
        for number, found in waiting.items():
            if not is_empty(rest := found ^ wave[number] if number in wave else found):
                rest = rest & self._all_of(self._state[_OPEN], ways[number].search)
                if not is_empty(rest):
                    yield number, rest

    def _unrivalled(self, pattern: Pattern, waiting: dict[int, Plane]) -> dict[int, Plane]:
        wave = {}
        for own, found in waiting.items():
            rivals = np.zeros_like(found)
            for other, theirs in waiting.items():
                for x, y in _earlier_rivals(pattern, own, other):
                    rivals |= moved(theirs, -x, -y)
                    self._layout.meter.spend(3, found)
            if not is_empty(first := found & ~rivals):
                wave[own] = first
        return wave

    def _first_of(self, ways: list[_Way], waiting: dict[int, Plane]) -> dict[int, Plane]:
        """One match on each board."""
        orders, lowest = {}, {}
        for number, found in waiting.items():
            lowest[number] = low = found & np.negative(found)
            bottom, left, turn = ways[number].order_at(0, 0)
            rows = np.bitwise_count(low - 1).astype(np.int32) + bottom
            columns = np.arange(len(low), dtype=np.int32)[:, None] + left
            orders[number] = np.where(low, (rows * 256 + columns) * 16 + turn, _LAST)
            self._layout.meter.spend(40, found)
        first = np.min([order.min(0) for order in orders.values()], 0)
        return {number: lowest[number] * (order == first) for number, order in orders.items()}

    def _make(self, pattern: Pattern, way: _Way, found: Plane) -> None:
        layout, search, also = self._layout, way.search, pattern.reaction.also
        lends_color, lends_special = _lends(pattern)
        colors = self._lent(layout.colors, search.color_places, found, lends_color)
        specials = self._lent(layout.specials, search.special_places, found, lends_special)
        is_counted, effective = pattern.number in self._counted, np.zeros_like(found)
        for change, offsets in way.changes.items():
            own = (self._spread(one, offsets) for one in (found, colors, specials))
            effect = self._change(change, *own)
            if is_counted:
                effective |= self._spread(effect, [(-x, -y) for x, y in offsets]) & found
        if also and also.change:
            places = self._reach(also.within, search, found)
            colors, specials = (
                filling(np.bitwise_or.reduce(one, 1, keepdims=True) != 0, one.dtype)
                for one in (colors, specials)
            )
            if test := also.test:
                places = places & self.meeting(test)
                if test.same_color:
                    places &= ~merged(self._planes[layout.colors] ^ colors)
                if test.same_special:
                    places &= ~merged(self._planes[layout.specials] ^ specials)
            effective |= found * has_any(self._change(also.change, places, colors, specials))
        if is_counted:
            self.times[self._counted.index(pattern.number)] += counted(effective)

    def _lent(self, labels: slice, places: list[Point], found: Plane, is_read: bool) -> Planes:
        """At each anchor, the label that `same` means there."""
        if not is_read:
            return self._planes[:0]
        x, y = places[0]
        return moved(self._planes[labels], -x, -y) & found

    def _spread(self, cells: Plane, offsets: list[Point]) -> Plane:
        if not cells.size:
            return cells
        columns: dict[int, tuple[int, ...]] = {}
        for x, y in offsets:
            columns[x] = (*columns.get(x, ()), y)
        upright: dict[tuple[int, ...], Plane] = {}
        for rows in dict.fromkeys(columns.values()):
            upright[rows] = lifted(cells, rows[0])
            for y in rows[1:]:
                upright[rows] = upright[rows] | lifted(cells, y)
        first, *others = (moved(upright[rows], x) for x, rows in columns.items())
        for other in others:
            first = first | other
        self._layout.meter.spend(2 * sum(map(len, upright)) + 3 * len(columns), cells)
        return first

    def _reach(self, within: str, search: Search, found: Plane) -> Plane:
        (left, bottom), (width, height) = search.anchor, search.size
        if within == "row":
            return self._spread(merged(found)[None], [(0, y - bottom) for y in range(height)])
        if within == "column":
            columns = filling(found != 0, found.dtype)
            return self._spread(columns, [(x - left, 0) for x in range(width)])
        return filling(has_any(found), found.dtype)[None]

    def _change(self, change: Change, places: Plane, colors: Planes, specials: Planes) -> Plane:
        """Gives the cells that it newly marks and the places that it alters."""
        layout, state, filled = self._layout, self._state, self._planes[FILLED]
        kind, color, special = change
        places = places & state[_OPEN] & (~self._well.solid(filled) if kind == NEW else filled)
        layout.meter.spend(8, filled)
        if kind == MARK:
            new = places & ~state[_MARKED]
            state[_NEWLY_MARKED] |= new
            state[_MARKED] |= places
            state[_BY_RULE] &= ~places
            return new
        if kind == SPARE:
            state[_MARKED:_ALTERED] &= ~(places & state[_BY_RULE])
            return np.zeros_like(places)
        altered = places.copy() if kind in (NEW, REMOVE) else np.zeros_like(places)
        if kind == REMOVE:
            state[_REMOVED] |= places
        elif kind == NEW:
            self._altering()[FILLED] |= places
        if color and layout.color_names:
            given = colors if color == SAME else self._bits(layout.color_names.index(color))
            altered |= self._give(layout.colors, given, places)
        if special:
            given = specials if special == SAME else self._special_bits(special)
            altered |= self._give(layout.specials, given, places)
        state[_ALTERED] |= altered
        state[_OPEN] &= ~(altered | places & state[_MARKED])
        state[_MARKED:_ALTERED] &= ~places
        layout.meter.spend(10, filled)
        return altered

    def _bits(self, number: int) -> Planes:
        bits = (number >> np.arange(16) & 1).astype(bool)
        return filling(bits, self._planes.dtype)[:, None, None]

    def _special_bits(self, name: str) -> Planes:
        layout, names = self._layout, self._layout.special_names
        if name != NEXT:
            return self._bits(names.index(name))
        bits = np.zeros_like(self._planes[layout.specials])
        for number, kind in enumerate(layout.special_kinds):
            if kind and kind.name in self._specials and (following := names.index(kind.next)):
                cells = layout.labelled(self._planes, layout.specials, number)
                bits |= cells & self._bits(following)[: len(bits)]
                layout.meter.spend(3, bits)
        return bits

    def _give(self, labels: slice, bits: Planes, places: Plane) -> Plane:
        """Gives those whose label becomes another."""
        before = self._planes[labels]
        differing = (before ^ bits[: len(before)]) & places
        self._altering()[labels] ^= differing
        self._layout.meter.spend(4, before)
        return merged(differing)


def _is_orderless(pattern: Pattern, counted: Container[int]) -> bool:
    """Marks that are only given, or only taken, add up the same in any order."""
    kinds = {change.kind for change in _ways_of(pattern)[0].changes}
    kinds |= {also.change.kind} if (also := pattern.reaction.also) and also.change else set()
    return kinds in ({MARK}, {SPARE}) and not (any(_lends(pattern)) or pattern.number in counted)
