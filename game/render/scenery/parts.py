"""What a backdrop is drawn on, and the things that several have."""

from itertools import pairwise
from math import ceil, cos, sin, tau
from random import Random

from game.render.mesh import SKY, Mesh, Place, Shade

LAMP, SHADOW = Shade(1, 0, 1), Shade(0, 1)


def haze(nearness: float) -> Shade:
    """Of land: from 0, which melts into the horizon, to 1, which is a dark silhouette."""
    return Shade(0.85 * (1 - nearness) ** 1.3, 0.95 * nearness**1.6)


def lit(light: float, opacity: float = 1) -> Shade:
    return Shade(1, 0, light, opacity)


class BackdropCanvas(Mesh):
    """Heights called `level` are shares of the whole. All else is in units of the canvas."""

    def __init__(self, w: float, h: float) -> None:
        super().__init__()
        self.w, self.h = w, h
        self.between = Random(7).uniform

    def at(self, across: float, level: float) -> Place:
        return self.w * across, self.h * level

    def across(self, step: float) -> list[float]:
        return [n * step for n in range(ceil(self.w / step) + 1)]

    def sky(self, *stops: tuple[float, Shade]) -> None:
        """From the plain sky at the top through each level's shade."""
        for (top, one), (bottom, other) in pairwise([(0, SKY), *stops, (1, stops[-1][1])]):
            self.box(0, top * self.h, self.w, (bottom - top) * self.h, one, other)

    def stars(self, count: int, level: float) -> None:
        for _ in range(round(count * self.w / 1280)):
            x, down, size = self.between(0, self.w), self.between(0, 1), self.between(0, 1) ** 3
            y, shade = down * level * self.h, lit(0.9, (0.35 + 0.65 * size) * (1 - 0.7 * down))
            self.diamond(x, y, 1.3 + size, 1.3 + size, shade)
            if size > 0.8:
                self.diamond(x, y, 7, 0.9, shade)
                self.diamond(x, y, 0.9, 7, shade)

    def halo(self, x: float, y: float, radius: float, shade: Shade, flat: float = 1) -> None:
        """Light that fades outward."""
        count = 10 if radius < 40 else 28
        turns = [(cos(tau * n / count), sin(tau * n / count) * flat) for n in range(count + 1)]
        rings = [
            [(x + c * radius * far, y + s * radius * far, faint) for c, s in turns]
            for far, share in ((0.35, 0.45), (0.65, 0.13), (1, 0))
            for faint in [shade._replace(opacity=shade.opacity * share)]
        ]
        self.fan([(x, y, shade), *rings[0]])
        for inner, outer in pairwise(rings if radius >= 40 else rings[::2]):
            for n in range(count):
                self.fan([inner[n], inner[n + 1], outer[n + 1], outer[n]])

    def lamp(self, x: float, y: float, radius: float) -> None:
        self.halo(x, y, radius * 6, lit(0.8, 0.55))
        self.disc(x, y, radius, LAMP, LAMP)

    def beam(self, start: Place, end: Place, width: float, shade: Shade) -> None:
        """A shaft of light that widens, and fades at its sides and its end."""
        none = shade._replace(opacity=0)
        (x, y), (to_x, to_y) = start, end
        middle = (x + to_x) / 2, (y + to_y) / 2, shade._replace(opacity=shade.opacity * 0.55)
        edge = [(x, y, shade), (to_x - width, to_y, none), (to_x + width, to_y, none)]
        self.fan([middle, *edge, edge[0]])

    def cloud(self, x: float, y: float, width: float, shade: Shade) -> None:
        for right, up, share in ((0, 0, 1), (-0.12, 0.045, 0.55), (0.2, -0.035, 0.6)):
            middle, half = x + right * width, width * share / 2
            self.oval(middle, y - up * width, half, width * 0.032, shade)

    def jagged(self, level: float, rough: float, step: float) -> list[Place]:
        return [(x, self.h * (level + self.between(-rough, rough))) for x in self.across(step)]

    def rolling(self, level: float, swell: float, length: float) -> list[Place]:
        start = self.between(0, 6)
        return [
            (x, self.h * (level + swell * (sin(start + x / length) + sin(x / length * 0.43) / 2)))
            for x in self.across(length / 7)
        ]

    def land(self, crest: list[Place], nearness: float, mist: float = 0.12) -> None:
        """Down to the bottom, and paler there by `mist`."""
        self.ridge(crest, self.h, haze(nearness), haze(max(0, nearness - mist)))

    def lattice(self, start: Place, end: Place, width: float, shade: Shade) -> None:
        """A girder of two rails and the braces between them. It is upright or level."""
        (x, y), (to_x, to_y) = start, end
        count = max(2, round((abs(to_x - x) + abs(to_y - y)) / width))
        dx, dy = (width / 2, 0.0) if x == to_x else (0.0, width / 2)
        for side in (-1, 1):
            rail = [(x + side * dx, y + side * dy), (to_x + side * dx, to_y + side * dy)]
            self.path(rail, width / 6, shade)
        braces = [
            (
                x + (to_x - x) * n / count + dx * (-1) ** n,
                y + (to_y - y) * n / count + dy * (-1) ** n,
            )
            for n in range(count + 1)
        ]
        self.path(braces, width / 9, shade)


def slung(start: Place, end: Place, sag: float, steps: int) -> list[Place]:
    """Along a rope that hangs between two places."""
    (x, y), (to_x, to_y) = start, end
    shares = (n / steps for n in range(steps + 1))
    return [(x + (to_x - x) * t, y + (to_y - y) * t + 4 * sag * t * (1 - t)) for t in shares]
