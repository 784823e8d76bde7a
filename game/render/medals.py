"""The stamps of a medal: a ribbon, and the metal that hangs from it.

Bronze is round and bears a block, silver is scalloped and bears a gem, and gold has rays and a
star, so that they differ without their colours.
"""

from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageChops, ImageDraw

from game.render.mesh import Place

RIBBON_COLORS = {1: "#3fae7c", 2: "#4f86f0", 3: "#ee4458"}
_DETAIL = 3
_MIDDLE, _RADIUS = 0.625, 0.37
"""Of the metal, as shares of the stamp's side."""


def _around(radii: list[float], turn: float = 0) -> list[Place]:
    """Corners at even angles, clockwise from the top, in radii of the metal."""
    angles = (tau * (n + turn) / len(radii) for n in range(len(radii)))
    return [(r * sin(angle), -r * cos(angle)) for r, angle in zip(radii, angles, strict=True)]


_EDGES = {
    1: _around([0.94] * 60),
    2: _around([0.87 + 0.12 * abs(cos(tau * n / 24)) for n in range(120)]),
    3: _around([1.02, 0.85] * 16),
}
_EMBLEMS = {  # An outline, and how much of it is a flat top.
    1: (_around([0.46] * 4, 0.5), 0.62),
    2: (_around([0.56, 0.42] * 2), 0.0),
    3: (_around([0.6, 0.27] * 5), 0.0),
}


def _lit(light: float) -> tuple[int, int, int, int]:
    """The stamp colour for so much light: below 1 a shade, and above it a shine."""
    return round(255 * min(1, light)), round(255 * max(0, light - 1)), 0, 255


@lru_cache(maxsize=8)
def _slope(side: int, first: float, last: float) -> Image.Image:
    """Light that changes from the top left to the bottom right."""
    steps = 12
    small = Image.new("RGBA", (steps, steps))
    shares = ((x + 1.6 * y) / 2.6 / (steps - 1) for y in range(steps) for x in range(steps))
    small.putdata([_lit(first + (last - first) * share) for share in shares])
    return small.resize((side, side), Image.Resampling.BILINEAR)


def metal_stamp(medal: int, size: int) -> Image.Image:
    full = size * _DETAIL
    radius = full * _RADIUS
    side = round(2.1 * radius)
    metal = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(metal)

    def placed(corners: list[Place], scale: float = 1, drop: float = 0) -> list[Place]:
        reach = radius * scale
        return [(side / 2 + x * reach, side / 2 + y * reach + drop * radius) for x, y in corners]

    def fill(corners: list[Place], first: float, last: float) -> None:
        mask = Image.new("L", metal.size)
        ImageDraw.Draw(mask).polygon(corners, 255)
        metal.paste(_slope(side, first, last), mask=mask)

    circle = _around([1] * 60)
    fill(placed(_EDGES[medal]), 0.75, 0.3)
    fill(placed(_EDGES[medal], 0.94, -0.015), 1.75, 0.45)
    fill(placed(circle, 0.73), 0.25, 1.45)
    fill(placed(circle, 0.67), 0.95, 0.5)
    outline, flat = _EMBLEMS[medal]
    draw.polygon(placed(outline, 1.08, 0.05), _lit(0.42))
    outer, inner = placed(outline), placed(outline, flat)
    draw.polygon(outer, _lit(1.25))
    for n, (x, y) in enumerate(outline):
        to_x, to_y = outline[n - 1]
        across, down = y - to_y, to_x - x
        facing = (-0.55 * across - 0.83 * down) / (across**2 + down**2) ** 0.5
        draw.polygon([outer[n - 1], outer[n], inner[n], inner[n - 1]], _lit(1.25 + 0.45 * facing))
    glint = [(x - 0.56, y - 0.58) for x, y in _around([0.3, 0.06] * 4)]
    draw.polygon(placed(glint), _lit(2))
    stamp = Image.new("RGBA", (full, full))
    stamp.paste(metal, ((full - side) // 2, round(full * _MIDDLE - side / 2)))
    return stamp.reduce(_DETAIL)


def ribbon_stamp(medal: int, size: int) -> Image.Image:
    """It leaves out what the metal covers, so that a faint medal is faint all over."""
    full = size * _DETAIL
    stamp = Image.new("RGBA", (full, full))
    draw = ImageDraw.Draw(stamp)
    for way, light in ((1, 0.72), (-1, 1.0)):
        for near, far, shine in ((0, 1, light), (0.38, 0.62, light + 0.75)):
            top = [(0.08 + 0.27 * share, 0.0) for share in (near, far)]
            bottom = [(-0.17 + 0.27 * share, 0.44) for share in (far, near)]
            draw.polygon([((0.5 + way * x) * full, y * full) for x, y in top + bottom], _lit(shine))
    covered = Image.new("L", stamp.size)
    edge = [(0.5 + x * _RADIUS * 0.96, _MIDDLE + y * _RADIUS * 0.96) for x, y in _EDGES[medal]]
    ImageDraw.Draw(covered).polygon([(x * full, y * full) for x, y in edge], 255)
    stamp.putalpha(ImageChops.subtract(stamp.getchannel("A"), covered))
    return stamp.reduce(_DETAIL)
