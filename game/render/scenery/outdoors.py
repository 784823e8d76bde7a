"""The sky and the ground of a tower. Lengths are in cells, with y downward from the base's foot."""

from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin
from random import Random

from game.render import theme
from game.render.mesh import Inks, Mesh, Shade

GROUND_AT = 0.55
HALF_WIDTH = 64
CLOUD_ROWS = 36
"""The sky's clouds and stars come round again after so many."""
_SKIES = {
    0: Inks("#0f2547", "#27506f", "#0b1a26", "#bfe3f2"),
    10: Inks("#171f4d", "#4c3c6e", "#120f2b", "#f0c9e6"),
    20: Inks("#1c1540", "#66333f", "#170c20", "#ffd0a8"),
    34: Inks("#0a0f2b", "#1f2c63", "#070a1a", "#c4d0ff"),
    55: Inks("#04050d", "#12303a", "#03040a", "#d9fff2"),
}
"""From morning through dusk to space, by the height in view."""
EARTH = Inks("#2b2119", "#37704a", "#120e0c", "#8fd694")
"""Soil, grass, deep soil, and the light on the grass."""


@lru_cache(maxsize=64)
def sky_at(height: float) -> Inks:
    for (low, one), (high, other) in pairwise(_SKIES.items()):
        if height < high:
            share = (height - low) / (high - low)
            return Inks(*(theme.mixed(a, b, share) for a, b in zip(one, other, strict=True)))
    return _SKIES[max(_SKIES)]


@lru_cache(maxsize=1)
def air() -> bytes:
    """A unit square."""
    mesh = Mesh()
    mesh.box(0, 0, 1, 1, Shade(), Shade(1))
    return bytes(mesh)


@lru_cache(maxsize=1)
def clouds() -> bytes:
    mesh, between = Mesh(), Random(2).uniform
    for n in range(40):
        x, y = (n * 0.382 % 1 * 2 - 1) * HALF_WIDTH, -between(0, CLOUD_ROWS)
        size = between(0.6, 1.1)
        # Round, so that none is taken for something to build on.
        for right, across, up in ((0, 1.5, 0.55), (2.6, 1.4, 0.7), (1.2, 1.2, 1.15)):
            arc = [(cos(pi * step / 10), sin(pi * step / 10)) for step in range(11)]
            mesh.fan(
                [
                    (
                        x + (right + c * across) * size,
                        y - s * up * size,
                        Shade(0.6, 0, 0.04 + 0.09 * s * up),
                    )
                    for c, s in arc
                ]
            )
    return bytes(mesh)


@lru_cache(maxsize=1)
def stars() -> bytes:
    mesh, between = Mesh(), Random(4).uniform
    for _ in range(360):
        x, y, size = between(-HALF_WIDTH, HALF_WIDTH), -between(0, CLOUD_ROWS), between(0.05, 0.1)
        mesh.box(x, y, size, size, Shade(0.5, 0, between(0.2, 0.7)))
    return bytes(mesh)


@lru_cache(maxsize=1)
def hills() -> bytes:
    mesh = Mesh()
    for height, length, shade in ((3.4, 3.1, Shade(0.8, 0.3)), (1.4, 2.3, Shade(0.6, 0.62))):
        crest = [
            (x / 2, -height - sin(x / 2 / length + height) - sin(x / length / 0.9) * 0.3)
            for x in range(-2 * HALF_WIDTH, 2 * HALF_WIDTH + 1)
        ]
        mesh.ridge(crest, GROUND_AT + 1, shade, shade)
    return bytes(mesh)


@lru_cache(maxsize=1)
def ground() -> bytes:
    mesh, between = Mesh(), Random(6).uniform
    mesh.box(-HALF_WIDTH, GROUND_AT, 2 * HALF_WIDTH, 3, Shade(), Shade(0, 1))
    mesh.box(-HALF_WIDTH, GROUND_AT, 2 * HALF_WIDTH, 0.3, Shade(1, 0, 0.2), Shade(1))
    for x in range(-HALF_WIDTH, HALF_WIDTH):
        mesh.box(x, GROUND_AT + 0.28, 0.5, between(0.05, 0.22), Shade(1))
        mesh.box(x + between(0, 1), GROUND_AT + between(0.7, 1.4), 0.22, 0.12, Shade(0, 0, 0.08))
        tuft = x + between(0, 1)
        blade = [(tuft, GROUND_AT), (tuft + 0.16, GROUND_AT), (tuft + between(-0.1, 0.2), 0.3)]
        mesh.polygon(blade, Shade(1, 0, 0.2))
    return bytes(mesh)
