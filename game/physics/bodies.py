"""Rigid bodies made of cells."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

import pymunk

from game.engine.board.grid import Point

Rectangle = tuple[int, int, int, int]
"""Left, bottom, right and top."""

_SKIN = 0.02
"""Taken off the sides, so that a piece slides into a gap of its own width."""
_ROUNDING = 0.02
_FRICTION = 0.9


class Transform(NamedTuple):
    """Where the corner (0, 0) of some cells is, and their angle about it, anticlockwise."""

    x: float
    y: float
    angle: float = 0


def rectangles(cells: Iterable[Point]) -> list[Rectangle]:
    """Horizontal runs, joined where they stack. Holes and gaps stay empty."""
    bottoms: dict[tuple[int, int, int], int] = {}
    by_rows = sorted((y, x) for x, y in cells)
    for (y, _), run in groupby(enumerate(by_rows), lambda n: (n[1][0], n[1][1] - n[0])):
        columns = [x for _, (_, x) in run]
        left, right = columns[0], columns[-1] + 1
        bottoms[left, right, y + 1] = bottoms.pop((left, right, y), y)
    return [(left, bottom, right, top) for (left, right, top), bottom in bottoms.items()]


def outline(body: pymunk.Body, parts: Iterable[Rectangle]) -> list[pymunk.Shape]:
    shapes: list[pymunk.Shape] = []
    side = _SKIN + _ROUNDING
    for left, bottom, right, top in parts:
        inner = pymunk.BB(left + side, bottom + _ROUNDING, right - side, top - _ROUNDING)
        shapes.append(pymunk.Poly.create_box_bb(body, inner, _ROUNDING))
        shapes[-1].friction = _FRICTION
    return shapes


def body_of(cells: Collection[Point]) -> pymunk.Body:
    """Each cell is a square of mass 1."""
    mass = len(cells)
    centre_x, centre_y = (sum(axis) / mass for axis in zip(*cells, strict=True))
    spread = sum((x - centre_x) ** 2 + (y - centre_y) ** 2 for x, y in cells)
    body = pymunk.Body(mass, mass / 6 + spread)
    body.center_of_gravity = centre_x + 0.5, centre_y + 0.5
    body.position = 0, 0  # Or pymunk leaves the centre there, and moves the cells.
    return body


def transform_of(body: pymunk.Body) -> Transform:
    x, y = body.position
    return Transform(x, y, body.angle)
