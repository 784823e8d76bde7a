"""The posts and the sill that make a well a thing in its scene. Square boxes are the quickest."""

from collections.abc import Iterator
from itertools import cycle

from game.render import theme
from game.render.housings import Housing
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_WIDEST, _SHARE = 16, 1 / 20
_BEVEL = 0.16
"""Of a post's width."""


def housing_width(well_width: float) -> float:
    return max(theme.WALL, min(_WIDEST, round(well_width * _SHARE)))


def _block(box: Box, color: str, bevel: float) -> Iterator[tuple[Box, str]]:
    """Lit from the top left."""
    yield box, theme.mixed(color, theme.WELL, 0.4)
    yield Box(box.x, box.y, box.w - bevel, box.h - bevel), theme.mixed(color, theme.TEXT, 0.2)
    yield box.inset(bevel), color


def _boxes(well: Box, housing: Housing) -> Iterator[tuple[Box, str]]:
    width = housing_width(well.w)
    bevel, count = width * _BEVEL, max(1, round(well.h / width / housing.length))
    for x, outward in ((well.x - width, -1), (well.right, 0)):
        post = Box(x, well.y, width, well.h)
        yield post, housing.joint
        for block, color in zip(post.rows(count, bevel / 2), cycle(housing.colors)):
            yield from _block(block, color, bevel * 0.7)
            if housing.stud:
                yield block.centred(2 * bevel, 2 * bevel), housing.stud
        cap = Box(x + outward * width / 4, well.y - width / 4, width * 1.25, width)
        yield from _block(cap, housing.cap, bevel)
    sill = Box(well.x - width * 1.25, well.bottom, well.w + width * 2.5, width)
    yield from _block(sill, housing.cap, bevel)


def draw_housing(p: Painter, well: Box, housing: Housing, rim: str) -> None:
    """`rim` is the colour of the line round the inside, which lights up and warns."""
    p.opaque_boxes(well, housing, lambda: _boxes(well, housing))

    def lining() -> Iterator[tuple[Box, str]]:
        line = theme.WALL if well.w > theme.FIELD_M else 1
        yield Box(well.x - line, well.y, line, well.h + line), rim
        yield Box(well.right, well.y, line, well.h + line), rim
        yield Box(well.x, well.bottom, well.w, line), rim

    p.opaque_boxes(well, ("lining", rim), lining)
