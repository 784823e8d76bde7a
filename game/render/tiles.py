"""The picture of one cell, given which neighbours belong to its body."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from random import Random

from PIL import Image, ImageChops, ImageDraw

from game.render.sprites import from_mask

N, E, S, W, NE, SE, SW, NW = (1 << bit for bit in range(8))
NECK = 8
"""A side's link, shifted so far, is a neck: it joins cells that match but do not fall as one."""
BRICKS = 1 << 12
"""With its links, it makes a cell a part of a wall."""
GRAIN, GRAINS = 1 << 16, 3
"""In place of links, a multiple of the first is one of so many patches of sand."""
ARROWS = {"v": "falling", "<": "sliding"}
"""Badges for empty places, by the character that stands for each in a drawing."""
_NECK_WIDTH = 0.5
_CORNER = 0.4
_SMALLEST_BRICKS = 8
_COURSES = ((-0.75, 0, 214), (0.25, 0, 214), (-0.25, 0.5, 190), (0.75, 0.5, 190))
"""The left and top of each brick in a cell, and its shade."""
_SIDES = ((N, E, NE), (S, E, SE), (S, W, SW), (N, W, NW))

_STYLES = {  # Rim, body and face, as stamp colours.
    "solid": ((255, 80, 0, 255), (196, 0, 0, 255), (228, 6, 0, 255)),
    "ghost": ((255, 40, 0, 215), (255, 40, 0, 30), (255, 40, 0, 30)),
    "target": ((255, 70, 0, 255), (255, 0, 0, 84), (255, 0, 0, 84)),
    "flash": ((255, 255, 0, 255), (255, 150, 0, 255), (255, 190, 0, 255)),
}
_FLAT_BODY = (244, 0, 0, 255)
"""With no face to light it, a cell has nearly its own colour."""
_SPECKS = [(shade, 0, 0, 255) for shade in (200, 216, 226, 226, 234, 244)] + [(250, 26, 0, 255)]
CELL_STYLES = {  # The radius of a body's corners and of a cell's face, as shares of a cell.
    "soft": (0.24, 0.1),
    "square": (0.0, 0.0),
    "round": (0.46, 0.33),
    "flat": (0.14, None),
}


def _detail(size: int) -> int:
    """Pillow draws without smoothing, so draw larger and reduce."""
    return 4 if size < 48 else 2


@lru_cache(maxsize=256)
def _all_corners(style: str, cell_style: str, size: int, joined: tuple[bool, ...]) -> Image.Image:
    """A cell whose four corners are all joined in the same way."""
    (rim, body, face), (radius, face_radius) = _STYLES[style], CELL_STYLES[cell_style]
    upright, sideways, inner = joined
    if style == "ghost" and size <= 6:  # Too small for a rim, so the body must show.
        body = (*body[:3], 110)
    if style == "solid" and face_radius is None:
        body = _FLAT_BODY
    detail = _detail(size)
    full = size * detail
    gap = max(size * 0.03, 0.5 if size > 3 else 0) * detail
    edge = gap + max(round(size * 0.06), 1 if size > 6 else 0) * detail
    image = Image.new("RGBA", (full, full), (*rim[:3], 0))
    draw = ImageDraw.Draw(image)
    for inset, fill in ((gap, rim), (edge, body)):
        near, far = round(inset), full - 1 - round(inset)
        if inner:
            draw.rectangle((0, 0, full, full), fill)
        if upright:
            draw.rectangle((near, 0, far, full), fill)
        if sideways:
            draw.rectangle((0, near, full, far), fill)
        draw.rounded_rectangle((near, near, far, far), max(0, full * radius - inset), fill)
    if size >= 10 and face_radius is not None:
        near = round(full * 0.17)
        far = full - 1 - near
        draw.rounded_rectangle((near, near, far, far), full * face_radius, face)
    return image.reduce(detail)


@lru_cache(maxsize=32)
def _neck(style: str, size: int) -> Image.Image:
    """The half of one that leaves a cell to the right."""
    rim, _, face = _STYLES[style]
    image = Image.new("RGBA", (size, size))
    draw = ImageDraw.Draw(image)
    near, edge = round(size * (1 - _NECK_WIDTH) / 2), round(size * 0.06)
    far = size - 1 - near
    draw.rectangle((size - 1 - round(size * 0.06), near, size, far), rim)
    draw.rectangle((size * 0.7, near + edge, size, far - edge), face)
    return image


def _sand(style: str, number: int, size: int) -> Image.Image:
    """Specks of lighter and darker shades, out to the very edge."""
    if style != "solid":
        return Image.new("RGBA", (size, size), _STYLES[style][1])
    side, random = max(1, min(size // 2, 6)), Random(number)
    image = Image.new("RGBA", (side, side))
    image.putdata(random.choices(_SPECKS, k=side * side))
    return image.resize((size, size), Image.Resampling.NEAREST)


def _bricks(links: int, size: int) -> Image.Image:
    """Courses that carry on into the next cell, and stop at the wall's rim."""
    stamp = tile("solid", links, size, "flat")
    if size < _SMALLEST_BRICKS:
        return stamp
    bricks = Image.new("RGBA", stamp.size, (128, 0, 0, 255))
    draw, joint = ImageDraw.Draw(bricks), max(1, round(size * 0.05))
    for left, top, shade in _COURSES:
        x, y = round(left * size), round(top * size)
        right, bottom = round((left + 1) * size) - 1, round((top + 0.5) * size) - 1
        draw.rectangle((x + joint, y + joint, right, bottom), (shade, 0, 0, 255))
        draw.rectangle((x + joint, y + joint, right, y + 2 * joint - 1), (shade, 16, 0, 255))
    _, white, _, coverage = stamp.split()
    inside = ImageChops.subtract(coverage, white.point(lambda value: min(255, value * 4)))
    stamp.paste(bricks, mask=inside.point(lambda value: value * (value > 128)))
    return stamp


def tile(style: str, links: int, size: int, cell_style: str | None = None) -> Image.Image:
    if links >= GRAIN:
        return _sand(style, links // GRAIN, size)
    if links & BRICKS:
        links ^= BRICKS
        if style == "solid":
            return _bricks(links, size)
    image = Image.new("RGBA", (size, size))
    half = size // 2
    for upright, sideways, corner in _SIDES:
        joined = bool(links & upright), bool(links & sideways), bool(links & corner)
        left, right = (half, size) if sideways == E else (0, half)
        top, bottom = (0, half) if upright == N else (half, size)
        part = _all_corners(style, cell_style or "soft", size, joined).crop(
            (left, top, right, bottom)
        )
        image.paste(part, (left, top))
    for turns, side in enumerate((E, N, W, S)):
        if links >> NECK & side:
            image.alpha_composite(_neck(style, size).rotate(90 * turns))
    return image


def badge(kind: str, size: int) -> Image.Image:
    """What is drawn over a cell that is anchored, inert, tough, wild or loose; and
    on an empty place, an arrow or the mark of the entry."""
    detail = _detail(size)
    full = size * detail
    mask = Image.new("L", (full, full))
    draw = ImageDraw.Draw(mask)
    pen = max(detail, round(full * 0.09))

    def at(*parts: float) -> list[float]:
        return [part * full for part in parts]

    if kind == "socket":  # An anchor with room for a colour's pattern.
        draw.regular_polygon((full / 2, full / 2, full * 0.4), 6, fill=245)
    elif kind == "anchored":
        draw.regular_polygon((full / 2, full / 2, full * 0.33), 6, fill=235)
        draw.ellipse(at(0.39, 0.39, 0.61, 0.61), 0)
    elif kind == "tough":
        draw.rounded_rectangle(at(0.13, 0.13, 0.87, 0.87), full * 0.12, None, 250, pen * 3 // 2)
    elif kind == "rim":  # Tough, with room for a symbol.
        draw.rounded_rectangle(at(0.06, 0.06, 0.94, 0.94), full * 0.16, None, 250, pen)
    elif kind == "loose" or kind in ARROWS.values():
        draw.line(at(0.5, 0.22, 0.5, 0.72), 235, pen)
        draw.line(at(0.28, 0.52, 0.5, 0.76, 0.72, 0.52), 235, pen, joint="curve")
    elif kind == "entry":
        draw.line(at(0.22, 0.22, 0.78, 0.78), 255, pen * 3 // 2)
        draw.line(at(0.22, 0.78, 0.78, 0.22), 255, pen * 3 // 2)
    elif kind == "inert":
        for line in ((0.2, 0.52, 0.52, 0.2), (0.22, 0.78, 0.78, 0.22), (0.48, 0.8, 0.8, 0.48)):
            draw.line(at(*line), 150, pen)
    else:
        draw.arc(at(0.34, 0.22, 0.66, 0.52), 170, 100, 220, pen)
        draw.line(at(0.5, 0.46, 0.5, 0.62), 220, pen)
        draw.ellipse(at(0.44, 0.68, 0.56, 0.8), 220)
    if kind == ARROWS["<"]:
        mask = mask.rotate(-90)
    if kind == "entry":  # A dark edge shows it on a cell of any colour.
        edge, none = mask.copy(), Image.new("L", (size, size))
        for line in ((0.18, 0.18, 0.82, 0.82), (0.18, 0.82, 0.82, 0.18)):
            ImageDraw.Draw(edge).line(at(*line), 255, pen * 3)
        return Image.merge("RGBA", (mask.reduce(detail), none, none, edge.reduce(detail)))
    is_on_a_cell = kind not in ARROWS.values()
    return from_mask(mask.reduce(detail), shade=48 if is_on_a_cell else 255)


def in_corner(make: Callable[[int], Image.Image], size: int, right: int, down: int) -> Image.Image:
    """A small copy of a sign, light on a dark disc, in one corner of a cell."""
    side, detail = ceil(size * _CORNER), 4
    disc = Image.new("L", (side * detail,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, side * detail - 1, side * detail - 1), 255)
    small = from_mask(disc.reduce(detail), shade=24)
    small.alpha_composite(from_mask(make(side * 2).getchannel("A").reduce(2)))
    stamp = Image.new("RGBA", (size, size), (24, 0, 0, 0))
    margin = size // 24
    left, top = (size - side - margin if far else margin for far in (right, down))
    stamp.paste(small, (left, top))
    return stamp
