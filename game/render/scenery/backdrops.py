"""The backdrop of each family. All are dark, and whatever is large and lit is on the right,
away from the words about the level."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from game.render import housings
from game.render.housings import Housing
from game.render.mesh import SKY, Shade
from game.render.scenery.parts import BackdropCanvas

TOP_LEVEL = 22
"""From here on only the colours change."""
_SHADOW = Shade(0, 1)


def _skyline(e: BackdropCanvas) -> None:
    """The moon climbs, and windows light up."""
    e.haze(0.46, 0.9)
    e.stars(40, 110, 0.6)
    e.near.disc(e.w * 0.885, e.h * (0.56 - 0.3 * e.rise), 52, Shade(1, 0, 0.2), Shade(1, 0, 0.05))
    for x in e.across(48):
        top = e.h * e.between(0.66, 0.82) // 12 * 12
        e.near.box(x, top, 48, e.h * 0.9 - top, Shade(0.42), Shade(0.55))
    chance = Random(5).random
    for x in e.across(72):
        top = e.h * e.between(0.76, 0.9) // 12 * 12
        e.near.box(x, top, 72, e.h - top, _SHADOW)
        e.near.box(x + 24 * int(e.between(0, 3)), top - 24, 24, 24, _SHADOW)
        for row in range(int((e.h * 0.93 - top) / 18)):
            for column in range(4):
                if chance() < (0.16 + 0.45 * e.rise) * (abs(x / e.w - 0.33) > 0.1):
                    e.near.box(x + 9 + 16 * column, top + 9 + 18 * row, 6, 8, Shade(0.9, 0, 0.06))


def _horizon(e: BackdropCanvas) -> None:
    """A striped sun rises over a plain of lines."""
    line, radius = e.h * 0.72, 112
    e.haze(0.36, 0.72)
    e.stars(24, 90, 0.5)
    x, y = e.w * 0.875, line - 30 - 150 * e.rise
    for up in range(-radius, radius, 4):
        is_gap = up > -48 and up % 20 < 4 + 4 * (up > 20)
        if y + up + 4 <= line and not is_gap:
            top, bottom = (sqrt(radius**2 - at**2) for at in (up, up + 4))
            corners = (-top, 0), (top, 0), (bottom, 4), (-bottom, 4)
            shade = Shade(1, 0, 0.13 - 0.07 * up / radius)
            e.near.polygon([(x + right, y + up + down) for right, down in corners], shade)
    for n in range(-16, 17):
        start, end = e.w / 2 + n * e.w / 32, e.w / 2 + n * e.w / 7
        e.near.line((start, line, Shade(0.9)), (end, e.h, Shade(0.4)), 1.5)
    for n in range(1, 7):
        e.near.box(0, line + (e.h - line) * (n / 6.4) ** 2, e.w, 1.5, Shade(0.9 - n * 0.08))
    e.near.box(0, line - 1, e.w, 2, Shade(1, 0, 0.12))


def _cavern(e: BackdropCanvas) -> None:
    """Crystals grow."""
    e.haze(0.5, 0.9)
    e.motes(18, 60)
    for shade, longest, step in ((Shade(0.22), 0.3, 84), (_SHADOW, 0.14, 58)):
        for x in e.across(step):
            tip = x + e.between(-12, 12), e.h * longest * e.between(0.25, 1)
            e.near.polygon([(x - step * 0.7, 0), (x + step * 0.7, 0), tip], shade)
    for x in e.across(96):
        tip = x + e.between(-20, 20), e.h * e.between(0.62, 0.82)
        e.near.polygon([(x - 64, e.h * 0.9), (x + 64, e.h * 0.9), tip], Shade(0.45))
    for across, size in ((0.07, 0.5), (0.79, 0.6), (0.91, 1)):
        x, y = e.w * across, e.h * 0.91
        for lean, share in ((-0.6, 0.6), (0.55, 0.7), (-0.08, 1)):
            length = size * share * (130 + 130 * e.rise)
            dx, dy = sin(lean) * length, -cos(lean) * length
            for side, light in ((-0.13, 0.17), (0.13, 0.06)):
                shoulder = x + dx * 0.78 - dy * side, y + dy * 0.78 + dx * side
                foot = x - dy * side / 2, y + dx * side / 2
                e.near.polygon([(x, y), foot, shoulder, (x + dx, y + dy)], Shade(1, 0, light))
    e.near.ridge(e.jagged(0.875, 0.022, 52), e.h, _SHADOW, _SHADOW)


def _blueprint(e: BackdropCanvas) -> None:
    """A drawing board, whose dial fills."""
    e.haze(0.6, 1)
    for x in e.across(48):
        e.far.box(x, 0, 1, e.h * 0.6, Shade(0.3))
        e.far.box(x, e.h * 0.6, 1, e.h * 0.4, Shade(0.3), Shade(1, 0, 0.05))
    for row in range(0, int(e.h), 48):
        down = max(0, row / e.h - 0.6) / 0.4
        e.far.box(0, row, e.w, 1, Shade(0.3 + 0.7 * down, 0, 0.05 * down))
    for x, y, size in e.scattered(10, 36):
        arm, shade = 3 + 4 * size, Shade(1, 0, 0.1)
        e.drifting.box(x - arm, y - 0.75, 2 * arm, 1.5, shade)
        e.drifting.box(x - 0.75, y - arm, 1.5, 2 * arm, shade)
    x, y = e.w * 0.885, e.h * 0.66
    for radius in (36, 84, 132):
        e.near.ring(x, y, radius, radius, 2, Shade(1, 0, 0.07))
    for n in range(2 * TOP_LEVEL):
        angle = tau * n / (2 * TOP_LEVEL)
        shade = Shade(1, 0, 0.3 if n < 2 + e.rise * 2 * (TOP_LEVEL - 1) else 0.03)
        start, end = ((x + sin(angle) * r, y - cos(angle) * r, shade) for r in (104, 122))
        e.near.line(start, end, 5)


def _lagoon(e: BackdropCanvas) -> None:
    """Under water. The weed grows, and more bubbles rise."""
    e.far.box(0, 0, e.w, e.h * 0.4, Shade(0.85), SKY)
    for x, y, size in e.scattered(14, 34):
        radius = 3 + 13 * size
        e.drifting.ring(x, y, radius, radius, 1.5, Shade(1, 0, 0.06))
    for across in (0.02, 0.05, 0.16, 0.8, 0.84, 0.9, 0.93, 0.97):
        tall, turn = e.between(0.6, 1) * (9 + 9 * e.rise) * (0.5 + across), e.between(0, 4)
        stem = [(e.w * across + 9 * sin(turn + n), e.h * 0.9 - 20 * n) for n in range(int(tall))]
        for n, (x, y) in enumerate(stem):
            radius = 13 - 8 * n / tall
            e.near.disc(x, y, radius, Shade(0.75), Shade(0.5))
    e.near.ridge(e.rolling(0.85, 0.025, 90), e.h * 0.96, Shade(0.6), Shade(0.2))
    e.near.ridge(e.rolling(0.92, 0.02, 130), e.h, _SHADOW, _SHADOW)


def _quilt(e: BackdropCanvas) -> None:
    """A cloth of patches, which spread in from its corners."""
    side = 60
    for x in e.across(side):
        for y in range(0, int(e.h), side):
            out = (abs(2 * (x + side / 2) / e.w - 1) ** 2 + abs((2 * y + side) / e.h - 1) ** 2) / 2
            strength = min(1, (out - 0.26 + 0.16 * e.rise) * 1.7) * e.between(0.45, 1)
            strength *= 0.3 + 0.7 * min(1, max(x / e.w, y / e.h) ** 2 * 1.5)
            corners = [(x, y), (x + side, y), (x + side, y + side), (x, y + side)] * 2
            turn = int(x / side % 2) ^ 3 * (y // side % 2)
            if strength > 0.04:
                e.far.polygon(corners[turn : turn + 3], Shade(strength))
    e.motes(8, 30)


def _orbits(e: BackdropCanvas) -> None:
    """A ringed planet comes nearer, and gains moons."""
    e.stars(80, 170, 1)
    x, y, radius = e.w * 0.88, e.h * 0.6, 62 + 40 * e.rise
    for n in range(1, 5):
        reach = radius + 150 * n + 20 * n * n
        e.far.ring(x, y, reach, reach * 0.62, 1.5, Shade(0.55 - 0.07 * n))
    for n in range(2 + round(5 * e.rise)):
        reach, angle = radius + (170, 380)[n % 2], (4.6, 2.2, 1.6, 4.5, 5, 1.5, 4.2)[n]
        moon = x + cos(angle) * reach, y + sin(angle) * reach * 0.62
        e.near.disc(*moon, 7 + 3 * (n % 3), Shade(1, 0, 0.18), Shade(0.6))

    def half_ring(start: float) -> None:
        for reach, light in ((1.5, 0.14), (1.68, 0.05), (1.8, 0.1)):
            turns = (start + pi * n / 24 for n in range(25))
            flat = ((cos(t) * radius * reach, sin(t) * radius * reach * 0.24) for t in turns)
            e.near.path([(x + a, y + b - a * 0.25) for a, b in flat], 3, Shade(1, 0, light))

    half_ring(pi)
    e.near.disc(x, y, radius, Shade(1, 0, 0.14), Shade(0.25))
    half_ring(0)
    crest = [(at, e.h * 0.84 + (at - e.w * 0.2) ** 2 / 3600) for at in e.across(40)]
    for (x1, y1), (x2, y2) in pairwise(crest):
        e.far.fan([(x1, y1 - 70, SKY), (x2, y2 - 70, SKY), (x2, y2, Shade(1)), (x1, y1, Shade(1))])
    e.near.ridge([(at, min(top, e.h)) for at, top in crest], e.h, _SHADOW, _SHADOW)


def _peaks(e: BackdropCanvas) -> None:
    """Northern lights grow over mountains."""
    e.haze(0.56, 0.84)
    for (x1, y1), (x2, y2) in pairwise(e.rolling(0.33, 0.055, 100)):
        one, other = (Shade((0.25 + 0.75 * x / e.w) * 0.9) for x in (x1, min(x2, e.w)))
        up1, up2 = ((70 + 90 * e.rise) * (1 + 0.3 * sin(x / 37)) for x in (x1, x2))
        e.far.fan([(x1, y1 - up1, SKY), (x2, y2 - up2, SKY), (x2, y2, other), (x1, y1, one)])
        e.far.fan([(x1, y1, one), (x2, y2, other), (x2, y2 + 14, SKY), (x1, y1 + 14, SKY)])
    e.stars(40, 120, 0.62)
    foot = e.h * 0.92
    for x in e.across(170):
        top, half = e.h * e.between(0.58, 0.72), e.between(170, 230)
        x += e.between(-30, 30)
        for side, shade in ((-half, Shade(0.75, 0, 0.04)), (half, Shade(0.3))):
            e.near.fan([(x, top, shade), (x + side, foot, Shade(0.3)), (x - 20, foot, Shade(0.3))])
    e.near.ridge(e.rolling(0.895, 0.012, 120), e.h, _SHADOW, _SHADOW)
    for x in e.across(30):
        tip = x, e.h * 0.89 - e.between(8, 46)
        e.near.polygon([(x - 14, e.h * 0.92), (x + 14, e.h * 0.92), tip], _SHADOW)


def _night(e: BackdropCanvas) -> None:
    """It lies round a tower's own sky."""
    e.haze(0.7, 1)
    e.stars(50, 140, 0.8)


class Scenery(NamedTuple):
    paint: Callable[[BackdropCanvas], None]
    housing: Housing
    hues: tuple[int, ...]
    """In degrees, from the first level on."""
    wind: tuple[float, float] = (-3, 0)
    """Of the drifting layer, in units a second at the first level: across or down, not both."""


SCENERIES = {
    "skyline": Scenery(_skyline, housings.BRICK, (218, 255, 290, 325, 355, 22, 335, 2)),
    "horizon": Scenery(_horizon, housings.SANDSTONE, (305, 265, 225, 190, 160, 205, 280, 345)),
    "cavern": Scenery(_cavern, housings.TIMBER, (24, 355, 320, 280, 240, 195, 160, 125), (0, 4)),
    "blueprint": Scenery(_blueprint, housings.GIRDER, (202, 172, 140, 190, 245, 290, 330, 10)),
    "lagoon": Scenery(_lagoon, housings.BAMBOO, (182, 212, 250, 290, 325, 355, 20, 310), (0, -6)),
    "quilt": Scenery(_quilt, housings.CANDY, (345, 20, 325, 280, 235, 195, 165, 135), (0, -4)),
    "orbits": Scenery(_orbits, housings.HULL, (262, 225, 190, 160, 215, 300, 340, 15)),
    "peaks": Scenery(_peaks, housings.SLATE, (155, 185, 220, 260, 300, 335, 5, 25)),
    "night": Scenery(_night, housings.GRANITE, (208, 225, 270, 330, 280, 235, 215, 190)),
}


@lru_cache(maxsize=24)
def layers_of(scenery: Scenery, w: int, h: int, level: int) -> tuple[bytes, bytes, bytes]:
    """Far, drifting and near."""
    easel = BackdropCanvas(w, h, (min(level, TOP_LEVEL) - 1) / (TOP_LEVEL - 1))
    scenery.paint(easel)
    return bytes(easel.far), bytes(easel.drifting), bytes(easel.near)
