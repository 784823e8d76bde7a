"""Where some places of a picture lie from one of them, in words."""

from collections.abc import Collection
from itertools import product

from game.engine.board.grid import Point
from game.language import all_of, tr, trn, with_details

_RING = {at for at in product((-1, 0, 1), repeat=2) if any(at)}
_WAYS = {
    (0, 1): tr("above it"),
    (0, -1): tr("below it"),
    (-1, 0): tr("left of it"),
    (1, 0): tr("right of it"),
    (-1, 1): tr("above it to the left"),
    (1, 1): tr("above it to the right"),
    (-1, -1): tr("below it to the left"),
    (1, -1): tr("below it to the right"),
}
_SIDES = frozenset({(0, 1), (0, -1), (-1, 0), (1, 0)})
_TOGETHER = {
    frozenset({(0, 1), (0, -1)}): tr("above and below it"),
    frozenset({(-1, 0), (1, 0)}): tr("on both sides of it"),
    _SIDES: tr("on all four sides of it"),
}
_ON_EITHER_SIDE = {1: tr("diagonally above it"), 0: tr("beside it"), -1: tr("diagonally below it")}


def _way(at: Point) -> Point:
    return (at[0] > 0) - (at[0] < 0), (at[1] > 0) - (at[1] < 0)


def _surround(places: Collection[Point]) -> bool:
    """On every side, and with no gap between."""
    inward = {(x - _way((x, y))[0], y - _way((x, y))[1]) for x, y in places}
    return all(at in places for at in _RING | inward - {(0, 0)})


def _make_a_square(places: Collection[Point]) -> bool:
    xs, ys = ({0, *axis} for axis in zip(*places, strict=True))
    side = max(xs) - min(xs) + 1
    return max(ys) - min(ys) + 1 == side and len(places) + 1 == side * side


def _distance(near: int, far: int) -> str:
    if near == far:
        return trn("{count} step away", "{count} steps away", far)
    if near == 1:
        return trn("up to {count} step away", "up to {count} steps away", far)
    return trn("{near} to {count} step away", "{near} to {count} steps away", far, near=near)


def _along(ways: Collection[Point], is_far: bool, turns: str) -> str:
    """The ways are all straight or all diagonal."""
    if turns != "all" and (words := _TOGETHER.get(frozenset(ways))):
        return words
    if turns == "all" or len(ways) == 4:
        if all(x and y for x, y in ways):
            return tr("diagonally from it")
        return tr("in a straight line from it") if is_far else tr("next to it")
    labels = (
        _ON_EITHER_SIDE[y] if x and (turns == "mirror" or (-x, y) in ways) else _WAYS[x, y]
        for x, y in sorted(ways, key=lambda way: (-way[1], way[0]))
    )
    return all_of(dict.fromkeys(labels))


def _reach(places: Collection[Point]) -> tuple[int, int]:
    steps = [max(map(abs, at)) for at in places]
    return min(steps), max(steps)


def _are_even(places: Collection[Point]) -> bool:
    """In straight lines or in diagonal ones, and as far along each."""
    near, far = _reach(places)
    is_in_lines = all(not (x and y) for x, y in places) or all(abs(x) == abs(y) for x, y in places)
    return is_in_lines and len({*map(_way, places)}) * (far - near + 1) == len(places)


def is_vague(places: Collection[Point]) -> bool:
    """Whether `where` needs their number beside it."""
    return len(places) > 1 and not _are_even(places)


def where(places: Collection[Point], turns: str) -> str:
    """It holds in each of the ways that the picture is turned. Up is positive."""
    near, far = _reach(places)
    if _surround(places):
        return tr("around it")
    if _make_a_square(places):
        return tr("in a square with it")
    if all({abs(x), abs(y)} == {1, 2} for x, y in places):
        return tr("a knight's move from it")
    if _are_even(places):
        label = _along({*map(_way, places)}, far > 1, turns)
        return with_details(label, _distance(near, far) if far > 1 else "")
    parts = [at for at in places if not all(at)], [at for at in places if all(at)]
    if all(part and _are_even(part) for part in parts):
        return all_of(where(part, turns) for part in parts)
    return with_details(tr("in a pattern near it"), _distance(near, far) if far > 1 else "")


def lines_through(are_rows: bool, spans: Collection[tuple[int, int]]) -> str:
    """A span is how many lie on each side of its own, in one way of turning the picture."""
    (before, after), *others = spans
    count = before + 1 + after
    if others and are_rows:
        return tr("in its row and some near it")
    if others:
        return tr("in its column and some near it")
    if before != after and are_rows:
        return tr("in {count} adjoining rows that include its own", count=count)
    if before != after:
        return tr("in {count} adjoining columns that include its own", count=count)
    if count == 1:
        return tr("in its row") if are_rows else tr("in its column")
    if are_rows:
        return tr("in the {count} rows centred on it", count=count)
    return tr("in the {count} columns centred on it", count=count)
