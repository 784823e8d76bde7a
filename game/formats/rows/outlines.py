"""What the places of some characters look like. It tells a figure from its ground."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence

from game.engine.board.grid import Point
from game.formats.rows.characters import PLAIN


def places_of(chars: Container[str], rows: Sequence[str]) -> set[Point]:
    return {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in chars}


def beside(point: Point) -> tuple[Point, ...]:
    x, y = point
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def size_of(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def cropped(cells: Mapping[Point, str]) -> list[str]:
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    width, height = size_of(cells)
    return [
        "".join(cells.get((left + x, top + y), ".") for x in range(width)) for y in range(height)
    ]


def lying_flat(points: Collection[Point]) -> tuple[str, ...]:
    """As rows, which are the same for all its turns and mirror images."""
    poses = []
    for _ in range(4):
        points = [(-y, x) for x, y in points]
        poses += [cropped({(x * side, y): PLAIN for x, y in points}) for side in (1, -1)]
    return tuple(min(poses, key=lambda rows: (len(rows), rows)))


def parts_of(points: Iterable[Point]) -> Iterator[list[Point]]:
    """Those that touch, in the order of their first points."""
    left = dict.fromkeys(points)
    for start in list(left):
        if start in left:
            del left[start]
            part = [start]
            for point in part:
                for near in beside(point):
                    if near in left:
                        del left[near]
                        part.append(near)
            yield part


def is_one_part(points: Collection[Point]) -> bool:
    return len(next(parts_of(points), ())) == len(points)
