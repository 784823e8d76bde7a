"""The nine backdrops: the place, the well's housing, the colours, and what drifts in the air."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.render import housings
from game.render.housings import Housing
from game.render.scenery import built_places, wild_places
from game.render.scenery.parts import BackdropCanvas

TOP_LEVEL = 22
"""From here on only the colours change."""


class Motes(NamedTuple):
    """Specks in the air, of which a higher level has more."""

    wind: tuple[float, float] = (-3, 0)
    """In units a second at the first level: across or down, not both."""
    largest: float = 3
    is_hollow: bool = False


class Scenery(NamedTuple):
    paint: Callable[[BackdropCanvas], None]
    housing: Housing
    hues: tuple[int, ...]
    """In degrees, from the first level on."""
    motes: Motes = Motes()


_SPARKS, _DUST = Motes((0, -4), 4), Motes((0, 4), 4)
_BUBBLES, _SNOW = Motes((0, -6), 18, True), Motes((0, 6), 5)
SCENERIES = {
    "skyline": Scenery(built_places.town, housings.BRICK, (225, 255, 290, 325, 355, 22, 335, 2)),
    "horizon": Scenery(
        wild_places.desert, housings.SANDSTONE, (14, 335, 300, 265, 225, 190, 280, 345)
    ),
    "cavern": Scenery(
        wild_places.mine, housings.TIMBER, (280, 325, 20, 280, 240, 195, 160, 125), _DUST
    ),
    "blueprint": Scenery(
        built_places.yard, housings.GIRDER, (204, 172, 140, 190, 245, 290, 330, 10)
    ),
    "lagoon": Scenery(
        wild_places.lagoon, housings.BAMBOO, (188, 212, 250, 290, 325, 355, 20, 310), _BUBBLES
    ),
    "quilt": Scenery(
        built_places.fair, housings.CANDY, (335, 20, 325, 280, 235, 195, 165, 135), _SPARKS
    ),
    "orbits": Scenery(wild_places.orbit, housings.HULL, (262, 225, 190, 160, 215, 300, 340, 15)),
    "peaks": Scenery(
        wild_places.mountain, housings.SLATE, (172, 190, 220, 260, 300, 335, 5, 25), _SNOW
    ),
    "night": Scenery(
        built_places.bridge, housings.GRANITE, (212, 230, 270, 330, 280, 235, 215, 190)
    ),
}


@lru_cache(maxsize=3 * len(SCENERIES))
def mesh_of(scenery: Scenery, w: int, h: int) -> bytes:
    """The same at every level, since to make and smooth it takes longer than a frame."""
    canvas = BackdropCanvas(w, h)
    scenery.paint(canvas)
    return bytes(canvas)
