"""A frame as packed quads, and the one fixed texture that they come from.

A `SpriteList` costs a Python object for each cell, too slow to rebuild for 3,200 cells within
a frame. Here a quad is 40 bytes, and whatever has not changed is reused as bytes.
"""

from array import array
from collections.abc import Callable, Hashable
from enum import IntEnum, auto
from struct import Struct
from typing import NamedTuple

from PIL import Image

from game.render import theme
from game.render.mesh import Inks

ATLAS_SIZE = 2048
Region = tuple[int, int, int, int]


class Fill(IntEnum):
    """How a batch is drawn. Software OpenGL is several times as fast where it need not blend."""

    BLENDED = auto()
    STILL = auto()
    """The same, for panels that seldom change. Each item is one panel with what is on it."""
    FLAT = auto()
    """Opaque, square boxes."""
    TILES = auto()
    """Stamps at their own size, which bring the batch's `ground` with them."""
    BITMAPS = auto()
    """Opaque pictures in their own colours."""
    TRIANGLES = auto()
    """The bytes of a `Mesh`, in the batch's `inks` and at its `place`."""
    PICTURE = auto()
    """The same, with smooth edges and over all of its `size`. It is slow to make, quick to show."""


class Batch(NamedTuple):
    quads: list[bytes]
    clip: Region | None
    fill: Fill = Fill.BLENDED
    ground: str = theme.GROUND
    """That of a frame's first batch fills the window."""
    inks: Inks | None = None
    place: tuple[float, float, float] = (0, 0, 1)
    """The pixel of a mesh's origin, and the pixels for one of its units."""
    size: tuple[int, int] = (0, 0)


POSITION = Struct("2f")
LOOK = Struct("6f4sf")
"""Width and height; atlas region, or -1, radius and border for a plain box; colour; angle."""
QUAD = Struct("8f4sf")
QUAD_FLOATS = QUAD.size // 4
_ALPHA_AT = QUAD.pack(*[0] * 8, b"\0\0\0\1", 0).index(1)


def shifted(quads: bytes, right: int, down: int) -> bytes:
    """Far quicker than packing them again."""
    numbers = array("f", quads)
    for field, distance in enumerate((right, down)):
        if distance:
            places = numbers[field::QUAD_FLOATS]
            numbers[field::QUAD_FLOATS] = array("f", [place + distance for place in places])
    return numbers.tobytes()


def see_through(quads: bytes, opacity: float) -> bytes:
    """Also quicker than packing them again."""
    changed = bytearray(quads)
    alpha = theme.rgba(theme.faded(theme.TEXT, opacity))[3:]
    changed[_ALPHA_AT :: QUAD.size] = alpha * (len(quads) // QUAD.size)
    return bytes(changed)


class AtlasFullError(Exception):
    pass


class Atlas:
    """Stamps packed in shelves. It never grows: when full, it is emptied and refilled."""

    def __init__(self, write: Callable[[bytes, Region], object]) -> None:
        self._write = write
        self.regions: dict[Hashable, Region] = {}
        self.times_cleared = 0
        self.clear()

    def clear(self) -> None:
        self.regions.clear()
        self.times_cleared += 1
        self._shelves: dict[int, tuple[int, int]] = {}
        self._free_from = 0

    def region(self, key: Hashable, make: Callable[[], Image.Image]) -> Region:
        region = self.regions.get(key)
        if region is None:
            region = self.regions[key] = self._add(make())
        return region

    def _add(self, stamp: Image.Image) -> Region:
        width, height = min(stamp.width, ATLAS_SIZE - 2), stamp.height
        # A repeated edge keeps neighbours from bleeding into turned or stretched quads.
        padded = Image.new("RGBA", (width + 2, height + 2))
        for corner in ((0, 1), (2, 1), (1, 0), (1, 2), (1, 1)):
            padded.paste(stamp, corner)
        shelf = -(-padded.height // 8) * 8
        x, y = self._shelves.get(shelf, (ATLAS_SIZE, 0))
        if x + padded.width > ATLAS_SIZE:
            if self._free_from + shelf > ATLAS_SIZE:
                raise AtlasFullError
            x, y = 0, self._free_from
            self._free_from += shelf
        self._shelves[shelf] = x + padded.width, y
        self._write(padded.tobytes(), (x, y, *padded.size))
        return x + 1, y + 1, width, height
