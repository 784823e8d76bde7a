"""The places that reactions can change, as seen from the cell that sets them off."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.rules.reactions.reaction import CELL, EMPTY, SPARE, Change, Picture, Reaction, Test


class ReactionReach(NamedTuple):
    """That cell is at (0, 0), and y grows downward."""

    places: frozenset[Point]
    rows: frozenset[int]
    """Those that are reached from wall to wall."""
    columns: frozenset[int]
    is_everywhere: bool

    def covers(self, x: int, y: int) -> bool:
        return self.is_everywhere or (x, y) in self.places or y in self.rows or x in self.columns

    @property
    def spans(self) -> tuple[range, range]:
        """The columns and the rows of its picture. A whole line goes on past all else."""
        xs = [0, *self.columns, *(x for x, _ in self.places)]
        ys = [0, *self.rows, *(y for _, y in self.places)]
        across = 2 * bool(self.rows or self.is_everywhere)
        down = int(bool(self.columns or self.is_everywhere))
        return range(min(xs) - across, max(xs) + across + 1), range(
            min(ys) - down, max(ys) + down + 1
        )


def _origins(find: Picture[Test], specials: Container[str] | None) -> list[Point]:
    tests = {(x, y): test for y, row in enumerate(find) for x, test in enumerate(row) if test}
    if specials is not None:
        return [at for at, test in tests.items() if any(one in specials for one in test.specials)]
    ranked = sorted(tests, key=lambda at: (not tests[at].clearing, tests[at].kind != CELL))
    return [at for at in ranked[:1] if tests[at].kind != EMPTY]


def _changed(make: Picture[Change], left: int, top: int) -> Iterator[Point]:
    for y, row in enumerate(make, top):
        yield from ((x, y) for x, change in enumerate(row, left) if change)


def reach_of(
    reactions: Iterable[Reaction], specials: Container[str] | None = None
) -> ReactionReach | None:
    """From one of those specials, or else from the first cell of each picture. There is none if
    no other place changes."""
    places, rows, columns, is_everywhere = set[Point](), set[int](), set[int](), False
    for reaction in reactions:
        also = reaction.also
        within = also.within if also and also.change and also.change.kind != SPARE else ""
        for find, make in reaction.turned():
            for x, y in _origins(find, specials):
                places.update(_changed(make, -x, -y))
                rows.update(range(-y, len(find) - y) if within == "row" else ())
                columns.update(range(-x, len(find[0]) - x) if within == "column" else ())
                is_everywhere |= within == "well"
    reach = ReactionReach(
        frozenset(places - {(0, 0)}), frozenset(rows), frozenset(columns), is_everywhere
    )
    return reach if any(reach) else None
