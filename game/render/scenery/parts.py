"""What a backdrop is drawn on, and the things that several have."""

from collections.abc import Iterator
from math import ceil, sin
from random import Random

from game.render.mesh import SKY, Mesh, Place, Shade


class BackdropCanvas:
    """Three layers, of which the middle one drifts and comes round again."""

    def __init__(self, w: float, h: float, rise: float) -> None:
        self.w, self.h = w, h
        self.rise = rise
        """From 0 at the first level to 1 at the fastest."""
        self.far, self.drifting, self.near = Mesh(), Mesh(), Mesh()
        self.between = Random(7).uniform

    def haze(self, top: float, bottom: float) -> None:
        """A glow above the horizon. These and all other heights are shares of the whole."""
        self.far.box(0, top * self.h, self.w, (bottom - top) * self.h, SKY, Shade(1))

    def scattered(self, few: int, many: int) -> Iterator[tuple[float, float, float]]:
        """Places with a size from 0 to 1. A higher level adds to those of a lower one."""
        chance = Random(3).random
        for _ in range(round(few + (many - few) * self.rise)):
            yield chance() * self.w, chance() * self.h, chance() ** 2

    def stars(self, few: int, many: int, lowest: float) -> None:
        for x, y, size in self.scattered(few, many):
            side = 1.5 + size
            self.drifting.box(x, y * lowest, side, side, Shade(0.6, 0, 0.08 + 0.25 * size))

    def motes(self, few: int, many: int) -> None:
        for x, y, size in self.scattered(few, many):
            side = 1.5 + 2 * size
            self.drifting.diamond(x, y, side, side, Shade(0.8, 0, 0.05 + 0.2 * size))

    def across(self, step: float) -> list[float]:
        return [n * step for n in range(ceil(self.w / step) + 1)]

    def jagged(self, level: float, rough: float, step: float) -> list[Place]:
        return [(x, self.h * (level + self.between(-rough, rough))) for x in self.across(step)]

    def rolling(self, level: float, swell: float, length: float) -> list[Place]:
        start = self.between(0, 6)
        return [
            (x, self.h * (level + swell * (sin(start + x / length) + sin(x / length * 0.43) / 2)))
            for x in self.across(length / 3)
        ]
