"""Where some places of a picture lie from one of them, in words."""

from collections.abc import Collection, Sequence
from itertools import product

from game.engine.board.grid import Point
from game.formats.problems import in_a_list

_RING = {at for at in product((-1, 0, 1), repeat=2) if any(at)}
_LEVELS, _SIDES = {1: "above", -1: "below"}, {-1: "left of", 1: "right of"}


def joined(parts: Sequence[str], word: str = "and") -> str:
    return in_a_list(parts, word) if parts else ""


def _way(at: Point) -> Point:
    return (at[0] > 0) - (at[0] < 0), (at[1] > 0) - (at[1] < 0)


def _steps(at: Point) -> int:
    return max(map(abs, at))


def _surround(places: Collection[Point]) -> bool:
    """On every side, and with no gap between."""
    inward = {(x - _way((x, y))[0], y - _way((x, y))[1]) for x, y in places}
    return all(at in places for at in _RING | inward - {(0, 0)})


def _make_a_square(places: Collection[Point]) -> bool:
    xs, ys = ({0, *axis} for axis in zip(*places, strict=True))
    side = max(xs) - min(xs) + 1
    return max(ys) - min(ys) + 1 == side and len(places) + 1 == side * side


def _distance(steps: Sequence[int]) -> str:
    """Nothing for a neighbour."""
    first, last = steps[0], steps[-1]
    if last - first + 1 != len(steps) or (first == last > 1):
        return f"{joined([*map(str, steps)])} steps "
    return (
        "" if last == 1 else f"up to {last} steps " if first == 1 else f"{first} to {last} steps "
    )


def _along(ways: Collection[Point], far: str, turns: str, it: str) -> str:
    """The ways are all straight or all diagonal."""
    is_diagonal = all(x and y for x, y in ways)
    if turns == "all" or len(ways) == 4:
        if far:
            return f"{far}from {it} {'diagonally' if is_diagonal else 'in a straight line'}"
        return f"{'diagonally ' * is_diagonal}next to {it}"
    words = []
    for x, y in sorted(ways, key=lambda way: (-way[1], way[0])):
        has_both = (-x, y) in ways
        side = "" if has_both or turns == "mirror" else _SIDES[x]
        if is_diagonal:
            words.append(f"diagonally {joined([_LEVELS[y], *filter(None, [side])])}")
        elif y or side:
            words.append(_LEVELS.get(y, side))
        else:
            words.append(f"to {'either' if has_both else 'one'} side of" if far else "beside")
    first, *others = dict.fromkeys(words)
    return far + joined([f"{first} {it}", *(f"{one} it" for one in others)])


def _named(places: Collection[Point], turns: str, it: str) -> str:
    """Empty if they make no pattern that has a name."""
    if _surround(places):
        return f"around {it}"
    if _make_a_square(places):
        return f"in a square with {it}"
    if all(not (x and y) for x, y in places) or all(abs(x) == abs(y) for x, y in places):
        ways = {_way(at) for at in places}
        steps = sorted({_steps(at) for at in places})
        is_even = len(ways) * len(steps) == len(places)
        return _along(ways, _distance(steps), turns, it) if is_even else ""
    if len(places) == 1 and turns != "all":
        ((x, y),) = places
        side = "to one side of" if turns == "mirror" else _SIDES[_way((x, y))[0]]
        level = f"{abs(y)} step{'s' * (abs(y) > 1)} {_LEVELS[_way((x, y))[1]]}"
        return f"{level} and {abs(x)} {side} {it}"
    is_knight = all({abs(x), abs(y)} == {1, 2} for x, y in places)
    return f"a knight's move from {it}" if is_knight else ""


def where(places: Collection[Point], turns: str, it: str) -> str:
    """It holds in each of the ways that the picture is turned. Up is positive."""
    if words := _named(places, turns, it):
        return words
    straight = [at for at in places if not all(at)]
    if straight and (others := [at for at in places if all(at)]):
        parts = _named(straight, turns, it), _named(others, turns, "it")
        if all(parts):
            return joined(parts)
    near, far = min(map(_steps, places)), max(map(_steps, places))
    reach = _distance(range(near, far + 1))
    return f"in a pattern {reach}from {it}" if reach else f"in a pattern next to {it}"
