"""Finding the cells of pixel art that has been enlarged."""

from math import gcd
from typing import TYPE_CHECKING

from game.formats import limits

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_SCALE = 4
"""Below it, edges line up by chance too often to prove anything but an exact enlargement."""
_FEW_EDGES = 4


def _edges(image: "Image") -> tuple[list[int], list[int]]:
    """The columns and the rows that differ from the one before."""
    from PIL import ImageChops  # Pillow is slow to load.

    across = ImageChops.difference(image, ImageChops.offset(image, 1, 0)).getprojection()[0]
    down = ImageChops.difference(image, ImageChops.offset(image, 0, 1)).getprojection()[1]
    xs, ys = ([at for at, differs in enumerate(axis) if differs and at] for axis in (across, down))
    return xs, ys


def _has_a_plain_rim(image: "Image") -> bool:
    width, height = image.size
    sides = (
        (0, 0, width, 1),
        (0, 0, 1, height),
        (0, height - 1, width, height),
        (width - 1, 0, width, height),
    )
    return all(image.crop(side).getcolors(1) for side in sides)


def _uneven_size(image: "Image", xs: list[int], ys: list[int]) -> tuple[int, int] | None:
    """In cells, if it was enlarged by no whole number."""

    def fits(edges: list[int], side: int, cells: int) -> bool:
        return all(abs(at - round(at * cells / side) * side / cells) <= 1 for at in edges)

    for across in range(2, min(image.width // _LEAST_SCALE, limits.WELL_HEIGHT) + 1):
        down = max(1, round(image.height * across / image.width))
        is_coarse = len(xs) < across and len(ys) < down
        if is_coarse and fits(xs, image.width, across) and fits(ys, image.height, down):
            return across, down
    return None


def on_its_grid(image: "Image") -> tuple["Image", int]:
    """A picture that is a whole number of cells, and the size of a cell."""
    from PIL.Image import Resampling

    xs, ys = _edges(image)
    scale = gcd(*xs, *ys, *image.size)
    inner = gcd(*(x - xs[0] for x in xs), *(y - ys[0] for y in ys))
    is_proven = len(xs + ys) > _FEW_EDGES or max(image.size) > limits.WELL_HEIGHT * scale
    is_offset = xs and ys and inner >= max(_LEAST_SCALE, scale + 1)
    if is_offset and is_proven and _has_a_plain_rim(image):
        left, top = xs[0] % inner, ys[0] % inner
        right = image.width - (image.width - left) % inner
        bottom = image.height - (image.height - top) % inner
        return image.crop((left, top, right, bottom)), inner
    if scale == 1 and image.width > limits.WELL_WIDTH and (size := _uneven_size(image, xs, ys)):
        return image.resize(size, Resampling.NEAREST), 1
    return image, scale
