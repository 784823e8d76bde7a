"""Reactions compiled for one well, as shifts and masks that match at all places at once.

One place of a picture is its **anchor**, which always lies in the well. Shifting the set of the
places that meet a test, by that test's distance from the anchor, gives the anchors that suit it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from game.engine.board.grid import Grid, Point
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.reactions.reaction import SAME, SET, Change, Picture, Reaction, Test

T = TypeVar("T")
ROWS_UNDER = 16
"""A footprint is laid out this far up, as its picture may reach under its anchor."""


class Probe(NamedTuple):
    """A test that a wall meets, so its place may lie outside the well."""

    test: int
    shift: int
    inside: int
    """The anchors for which the place is in the well; below, those for which it is wall."""
    outside: int


class Footprint(NamedTuple):
    """A picture's places with its anchor in one column, without those beyond the sides."""

    tested: int
    changes: tuple[tuple[Change, int], ...]


class Orientation:
    """A picture turned one way, with one of its places as the anchor."""

    def __init__(
        self, pictures: tuple[Picture[Test], Picture[Change]], anchor: Point, pattern: "Pattern"
    ) -> None:
        find, make = pictures
        self.anchor, self.size = anchor, (len(find[0]), len(find))
        self._grid, self._rows = pattern.grid, pattern.rows
        self._tests, self._changes = _places(find, anchor), _places(make, anchor)
        self.anchors = self._inside((0, 0))
        """Those for which every place that must be in the well is."""
        self.shifts: list[tuple[int, int]] = []
        """Of each such place: the number of its test, and how many bits it is after the anchor."""
        self.probes: list[Probe] = []
        self.same_color: list[int] = []
        self.same_special: list[int] = []
        for (dx, dy), test in self._tests.items():
            number, shift = pattern.tests.index(test), dy * self._grid.stride + dx
            inside = self._inside((dx, dy))
            if test.takes_walls:
                under_top = self._grid.below(max(0, min(self._rows, self._rows - dy)))
                self.probes.append(Probe(number, shift, inside, under_top & ~inside))
                continue
            self.anchors &= inside
            self.shifts.append((number, shift))
            self.same_color += [shift] * test.same_color
            self.same_special += [shift] * test.same_special
        self.footprints: dict[int, Footprint] = {}

    def _inside(self, offset: Point) -> int:
        (dx, dy), grid = offset, self._grid
        width, height = grid.width - abs(dx), self._rows - abs(dy)
        return grid.box(max(0, -dx), max(0, -dy), width, height) if min(width, height) > 0 else 0

    def footprint(self, column: int) -> Footprint:
        grid, changes = self._grid, dict[Change, int]()

        def bit(dx: int, dy: int) -> int:
            return grid.bit(column + dx, ROWS_UNDER + dy) if 0 <= column + dx < grid.width else 0

        for offset, change in self._changes.items():
            changes[change] = changes.get(change, 0) | bit(*offset)
        tested = sum(bit(*offset) for offset in self._tests)
        footprint = self.footprints[column] = Footprint(tested, tuple(changes.items()))
        return footprint

    def reach(self, within: str, x: int, y: int) -> int:
        """What `also` looks at, for a match with its anchor there."""
        grid, (width, height) = self._grid, self.size
        left, bottom = x - self.anchor[0], y - self.anchor[1]
        if within == "row":
            return grid.below(bottom + height) & ~grid.below(max(0, bottom))
        if within == "column":
            first = max(0, left)
            return grid.box(first, 0, min(grid.width, left + width) - first, grid.height)
        return grid.well


def _places(picture: Picture[T], anchor: Point = (0, 0)) -> dict[Point, T]:
    """By their offsets from the anchor, the lowest first and then the leftmost."""
    return {
        (x - anchor[0], y - anchor[1]): entry
        for y, row in enumerate(reversed(picture))
        for x, entry in enumerate(row)
        if entry
    }


class Pattern:
    """One reaction. `rows` are those of the well that are not hidden."""

    def __init__(
        self, reaction: Reaction, number: int, grid: Grid, rows: int, named: Mapping[str, Special]
    ) -> None:
        self.reaction, self.number, self.grid, self.rows = reaction, number, grid, rows
        self.tests = reaction.tests
        self.needs_marks = any(test.clearing for test in self.tests)
        self.needs: frozenset[Special] | None = None
        """Specials of which the board must have one."""
        for test in self.tests:
            if test.specials and PLAIN not in test.specials:
                self.needs = frozenset(named[name] for name in test.specials if name in named)
        self.acts_once = not reaction.also and all(one.kind != SET for one in reaction.changes)
        """Whether applying a match for a second time in a pass is sure to do nothing."""
        also_test = reaction.also and reaction.also.test
        self.reads_same = any(SAME in (one.color, one.special) for one in reaction.changes) or bool(
            also_test and (also_test.same_color or also_test.same_special)
        )
        turned = list(reaction.turned())
        self.effort = len(turned) * max(1, len(_places(reaction.find)))
        """Of one search for its matches."""
        if all(test.takes_walls for test in self.tests):
            self.effort *= len(reaction.find) * len(reaction.find[0])
        different = list(dict.fromkeys(turned))
        self.orientations = list(self._oriented(different if self.acts_once else turned))

    def _oriented(
        self, turned: Sequence[tuple[Picture[Test], Picture[Change]]]
    ) -> Iterator[Orientation]:
        for pictures in turned:
            inner = [at for at, test in _places(pictures[0]).items() if not test.takes_walls]
            if inner:
                yield Orientation(pictures, inner[0], self)
                continue
            # No place has to be in the well, so the anchor is the lowest, leftmost one that is.
            for x, y in product(range(len(pictures[0][0])), range(len(pictures[0]))):
                one = Orientation(pictures, (x, y), self)
                one.anchors &= (self.grid.left_edge if x else -1) & (self.grid.floor if y else -1)
                yield one
