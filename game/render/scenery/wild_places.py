"""Backdrops of rock, water and sky. Their sights are low and on the right, clear of the well."""

from itertools import pairwise
from math import cos, pi, sin

from game.render.mesh import Place, Shade
from game.render.scenery.parts import SHADOW, BackdropCanvas, haze, lit


def _crystals(e: BackdropCanvas, x: float, y: float, size: float) -> None:
    e.halo(x, y - size * 0.4, size * 1.5, lit(0.3, 0.7))
    for lean, share in ((-1.0, 0.4), (0.95, 0.45), (-0.5, 0.7), (0.45, 0.75), (-0.06, 1)):
        dx, dy = sin(lean) * size * share, -cos(lean) * size * share
        for side, light in ((-0.14, 0.6), (0.14, 0.18)):
            shoulder = x + dx * 0.8 - dy * side, y + dy * 0.8 + dx * side, lit(light)
            foot = x - dy * side / 2, y + dx * side / 2, Shade(0.7)
            e.fan([(x, y, Shade(0.8)), foot, shoulder, (x + dx, y + dy, lit(light + 0.25))])


def _pit_prop(e: BackdropCanvas, left: float, right: float, top: float, nearness: float) -> None:
    shade, width = haze(nearness), (right - left) / 13
    for x, way in ((left, 1), (right, -1)):
        e.box(x - width / 2, top, width, e.h - top, shade)
        e.path([(x, top + 3 * width), (x + way * 2.6 * width, top + width / 2)], width * 0.6, shade)
    e.box(left - width, top, right - left + 2 * width, width, shade)
    x, y = (left + right) / 2, top + 3 * width
    e.box(x - 1, top, 2, y - top, shade)
    e.halo(x, y, width * 9, lit(0.7, 0.45))
    e.lamp(x, y, width * 0.45)
    e.polygon(
        [(x - width * 0.7, y - width / 4), (x, y - width), (x + width * 0.7, y - width / 4)], shade
    )


def mine(e: BackdropCanvas) -> None:
    e.sky((0.2, Shade(0.5)), (0.62, Shade(0.66)), (0.9, Shade(0.6)))
    e.halo(*e.at(0.62, 0.68), 520, lit(0.3, 0.5), 0.5)
    for nearness, reach, step in ((0.36, 0.3, 70), (0.58, 0.2, 84), (0.86, 0.1, 62)):
        shade, floor = haze(nearness), 1.02 - reach * 0.8
        e.ridge(e.jagged(reach * 0.8, 0.025, step), 0, shade, shade)
        for x in e.across(step):
            out = 0.35 + abs(x / e.w - 0.5) * 2
            for level, way in ((reach * 0.8 - 0.03, 1), (floor + 0.02, -0.8)):
                y, half = e.h * level, step * e.between(0.25, 0.5)
                long = way * e.h * (0.05 + reach * 0.6) * out * e.between(0.35, 1.1)
                waist = [(x + side * half * 0.4, y + long * 0.45) for side in (1, -1)]
                e.polygon(
                    [(x, y), (x + half, y), waist[0], (x, y + long), waist[1], (x - half, y)], shade
                )
        e.land(e.jagged(floor, 0.015, step), nearness, 0)
        if reach == 0.2:
            _pit_prop(e, e.w * 0.03, e.w * 0.03 + 220, e.h * 0.62, 0.8)
            _crystals(e, *e.at(0.36, 0.89), 64)
            _crystals(e, *e.at(0.9, 0.9), 220)
    rail = e.h * 0.93
    _crystals(e, e.w * 0.21, rail, 84)
    _crystals(e, x := e.w * 0.76, rail - 48, 52)
    e.polygon(
        [(x - 52, rail - 62), (x + 52, rail - 62), (x + 40, rail - 14), (x - 40, rail - 14)], SHADOW
    )
    e.box(x - 57, rail - 66, 114, 8, haze(0.7))
    for side in (-24, 24):
        e.disc(x + side, rail - 12, 12, haze(0.55), haze(0.7))
    e.box(0, rail, e.w, e.h - rail, SHADOW)
    e.box(0, rail, e.w, 3, haze(0.35))
    for x in e.across(34):
        e.box(x, rail + 3, 16, 6, haze(0.65))


def _fish(e: BackdropCanvas, x: float, y: float, size: float, shade: Shade) -> None:
    e.oval(x, y, size, size * 0.42, shade)
    tail = x + size * 1.6
    e.polygon([(x + size * 0.7, y), (tail, y - size / 2), (tail, y + size / 2)], shade)


def _kelp(e: BackdropCanvas, x: float, tall: float, nearness: float) -> None:
    turn, count = e.between(0, 6), 18
    edges = [
        (x + 13 * sin(turn + n * 0.55), e.h - tall * n / count, 11 * (1 - (n / count) ** 3))
        for n in range(count + 1)
    ]
    for (x1, y1, one), (x2, y2, other) in pairwise(edges):
        corners = [(x1 - one, y1), (x1 + one, y1), (x2 + other, y2), (x2 - other, y2)]
        e.polygon(corners, haze(nearness))


def _coral(e: BackdropCanvas, start: Place, lean: float, length: float, shade: Shade) -> None:
    end = start[0] + sin(lean) * length, start[1] - cos(lean) * length
    e.path([start, end], length / 4.5, shade)
    e.disc(*end, length / 9, shade, shade)
    for way in (-1, 1) if length > 17 else ():
        _coral(e, end, lean + way * e.between(0.3, 0.65), length * 0.72, shade)


def _jellyfish(e: BackdropCanvas, x: float, y: float, size: float) -> None:
    e.halo(x, y, size * 3.2, lit(0.5, 0.4))
    for n in range(5):
        left = x + size * (n - 2) * 0.33
        arm = [
            (left + 3 * sin(n + step), y + size * step / 4, lit(0.6, 0.7 - step / 15))
            for step in range(10)
        ]
        for start, end in pairwise(arm):
            e.line(start, end, 1.8)
    bell = [(cos(pi * n / 14), sin(pi * n / 14)) for n in range(15)]
    e.fan([(x + c * size, y - s * size * 0.85, lit(0.45 + 0.45 * s, 0.9)) for c, s in bell])


def lagoon(e: BackdropCanvas) -> None:
    e.box(0, 0, e.w, e.h * 0.4, Shade(0.95), Shade(0.72))
    e.box(0, e.h * 0.4, e.w, e.h * 0.6, Shade(0.72), Shade(0.5))
    e.halo(*e.at(0.82, 0), 560, lit(0.45, 0.75), 0.7)
    for level in (0.02, 0.045, 0.075):
        e.ridge(e.rolling(level, 0.008, 48), 0, lit(0.4, 0.16), lit(0.4, 0))
    for across, width in ((0.1, 90), (0.36, 60), (0.56, 100), (0.76, 50), (0.95, 80)):
        e.beam(e.at(0.7 + across / 5, -0.25), e.at(across, 0.95), width, lit(0.5, 0.4))
    e.land(e.rolling(0.74, 0.06, 110), 0.42, 0.2)
    for across, level in ((0.13, 0.58), (0.52, 0.42), (0.8, 0.66)):
        for _ in range(11):
            x, y = e.at(across + e.between(-0.06, 0.06), level + e.between(-0.05, 0.05))
            _fish(e, x, y, e.between(6, 11), lit(0.3, 0.75))
    for across in (0.02, 0.07, 0.25, 0.3, 0.68, 0.72, 0.88, 0.98):
        _kelp(e, e.w * across, e.between(220, 330), 0.56)
    e.land(e.rolling(0.87, 0.03, 80), 0.62, 0.1)
    _jellyfish(e, *e.at(0.915, 0.42), 34)
    _jellyfish(e, *e.at(0.845, 0.54), 19)
    for across, length, light in (
        (0.13, 44, 0.3),
        (0.44, 32, 0.1),
        (0.6, 28, 0.3),
        (0.82, 50, 0.45),
    ):
        _coral(e, e.at(across, 0.96), 0, length, lit(light))
    for across in (0.005, 0.045, 0.2, 0.93, 0.965):
        _kelp(e, e.w * across, e.between(160, 300), 0.9)
    e.land(e.rolling(0.95, 0.018, 60), 0.95, 0)


def _cactus(e: BackdropCanvas, x: float, foot: float, tall: float, shade: Shade) -> None:
    def limb(places: list[Place], width: float) -> None:
        e.path(places, width, shade)
        for place in places[1:]:
            e.disc(*place, width / 2, shade, shade)

    limb([(x, foot + 20), (x, foot - tall)], tall / 6)
    for way, up in ((-0.27, 0.38), (0.27, 0.52)):
        elbow = x + way * tall, foot - up * tall
        limb([(x, elbow[1]), elbow, (elbow[0], elbow[1] - tall * 0.3)], tall / 8)


def desert(e: BackdropCanvas) -> None:
    e.sky((0.3, Shade(0.22)), (0.55, Shade(0.8)), (0.74, lit(0.5)))
    e.stars(50, 0.35)
    x, y = e.at(0.85, 0.62)
    e.halo(x, y, 460, lit(0.7, 0.7), 0.75)
    e.disc(x, y, 104, lit(1), lit(0.72))
    for across, level, width in ((0.9, 0.56, 300), (0.76, 0.42, 240), (0.16, 0.5, 380)):
        e.cloud(*e.at(across, level), width, lit(0.12))
    foot = e.h * 0.8
    for across, half, tall in ((0.05, 90, 130), (0.17, 26, 150), (0.42, 110, 84), (0.99, 60, 120)):
        x, top = e.w * across, foot - tall
        side = [(half, top), (half + 9, top + tall * 0.45), (half + 80, foot)]
        corners = [(x + far, y) for far, y in side] + [(x - far, y) for far, y in side[::-1]]
        e.fan(
            [
                (at, y, haze(0.3 if y < foot else 0.05))
                for at, y in [(x, foot), *corners[2::-1], *corners[:2:-1]]
            ]
        )
    for across, size in ((0.64, 120), (0.72, 76)):
        x = e.w * across
        e.polygon([(x - size * 1.2, foot), (x, foot - size), (x + size * 0.4, foot)], haze(0.3))
        e.polygon([(x + size * 0.4, foot), (x, foot - size), (x + size * 1.2, foot)], lit(0.15))
    for level, nearness, length in ((0.78, 0.12, 130), (0.84, 0.36, 150), (0.91, 0.62, 190)):
        crest = e.rolling(level, 0.024, length)
        e.land(crest, nearness, -0.25)
        e.path(crest, 2, lit(0.5, 0.7 - 0.6 * nearness))
    _cactus(e, *e.at(0.27, 0.89), 52, haze(0.7))
    e.land(e.rolling(0.965, 0.014, 160), 0.95, 0)
    _cactus(e, *e.at(0.93, 0.97), 170, haze(0.95))
    _cactus(e, *e.at(0.06, 0.97), 110, haze(0.95))


def _peak(e: BackdropCanvas, x: float, top: float, nearness: float) -> None:
    tall = e.h - top

    def at(right: float, down: float) -> Place:
        return x + right * tall, top + down * tall

    spine = [at(0, 0), at(0.04, 0.14), at(-0.03, 0.26), at(0.1, 0.55), at(0.02, 1)]
    for way, shade, snow in ((-1, 0.62 - nearness, 0.8), (1, nearness + 0.2, 0.22)):
        slope = [at(way * 0.15, 0.17), at(way * 0.25, 0.23), at(way * 1.1, 1)]
        rock = [at(way * 0.25, 0.5), *spine[::-1], *slope, spine[-1]]
        e.fan([(a, b, haze(shade + (0.5 - shade) * (b - top) / tall)) for a, b in rock])
        hem = [at(way * 0.17, 0.21), at(way * 0.15, 0.3), at(way * 0.09, 0.22), *spine[2::-1]]
        cap = [at(way * 0.08, 0.15), spine[0], *slope[:2], *hem]
        e.polygon(cap, Shade(0.9, 0.1, snow * (0.5 + nearness)))


def _pines(e: BackdropCanvas, level: float, tall: float, nearness: float) -> None:
    e.land(crest := e.rolling(level, 0.016, tall * 2.6), nearness, 0)
    for x, y in crest:
        size = tall * e.between(0.4, 1) * (0.5 + abs(x / e.w - 0.5) * 1.6)
        for up, half in ((0, 0.3), (0.28, 0.23), (0.52, 0.16)):
            foot = y + 4 - up * size
            corners = [(x - half * size, foot), (x + half * size, foot), (x, foot - size / 2)]
            e.polygon(corners, haze(nearness))


def mountain(e: BackdropCanvas) -> None:
    e.sky((0.4, Shade(0.1)), (0.75, Shade(0.42)))
    e.stars(150, 0.65)
    for level, length, strength in ((0.24, 150, 0.45), (0.38, 110, 0.8)):
        hem = [
            (
                x,
                y,
                150 + 35 * sin(x / 53),
                strength * min(1, 0.3 + 0.7 * x / e.w) * e.between(0.8, 1),
            )
            for x, y in e.rolling(level, 0.05, length)
        ]
        for (x1, y1, up1, one), (x2, y2, up2, other) in pairwise(hem):
            for rise1, rise2 in ((up1, up2), (-16, -16)):
                far = [(x2, y2 - rise2, lit(0, 0)), (x1, y1 - rise1, lit(0, 0))]
                e.fan([(x1, y1, lit(0.15, one)), (x2, y2, lit(0.15, other)), *far])
    for across, level, nearness in (
        (0.3, 0.62, 0.3), (0.68, 0.6, 0.3), (1, 0.6, 0.3),
        (0.5, 0.56, 0.4), (0.1, 0.55, 0.45), (0.86, 0.44, 0.5),
    ):  # fmt: skip
        _peak(e, *e.at(across, level), nearness)
    _pines(e, 0.88, 40, 0.66)
    x, y = e.at(0.8, 0.885)
    e.box(x - 26, y, 52, 50, haze(0.9))
    e.polygon([(x - 36, y + 2), (x, y - 26), (x + 36, y + 2)], Shade(0.9, 0.1, 0.45))
    e.halo(x, y + 16, 60, lit(0.8, 0.5))
    e.box(x - 7, y + 9, 14, 13, lit(1))
    _pines(e, 0.96, 76, 0.97)


def _planet(e: BackdropCanvas, x: float, y: float, radius: float) -> None:
    def half_ring(start: float) -> None:
        for reach, width, light in ((1.42, 0.16, 0.3), (1.62, 0.2, 0.62), (1.86, 0.07, 0.4)):
            for turns in pairwise(start + pi * n / 32 for n in range(33)):
                edge = zip((*turns, *turns[::-1]), (0, 0, width, width), strict=True)
                flat = [(cos(t) * (reach + out), sin(t) * (reach + out) / 4) for t, out in edge]
                e.polygon([(x + a * radius, y + (b - a / 4) * radius) for a, b in flat], lit(light))

    e.halo(x, y, radius * 2.8, lit(0.2, 0.55))
    half_ring(pi)
    for n, turns in enumerate(pairwise(pi * n / 28 for n in range(29))):
        band = [
            (way * sin(t), -cos(t))
            for way, t in zip((-1, -1, 1, 1), (*turns, *turns[::-1]), strict=True)
        ]
        stripe = 0.1 * (n // 2 % 3)
        e.fan(
            [
                (
                    x + (a * 0.97 + b * 0.243) * radius,
                    y + (b * 0.97 - a * 0.243) * radius,
                    Shade(
                        1, max(0, 0.35 + 0.3 * a + 0.3 * b), max(0, 0.16 + stripe - 0.22 * (a + b))
                    ),
                )
                for a, b in band
            ]
        )
    half_ring(0)


def orbit(e: BackdropCanvas) -> None:
    for across, level, radius in ((0.1, 0.55, 420), (0.42, 0.32, 460), (0.8, 0.1, 420)):
        e.halo(*e.at(across, level), radius, Shade(0.9, 0, 0.04, 0.55), 0.55)
    e.stars(300, 1)
    x, y = e.at(0.86, 0.52)
    for reach, angle, moon in ((300, 4.4, 11), (520, 3.5, 16), (800, 3.2, 8)):
        e.ring(x, y, reach, reach * 0.6, 1.2, lit(0.2, 0.25))
        e.disc(x + cos(angle) * reach, y + sin(angle) * reach * 0.6, moon, lit(0.7), Shade(0.5))
    _planet(e, x, y, 84)

    def horizon(at: float) -> float:
        return e.h * 0.79 + (at / e.w - 0.3) ** 2 * 230

    crest = [(at, horizon(at)) for at in e.across(20)]
    for (x1, y1), (x2, y2) in pairwise(crest):
        far = [(x1, y1 - 60, lit(0, 0)), (x2, y2 - 60, lit(0, 0))]
        e.fan([*far, (x2, y2, lit(0.2, 0.5)), (x1, y1, lit(0.2, 0.5))])
    e.ridge(crest, e.h + 40, Shade(0.7, 0.1, 0.36), Shade(0.3, 0.5, 0.03))
    for n in range(22):
        x, down = e.w * (n * 0.382 % 1), 14 + n * 0.27 % 1 * 125
        y, size = horizon(x) + down, (9 + down * 0.26) * e.between(0.6, 1.2)
        e.oval(x, y + 2, size * 1.08, size * 0.33, lit(0.6, 0.3))
        e.oval(x, y, size, size * 0.29, Shade(0.3, 0.45, 0.04))
