"""Backdrops with buildings. Their sights are low and on the right, clear of the well and cards."""

from itertools import pairwise
from math import cos, sin, tau

from game.render.mesh import Place, Shade
from game.render.scenery.parts import LAMP, SHADOW, BackdropCanvas, haze, lit, slung

_SHARDS = (
    ((50, -18), (74, -32), (84, -8), (60, 2)),
    ((40, 16), (78, 12), (68, 44), (52, 50)),
    ((92, 50), (106, 46), (102, 64)),
    ((62, 78), (74, 74), (70, 88)),
)
"""Of the town's broken Moon, from its middle."""


def _windows(e: BackdropCanvas, x: float, y: float, w: float, h: float, size: float) -> None:
    columns = max(1, int(w / size / 2.3))
    for row in range(int(h / size / 2.6)):
        for column in range(columns):
            if e.between(0, 1) < 0.42:
                left = x + w * (column + 0.5) / columns - size / 2
                shade = lit(e.between(0.65, 1), min(1, size / 7) * e.between(0.6, 1))
                e.box(left, y + size * (1 + 2.6 * row), size, size * 1.35, shade)


def _towers(e: BackdropCanvas, level: float, tallest: float, nearness: float) -> None:
    foot, x = e.h * level, 0.0
    while x < e.w:
        w, h = e.between(22, 54), tallest * e.between(0.3, 1)
        e.box(x, foot - h, w + 1, h, haze(nearness), haze(nearness * 0.6))
        e.box(x + w * 0.25, foot - h - w * 0.2, w * 0.4, w * 0.21, haze(nearness))
        _windows(e, x, foot - h, w, min(h, 60), 3)
        x += w + e.between(-4, 8)


def _houses(e: BackdropCanvas, level: float, size: float, nearness: float) -> None:
    x, shade, roof = -size / 3, haze(nearness), haze(min(1, nearness + 0.12))
    while x < e.w:
        w = size * e.between(0.7, 1.15)
        eaves, pitch = e.h * level - size * e.between(0, 0.55), size * e.between(0.3, 0.55)
        hip = w * (0.5 if e.between(0, 1) < 0.6 else 0.18)
        e.box(x + w * 0.7, eaves - pitch, size * 0.1, pitch, roof)
        e.box(x, eaves, w + 1, e.h - eaves, shade, haze(nearness - 0.1))
        ridge = [(x - 4, eaves + 1), (x + hip, eaves - pitch), (x + w - hip + 0.1, eaves - pitch)]
        e.polygon([*ridge, (x + w + 4, eaves + 1)], roof)
        e.path([ridge[2], (x + w + 4, eaves + 1)], 1.5, lit(0.3, 0.5))
        _windows(e, x, eaves, w, size * 0.75, size / 10)
        x += w + e.between(0, 6)


def town(e: BackdropCanvas) -> None:
    e.sky((0.4, Shade(0.25)), (0.66, Shade(0.8)), (0.8, lit(0.3)))
    e.stars(110, 0.6)
    x, y = e.at(0.87, 0.36)
    e.halo(x, y, 250, lit(0.45, 0.55))
    rim = [
        (x + 62 * cos(angle), y + 62 * sin(angle)) for angle in (0.9 + n * 0.11 for n in range(43))
    ]
    crack = [(x + right, y + down) for right, down in ((26, -22), (34, -4), (12, 6), (26, 26))]
    for one, other in pairwise((*rim, *crack, rim[0])):  # The Moon, as the journey finds it.
        e.polygon([(x - 10, y), one, other], lit(0.92))
    for shard in _SHARDS:
        e.polygon([(x + right, y + down) for right, down in shard], lit(0.88))
    for right, down, radius in ((-24, -18, 13), (-34, 14, 7), (-6, 32, 11), (10, -36, 6)):
        e.disc(x + right, y + down, radius, lit(0.68), lit(0.8))
    for across, level, width in ((0.8, 0.44, 260), (0.13, 0.5, 320), (0.5, 0.3, 240)):
        e.cloud(*e.at(across, level), width, Shade(0.62, 0, 0.05))
    e.land(e.rolling(0.74, 0.03, 150), 0.1)
    _towers(e, 0.84, 150, 0.3)
    x, y = e.at(0.935, 0.6)
    e.box(x - 24, y, 48, e.h - y, haze(0.6))
    e.box(x - 30, y - 4, 60, 58, haze(0.65))
    e.polygon([(x - 36, y - 3), (x, y - 78), (x + 36, y - 3)], haze(0.72))
    e.lamp(x, y + 25, 18)
    e.path([(x, y + 11), (x, y + 25), (x + 9, y + 30)], 2.5, haze(0.8))
    _houses(e, 0.85, 58, 0.58)
    _houses(e, 0.935, 88, 0.92)


def _crane(e: BackdropCanvas, top: Place, size: float, nearness: float, load: str) -> None:
    """Its jib is `size` long and points left, or right if that is less than 0."""
    (x, y), shade, width = top, haze(nearness), abs(size) / 15
    e.lattice((x, e.h), (x, y - 2.4 * width), width, shade)
    e.lattice((x - size, y), (x + size * 0.35, y), width * 0.7, shade)
    e.path([(x - size * 0.8, y), (x, y - 2.6 * width), (x + size * 0.33, y)], 1.5, shade)
    e.box(x + size * 0.29 - width, y, 2 * width, 1.4 * width, shade)
    e.box(x - width, y + width * 0.4, 2 * width, 1.4 * width, shade)
    e.box(x - width * 0.7, y + width * 0.7, width * 0.9, width * 0.6, lit(0.9))
    e.lamp(x, y - 2.8 * width, width / 8)
    hook, drop, side = x - size * 0.55, y + abs(size) * 0.36, width * 1.3
    e.path([(hook, y), (hook, drop)], 1.5, shade)
    for row, line in enumerate(load.split()):
        for column in (n for n, char in enumerate(line) if char == "#"):
            left = hook + (column - len(line) / 2) * side
            e.box(left, drop + row * side, side + 0.5, side + 0.5, shade)
            e.box(left + 2, drop + row * side + 2, side - 4, side - 4, haze(nearness - 0.22))


def _steelwork(e: BackdropCanvas, x: float, floors: str, bay: float, nearness: float) -> None:
    for column, count in enumerate(map(int, floors)):
        for floor in range(count):
            left, top = x + column * bay, e.h * 0.93 - (floor + 1) * bay
            if floor < count - 2:
                e.box(left, top, bay, bay, haze(nearness - 0.08))
                _windows(e, left, top, bay, bay, bay / 5.5)
            elif (floor + column) % 2:
                e.path([(left, top), (left + bay, top + bay)], 1.5, haze(nearness))
            e.box(left - 4, top - 2, bay + 8, 4, haze(nearness))
            for post in (left, left + bay):
                e.box(post - 2, top - 8, 4, bay + 8, haze(nearness))


def yard(e: BackdropCanvas) -> None:
    e.sky((0.45, Shade(0.3)), (0.72, Shade(0.9)), (0.88, lit(0.42)))
    for x in e.across(48):
        e.box(x, 0, 1, e.h * 0.6, lit(0.2, 0.16), lit(0.2, 0))
    for y in range(24, int(e.h * 0.6), 48):
        e.box(0, y, e.w, 1, lit(0.2, 0.16 * (1 - y / e.h / 0.6)))
    e.halo(*e.at(0.8, 0.84), 420, lit(0.8, 0.6), 0.6)
    for across, level, width in ((0.9, 0.25, 280), (0.2, 0.56, 340), (0.6, 0.47, 220)):
        e.cloud(*e.at(across, level), width, Shade(0.6, 0, 0.06))
    _towers(e, 0.96, 160, 0.14)
    _crane(e, e.at(0.52, 0.62), 130, 0.28, "## ##")
    _steelwork(e, e.w * 0.36, "2343", 34, 0.36)
    _crane(e, e.at(0.07, 0.56), -190, 0.5, "#.. ###")
    _steelwork(e, e.w * 0.1, "34221", 40, 0.55)
    _steelwork(e, e.w * 0.72, "12343", 46, 0.6)
    _crane(e, e.at(0.945, 0.42), 270, 0.85, "### .#.")
    e.land(e.rolling(0.925, 0.014, 60), 0.78, 0)
    for n, x in enumerate(e.across(22)):
        e.box(x, e.h * 0.945 + e.between(-4, 4), 19, e.h, SHADOW)
        if n % 11 == 4:
            e.box(x + 8, e.h * 0.88, 3, e.h, SHADOW)
            e.lamp(x + 9.5, e.h * 0.88, 4.5)


def _tent(e: BackdropCanvas, x: float, y: float, half: float, dark: float) -> None:
    """`y` is the height of its eaves."""
    peak = y - half * 0.8
    for n in range(8):
        shade = Shade(1, dark, 0.55 * (1 - dark)) if n % 2 else Shade(0.8, dark)
        left, right = (x + half * (side / 4 - 1) for side in (n, n + 1))
        inner = [(x + (edge - x) * 0.42, y - half * 0.36) for edge in (right, left)]
        e.box(
            x + (left - x) * 0.9, y, half * 0.226, e.h - y, Shade(0.6 - 0.2 * (n % 2), dark), SHADOW
        )
        e.disc((left + right) / 2, y, half / 8, shade, shade)
        e.polygon([(left, y), (right, y), *inner], shade)
        e.polygon([*inner, (x, peak)], shade)
    door = e.h
    e.fan(
        [(x, y + half * 0.16, LAMP), (x + half / 4, door, lit(0.4)), (x - half / 4, door, lit(0.4))]
    )
    e.box(x - 1, peak - 22, 2, 24, haze(0.8))
    e.polygon([(x, peak - 22), (x + 20, peak - 16), (x, peak - 10)], lit(0.6))


def _big_wheel(e: BackdropCanvas, x: float, y: float, radius: float) -> None:
    shade = haze(0.62)
    e.halo(x, y, radius * 1.7, lit(0.4, 0.4))
    e.path([(x - radius * 0.55, e.h), (x, y), (x + radius * 0.55, e.h)], 9, shade)
    for share, width in ((1, 4), (0.86, 2), (0.4, 2)):
        e.ring(x, y, radius * share, radius * share, width, shade)
    for n in range(14):
        right, down = cos(tau * n / 14) * radius, sin(tau * n / 14) * radius
        e.path([(x, y), (x + right, y + down)], 2, shade)
        e.disc(x + right, y + down + 15, 14, haze(0.55), haze(0.8))
        e.box(x + right - 9, y + down + 8, 18, 8, lit(0.85))
        e.lamp(x + right * 0.86, y + down * 0.86, 2.5)
    e.lamp(x, y, 9)


def fair(e: BackdropCanvas) -> None:
    e.sky((0.42, Shade(0.18)), (0.72, Shade(0.7)), (0.88, lit(0.25)))
    e.stars(70, 0.55)
    for across, level, radius in ((0.14, 0.52, 62), (0.42, 0.3, 78), (0.68, 0.22, 46)):
        x, y = e.at(across, level)
        for n in range(20):
            right, down = (turn(tau * n / 20) * radius * (1 - n % 2 / 4) for turn in (cos, sin))
            inner = x + right / 4, y + down / 4, lit(0.3, 0)
            e.line(inner, (x + right, y + down, lit(0.7, 0.7)), 2)
    e.land(e.rolling(0.83, 0.025, 120), 0.22)
    track = e.rolling(0.74, 0.055, 62)
    e.path(track, 4, haze(0.4))
    for x, y in track[::2]:
        e.box(x, y, 1.5, e.h - y, haze(0.4))
    _big_wheel(e, *e.at(0.875, 0.6), 165)
    for across, level, half, dark in (
        (0.3, 0.88, 62, 0.4), (0.62, 0.88, 58, 0.4), (0.47, 0.86, 96, 0.3),
        (0.09, 0.85, 118, 0.25), (0.77, 0.89, 84, 0.3),
    ):  # fmt: skip
        _tent(e, *e.at(across, level), half, dark)
    e.land(e.rolling(0.965, 0.008, 70), 1, 0)
    for start, end in (((-0.02, 0.09), (0.34, -0.01)), ((0.66, -0.01), (1.02, 0.13))):
        rope = slung(e.at(*start), e.at(*end), 26, 14)
        e.path(rope, 1.5, Shade(0.6))
        for n, ((x, y), (to_x, to_y)) in enumerate(pairwise(rope)):
            shade = (Shade(0.8), lit(0.4), Shade(0.45))[n % 3]
            e.polygon([(x + 2, y), (to_x - 2, to_y), ((x + to_x) / 2, (y + to_y) / 2 + 28)], shade)


def _reflection(e: BackdropCanvas, x: float, water: float, width: float, strength: float) -> None:
    for n in range(12):
        half, y = width * e.between(0.3, 1) * (1 + n / 9), water + 5 + (e.h - water) * n / 12
        e.diamond(x + e.between(-5, 5), y, half, 1.8, lit(0.85, strength * (1 - n / 14)))


def bridge(e: BackdropCanvas) -> None:
    water, deck, top, shade = e.h * 0.83, e.h * 0.745, e.h * 0.45, haze(0.82)
    e.sky((0.45, Shade(0.16)), (0.72, Shade(0.6)), (0.83, lit(0.12)))
    e.stars(170, 0.68)
    x, y = e.at(0.9, 0.25)
    e.halo(x, y, 190, lit(0.4, 0.4))
    arc = [(sin(tau * n / 40), -cos(tau * n / 40)) for n in range(21)]
    for one, other in pairwise(arc):
        edge = ((*one, 1), (*other, 1), (*other, 0.45), (*one, 0.45))
        places = [(c * share * 44, s * 44) for c, s, share in edge]
        e.polygon([(x + a * 0.9 - b * 0.43, y + a * 0.43 + b * 0.9) for a, b in places], LAMP)
    e.land(e.rolling(0.78, 0.02, 170), 0.22)
    _towers(e, 0.83, 76, 0.4)
    e.box(0, water, e.w, e.h - water, Shade(0.55), Shade(0.05, 0.5))
    _reflection(e, x, water, 34, 0.7)
    piers = [e.w * across for across in (-0.46, 0.17, 0.8, 1.43)]
    for left, right in pairwise(piers):
        cable = slung((left, top), (right, top), deck - top - 22, 36)
        e.path(cable, 3.5, shade)
        for n, (x, y) in enumerate(cable):
            if 0 <= x <= e.w:
                e.box(x - 0.6, y, 1.2, deck - y, shade)
                if n % 2:
                    e.lamp(x, y, 2)
                if n % 4 == 2:
                    e.lamp(x, deck - 9, 3)
                    _reflection(e, x, water, 9, 0.35)
    e.lattice((0, deck + 9), (e.w, deck + 9), 14, shade)
    e.box(0, deck - 2, e.w, 6, shade)
    for x in piers[1:3]:
        for side in (-20, 9):
            e.box(x + side, top - 14, 11, water - top + 20, shade)
        for share in (0, 0.3, 0.62):
            e.box(x - 20, top + (deck - top) * share, 40, 11, shade)
        e.box(x - 32, water - 8, 64, 22, shade)
        e.box(x - 28, water + 14, 56, 80, Shade(0, 1, 0, 0.6), Shade(0, 1, 0, 0))
