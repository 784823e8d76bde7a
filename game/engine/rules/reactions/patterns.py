"""Reactions compiled for one well, as shifts and masks that match at all places at once.

One place of a picture is its **anchor**, which always lies in the well. Shifting the set of the
places that meet a test, by that test's distance from the anchor, gives the anchors that suit it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from game.engine.board.grid import Grid, Point
from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import NEXT, SAME, SET, Change, Picture, Reaction, Test

T = TypeVar("T")
_MOST_BITS_KEPT = 20_000_000
"""Of the matches that one pattern has laid out, so that a large well takes little memory."""
EFFORT_OF_A_CELL = 10
"""Of clearing one. A match costs as much, and one more for each place of its picture."""
_MARGIN = 16
"""More than a picture can overhang."""


class Probe(NamedTuple):
    """A tested place, which may lie outside the well if a wall meets its test."""

    test: int
    shift: int
    inside: int
    """The anchors for which the place is in the well; below, those for which it is wall."""
    outside: int


@lru_cache(maxsize=2048)
def _probe(test: int, dx: int, dy: int, grid: Grid, rows: int) -> Probe:
    width, height = grid.width - abs(dx), rows - abs(dy)
    inside = grid.box(max(0, -dx), max(0, -dy), width, height) if min(width, height) > 0 else 0
    under_top = grid.below(max(0, min(rows, rows - dy)))
    return Probe(test, dy * grid.stride + dx, inside, under_top & ~inside)


class Occurrence(NamedTuple):
    """A turned picture at one place, without what lies outside the well."""

    order: int
    """By the row of its corner, then the column, then the turn."""
    tested: int
    changes: tuple[tuple[Change, int], ...]
    color_from: int
    """A cell that gives `same` its colour; below, its special."""
    special_from: int
    reach: int
    """What `also` looks at."""


def _places(picture: Picture[T], anchor: Point = (0, 0)) -> dict[Point, T]:
    """By their offsets from the anchor, the lowest first and then the leftmost."""
    return {
        (x - anchor[0], y - anchor[1]): entry
        for y, row in enumerate(reversed(picture))
        for x, entry in enumerate(row)
        if entry
    }


class Search:
    """One way that `find` can lie, with one of its places as the anchor.

    A symmetric picture lies the same way after several turns. `makes` has `make` for each."""

    def __init__(
        self, find: Picture[Test], makes: dict[int, Picture[Change]], anchor: Point, of: "Pattern"
    ) -> None:
        self.anchor, self.size, self._pattern = anchor, (len(find[0]), len(find)), of
        self.places = _places(find, anchor)
        self.makes = {turn: _places(make, anchor) for turn, make in makes.items()}
        self.anchors = of.grid.below(of.rows)
        """Those for which every place that must be in the well is."""
        self.shifts: list[tuple[int, int]] = []
        """Of each such place: the number of its test, and how many bits it is after the anchor."""
        self.probes: list[Probe] = []
        self.same_color: list[int] = []
        self.same_special: list[int] = []
        for (dx, dy), test in self.places.items():
            number = of.tests.index(test)
            probe = _probe(number, dx, dy, of.grid, of.rows)
            if test.takes_walls:
                self.probes.append(probe)
                continue
            self.anchors &= probe.inside
            self.shifts.append((number, probe.shift))
            self.same_color += [probe.shift] * test.same_color
            self.same_special += [probe.shift] * test.same_special
        self.color_places = [at for at, test in self.places.items() if test.same_color]
        self.special_places = [at for at, test in self.places.items() if test.same_special]
        self.laid_out: dict[int, list[Occurrence]] = {}
        """By the bit of the anchor."""

    def lay_out(self, at: int) -> list[Occurrence]:
        pattern, grid = self._pattern, self._pattern.grid
        y, x = divmod(at, grid.stride)
        left, bottom = x - self.anchor[0], y - self.anchor[1]

        def bit(dx: int, dy: int) -> int:
            is_inside = 0 <= x + dx < grid.width and 0 <= y + dy < pattern.rows
            return grid.bit(x + dx, y + dy) if is_inside else 0

        tested, matches = sum(bit(*offset) for offset in self.places), []
        sources = (
            1 << at + same[0] if same else 0 for same in (self.same_color, self.same_special)
        )
        color_from, special_from = sources
        corner, reach = bottom * (grid.width + _MARGIN) + left, self._reach(left, bottom)
        for turn, places in self.makes.items():
            changes: dict[Change, int] = {}
            for offset, change in places.items():
                changes[change] = changes.get(change, 0) | bit(*offset)
            order, parts = corner * _MARGIN + turn, tuple(changes.items())
            matches.append(Occurrence(order, tested, parts, color_from, special_from, reach))
            pattern.bits_kept += at * (4 + len(parts))
        if pattern.bits_kept < _MOST_BITS_KEPT:
            self.laid_out[at] = matches
        return matches

    def _reach(self, left: int, bottom: int) -> int:
        also, grid, (width, height) = self._pattern.reaction.also, self._pattern.grid, self.size
        if also and also.within == "row":
            return grid.below(bottom + height) & ~grid.below(max(0, bottom))
        if also and also.within == "column":
            first = max(0, left)
            return grid.box(first, 0, min(grid.width, left + width) - first, grid.height)
        return grid.well


class Pattern:
    """One reaction. `rows` are those of the well that are not hidden."""

    def __init__(self, reaction: Reaction, number: int, grid: Grid, rows: int) -> None:
        self.reaction, self.number, self.grid, self.rows = reaction, number, grid, rows
        self.tests, self.bits_kept = reaction.tests, 0
        self.needs_marks = any(test.clearing for test in self.tests)
        self.reads_marks = any(test.clearing is not None for test in self.tests)
        self.acts_once = not reaction.also and all(one.kind != SET for one in reaction.changes)
        """Whether applying a match for a second time in a pass is sure to do nothing."""
        self.outcome = self._outcome()
        """If it only gives tested cells one special, the cells that this leaves as they are. A
        match of only such cells, as of a square that is already lit, is not applied."""
        self.searches = list(self._searches())
        self.needs, self.gaps = self._needed()
        """Most passes are spared its search: the board must have one of these specials, and
        perhaps two of them, so many bits apart."""
        self.effort = len(self.searches) * max(1, len(_places(reaction.find)))
        """Of looking for its matches once."""
        self.effort_of_a_match = EFFORT_OF_A_CELL + len(reaction.find) * len(reaction.find[0])

    def _outcome(self) -> Test | None:
        reaction = self.reaction
        if reaction.also or _places(reaction.make).keys() - _places(reaction.find).keys():
            return None
        if len(changes := reaction.changes) != 1 or any(one.takes_walls for one in self.tests):
            return None
        kind, color, special = changes[0]
        is_fixed = kind == SET and special not in ("", SAME, NEXT) and color != SAME
        return Test(specials=(special,), color=color, clearing=False) if is_fixed else None

    def _needed(self) -> tuple[tuple[str, ...], set[int]]:
        for number, test in enumerate(self.tests):
            if test.specials and PLAIN not in test.specials:
                own = [[at for n, at in one.shifts if n == number] for one in self.searches]
                return test.specials, {abs(shifts[1] - shifts[0]) for shifts in own if shifts[1:]}
        return (), set()

    def _searches(self) -> Iterator[Search]:
        ways: dict[Picture[Test], dict[int, Picture[Change]]] = {}
        for turn, (find, make) in enumerate(self.reaction.turned()):
            makes = ways.setdefault(find, {})
            if not (self.acts_once and make in makes.values()):
                makes[turn] = make
        for find, makes in ways.items():
            if inner := [at for at, test in _places(find).items() if not test.takes_walls]:
                yield Search(find, makes, inner[0], self)
                continue
            # No place has to be in the well, so the anchor is the lowest, leftmost one that is.
            for x, y in product(range(len(find[0])), range(len(find))):
                one = Search(find, makes, (x, y), self)
                one.anchors &= (self.grid.left_edge if x else -1) & (self.grid.floor if y else -1)
                yield one
