"""What a reaction is, as plain values."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

LOCK, REST, TURN, CLEAR = "lock", "rest", "turn", "clear"
"""When a reaction runs. The first three are also the kinds of pass."""
CELL, EMPTY, WALL, SOLID = "cell", "empty", "wall", "solid"
MARK, SPARE, REMOVE, SET, NEW = "mark", "spare", "remove", "set", "new"
SAME, NEXT = "same", "next"
"""What a change may give in place of a colour or a special."""

T = TypeVar("T")
Picture = tuple[tuple[T | None, ...], ...]
"""Top row first. None is a `?`."""


class Test(NamedTuple):
    """What a place must be. The fields after `kind` are about a cell."""

    kind: str = CELL
    specials: tuple[str, ...] = ()
    """Any one of these. If there are none, it does not matter."""
    color: str = ""
    inert: bool | None = None
    clearing: bool | None = None
    same_color: bool = False
    same_special: bool = False

    @property
    def takes_walls(self) -> bool:
        return self.kind in (WALL, SOLID)


class Change(NamedTuple):
    """What is done to a place. Only `SET` and `NEW` have a colour and a special."""

    kind: str = SET
    color: str = ""
    special: str = ""


class Also(NamedTuple):
    within: str
    """row, column or well."""
    test: Test | None
    change: Change | None


class Reaction(NamedTuple):
    when: str
    find: Picture[Test]
    make: Picture[Change]
    turns: str = "none"
    also: Also | None = None
    points: int = 0
    every: int = 1
    every_ticks: int = 0
    name: str = ""
    say: str = ""

    @property
    def tests(self) -> list[Test]:
        """Those of its picture, each once."""
        return list(dict.fromkeys(test for row in self.find for test in row if test))

    @property
    def changes(self) -> list[Change]:
        """Those of its picture and its `also`, each once."""
        rows = (*self.make, [self.also and self.also.change])
        return list(dict.fromkeys(change for row in rows for change in row if change))

    @property
    def compares_colors(self) -> bool:
        """Whether it looks for two cells of one colour. One such place only lends its colour."""
        rows = (*self.find, [self.also and self.also.test])
        return sum(bool(test and test.same_color) for row in rows for test in row) > 1

    def turned(self) -> Iterator[tuple[Picture[Test], Picture[Change]]]:
        """Its two pictures in each way that they count, in the order of applying."""
        for is_mirrored in (False,) if self.turns == "none" else (False, True):
            find, make = self.find, self.make
            if is_mirrored:
                find, make = _mirrored(find), _mirrored(make)
            for _ in range(4 if self.turns == "all" else 1):
                yield find, make
                find, make = _clockwise(find), _clockwise(make)


def _mirrored(picture: Picture[T]) -> Picture[T]:
    return tuple(row[::-1] for row in picture)


def _clockwise(picture: Picture[T]) -> Picture[T]:
    return tuple(zip(*picture[::-1], strict=True))


class LockTime(NamedTuple):
    """When a lock happens, which decides the `turn` reactions that are due."""

    number: int = 1
    ticks: int = 0
    last_ticks: int = 0
    """Of the lock before."""

    def is_due(self, reaction: Reaction) -> bool:
        if period := reaction.every_ticks:
            return self.ticks // period > self.last_ticks // period
        return not self.number % reaction.every


FIRST_LOCK = LockTime()
