"""A tiling as a shape on a framed mat: first the places to fill, and at last a picture.

The shape is made of stamps that lie on the corners between places, so that its edge runs outside
the pieces and is rounded both ways.
"""

from collections.abc import Iterator
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from game.engine.board.board import Board
from game.engine.board.grid import Grid, Point
from game.engine.rules.level import Level
from game.render import theme

SHAPE = "#57517f"
_AROUND = ((-1, 0), (0, 0), (-1, -1), (0, -1))
"""From a corner to the places that meet at it."""
_BLUR, _EDGE = 0.11, 0.115
"""In cells: what rounds the corners, and the width of the edge."""
_USUAL_SIDE = 7
_MARGIN = 0.56


class Plate(NamedTuple):
    """A rounded box of the mat or its frame. Lengths are in cells."""

    reach: float
    """Beyond the well."""
    radius: float
    color: str


class Coat(NamedTuple):
    """One covering of the shape with stamps."""

    color: str
    is_marked: bool = False
    """Whether it has a light edge, and shows each place."""
    drop: float = 0
    """Down and to the right, in cells."""


class Mat(NamedTuple):
    plates: tuple[Plate, ...]
    """From the outside in."""
    coats: tuple[Coat, ...]


_WOOD = Plate(_MARGIN, 0.24, "#a9764c"), Plate(0.52, 0.2, "#7a5033")
_GILT = Plate(_MARGIN, 0.1, "#ffe08a"), Plate(0.53, 0.08, "#d9a23f"), Plate(0.42, 0.03, "#8a5a22")
TO_FILL = Mat((*_WOOD, Plate(0.38, 0.1, "#15142a")), (Coat(SHAPE, True),))
_PAPER = Mat((*_GILT, Plate(0.39, 0, "#f6ecd6")), (Coat("#d6c5a3", drop=0.12), Coat("#27203d")))
_VELVET = Mat((*_GILT, Plate(0.39, 0, "#232c63")), (Coat("#1a2150", drop=0.12), Coat("#0d1030")))
_PALE = 205
"""The lightness, of 255, from which a picture would be lost on paper."""


def has_to_be_filled(level: Level) -> bool:
    return any(goal.traits.fills_well for goal in level.goals)


def is_tiling(level: Level) -> bool:
    """Whether its pieces are laid on a mat. Dropped ones need a well with walls."""
    return has_to_be_filled(level) and level.rules.hovers


def places_of(board: Board) -> int:
    return board.grid.well & ~board.walls


def is_covered(board: Board) -> bool:
    return not places_of(board) & ~board.filled


def mat_of(board: Board) -> Mat:
    """A finished picture gets the one that sets off its colours."""
    if not is_covered(board):
        return TO_FILL
    inks = ((theme.rgba(color), cells.bit_count()) for color, cells in board.colors.items())
    light = sum((0.3 * ink[0] + 0.6 * ink[1] + 0.1 * ink[2]) * count for ink, count in inks)
    return _VELVET if light > _PALE * board.filled.bit_count() else _PAPER


def plates(grid: Grid, mat: Mat) -> list[Plate]:
    """A well of many cells gets a frame as wide as one of few."""
    unit = max(1, max(grid.width, grid.height) / _USUAL_SIDE)
    return [Plate(reach * unit, radius * unit, ink) for reach, radius, ink in mat.plates]


def size_on_mat(grid: Grid) -> tuple[float, float]:
    """In cells, with the frame."""
    margins = 2 * plates(grid, TO_FILL)[0].reach
    return grid.width + margins, grid.height + margins


@lru_cache(maxsize=64)
def corners_of(grid: Grid, places: int) -> list[tuple[Point, tuple[bool, ...]]]:
    """Each corner that a place touches, and which of the four around it are places."""
    own = set(grid.points(places))

    def every_corner() -> Iterator[tuple[Point, tuple[bool, ...]]]:
        for y in range(grid.height + 1):
            for x in range(grid.width + 1):
                yield (x, y), tuple((x + dx, y + dy) in own for dx, dy in _AROUND)

    return [corner for corner in every_corner() if any(corner[1])]


@lru_cache(maxsize=1)
def _depths() -> list[float]:
    """How far inside a straight edge each grey of its blur lies, in cells."""
    return [NormalDist(0, _BLUR).inv_cdf((grey + 0.5) / 256) for grey in range(256)]


@lru_cache(maxsize=128)
def corner_stamp(around: tuple[bool, ...], size: int, is_marked: bool) -> Image.Image:
    quarters = Image.new("L", (2, 2))
    quarters.putdata([255 * is_place for is_place in around])
    blurred = quarters.resize((2 * size, 2 * size), Image.Resampling.NEAREST)
    near = size - size // 2
    blurred = blurred.filter(ImageFilter.GaussianBlur(_BLUR * size))
    blurred = blurred.crop((near, near, near + size, near + size))

    def within(reach: float) -> Image.Image:
        shares = (max(0, min(1, (depth + reach) * size + 0.5)) for depth in _depths())
        return blurred.point([0, *[round(255 * share) for share in shares][1:-1], 255])

    stamp = Image.new("RGBA", (size, size), (255, 0, 0, 255))
    if is_marked:
        half, pen = size // 2, max(1, size // 36)
        for line in ((half, 0, half, size), (0, half, size, half)) if size >= 8 else ():
            ImageDraw.Draw(stamp).line(line, (205, 0, 0, 255), pen)
        stamp = Image.composite(stamp, Image.new("RGBA", stamp.size, (255, 205, 0)), within(0))
    stamp.putalpha(within(_EDGE if not is_marked else 0.8 * _EDGE))
    return stamp


def shape_color(places: int) -> str:
    """For a small picture, which has no mat."""
    return theme.SWATCHES[places % (len(theme.SWATCHES) - 1)]
