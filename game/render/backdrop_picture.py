"""A backdrop as a still picture, a little out of focus so that words can stand on it."""

from functools import lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFilter

from game.render import theme
from game.render.mesh import VERTEX, Inks
from game.render.scenery.backdrops import Scenery, layers_of
from game.render.scenery.palettes import Palette, at_level

_LEVEL = 3
"""A little way in, there is more to see."""
_DETAIL = 0.6
_BLUR = 1.1

_Corner = tuple[float, float, str]


def palette_of(scenery: Scenery) -> Palette:
    return at_level(scenery.hues, 1)


def _color(inks: Inks, glow: int, dark: int, light: int) -> str:
    color = theme.mixed(inks.sky, inks.glow, glow / 255)
    return theme.mixed(theme.mixed(color, inks.dark, dark / 255), inks.light, light / 255)


def _shaded_triangle(image: Image.Image, a: _Corner, b: _Corner, c: _Corner) -> None:
    """Stretches a picture of four pixels over it. Three of them are the corners' colours."""
    xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
    left, top = floor(min(xs)), floor(min(ys))
    size = ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1
    (ux, uy), (vx, vy) = (b[0] - a[0], b[1] - a[1]), (c[0] - a[0], c[1] - a[1])
    if abs(area := ux * vy - uy * vx) < 1:
        return
    one, two, three = (theme.rgba(corner[2])[:3] for corner in (a, b, c))
    fourth = bytes(max(0, min(255, q + r - p)) for p, q, r in zip(one, two, three, strict=True))
    colors = Image.frombytes("RGB", (2, 2), one + two + three + fourth)
    x, y = left - a[0], top - a[1]
    across = vy / area, -vx / area, (x * vy - y * vx) / area + 0.5
    down = -uy / area, ux / area, (y * ux - x * uy) / area + 0.5
    fill = colors.transform(
        size, Image.Transform.AFFINE, (*across, *down), Image.Resampling.BILINEAR, fillcolor=a[2]
    )
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon([(px - left, py - top) for px, py, _ in (a, b, c)], 1)
    image.paste(fill, (left, top), mask)


@lru_cache(maxsize=16)
def backdrop_picture(scenery: Scenery, width: int, height: int) -> Image.Image:
    inks, tall = palette_of(scenery).inks, theme.CANVAS[1]
    image = Image.new("RGB", (round(width * _DETAIL), round(height * _DETAIL)), inks.sky)
    draw, zoom = ImageDraw.Draw(image), image.height / tall
    for layer in layers_of(scenery, ceil(tall * width / height), tall, _LEVEL):
        corners = [
            (x * zoom, y * zoom, _color(inks, *shade)) for x, y, *shade in VERTEX.iter_unpack(layer)
        ]
        for a, b, c in zip(corners[::3], corners[1::3], corners[2::3], strict=True):
            if a[2] == b[2] == c[2]:
                draw.polygon([a[:2], b[:2], c[:2]], a[2])
            else:
                _shaded_triangle(image, a, b, c)
    blurred = image.filter(ImageFilter.GaussianBlur(_BLUR))
    return blurred.resize((width, height), Image.Resampling.BILINEAR)
