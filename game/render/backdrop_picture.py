"""A backdrop as a still picture, a little dimmed and out of focus so that things stand out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from game.render import theme
from game.render.mesh import VERTEX, Inks
from game.render.scenery.backdrops import Scenery, mesh_of
from game.render.scenery.palettes import PLAIN, Palette, at_level

_SIZE = 600, 444
_BLUR, _DIMMED = 1.2, 0.2

_Corner = tuple[float, float, bytes]
"""With its red, green, blue and opacity."""
_Triangle = tuple[_Corner, _Corner, _Corner]


def palette_of(scenery: Scenery) -> Palette:
    return at_level(scenery.hues, 1)


@lru_cache(maxsize=4096)
def _color(inks: Inks, glow: int, dark: int, light: int, opacity: int) -> bytes:
    color = theme.mixed(inks.sky, inks.glow, glow / 255)
    color = theme.mixed(theme.mixed(color, inks.dark, dark / 255), inks.light, light / 255)
    return theme.rgba(color)[:3] + bytes([opacity])


def _figures(corners: Sequence[_Corner]) -> Iterator[list[_Triangle]]:
    """The runs of triangles that each share a corner with the one before."""
    figure: list[_Triangle] = []
    for triangle in zip(corners[::3], corners[1::3], corners[2::3], strict=True):
        if figure and not set(triangle) & set(figure[-1]):
            yield figure
            figure = []
        figure.append(triangle)
    yield figure


def _bounds(corners: Sequence[_Corner]) -> tuple[int, int, tuple[int, int]]:
    xs, ys, _ = zip(*corners, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    return left, top, (ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1)


def _shade(layer: Image.Image, a: _Corner, b: _Corner, c: _Corner) -> None:
    """Stretches a picture of four pixels over a triangle. Three are the corners' colours."""
    (ux, uy), (vx, vy) = (b[0] - a[0], b[1] - a[1]), (c[0] - a[0], c[1] - a[1])
    if abs(area := ux * vy - uy * vx) < 1:
        return
    fourth = bytes(max(0, min(255, q + r - p)) for p, q, r in zip(a[2], b[2], c[2], strict=True))
    # In this mode Pillow treats all four bands alike.
    colors = Image.frombytes("RGBa", (2, 2), a[2] + b[2] + c[2] + fourth)
    left, top, size = _bounds((a, b, c))
    x, y = left - a[0], top - a[1]
    across = vy / area, -vx / area, (x * vy - y * vx) / area + 0.5
    down = -uy / area, ux / area, (y * ux - x * uy) / area + 0.5
    how = Image.Transform.AFFINE, (*across, *down), Image.Resampling.BILINEAR
    fill = colors.transform(size, *how, fillcolor=tuple(a[2]))
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon([(px - left, py - top) for px, py, _ in (a, b, c)], 1)
    layer.paste(Image.frombytes("RGBA", size, fill.tobytes()), (left, top), mask)


def _draw_figure(image: Image.Image, figure: list[_Triangle]) -> None:
    """On a layer of its own, or the edges between see-through triangles would show."""
    left, top, size = _bounds([corner for triangle in figure for corner in triangle])
    layer = Image.new("RGBA", size)
    draw = ImageDraw.Draw(layer)
    for triangle in figure:
        a, b, c = ((x - left, y - top, color) for x, y, color in triangle)
        if a[2] == b[2] == c[2]:
            draw.polygon([a[:2], b[:2], c[:2]], tuple(a[2]))
        else:
            _shade(layer, a, b, c)
    image.paste(layer, (left, top), layer)


@lru_cache(maxsize=16)
def _painted(scenery: Scenery) -> Image.Image:
    palette, tall = palette_of(scenery).towards(PLAIN, _DIMMED), theme.CANVAS[1]
    inks = palette.inks._replace(light=theme.mixed(palette.glow, palette.lamp, 1 - 2 * _DIMMED))
    image = Image.new("RGB", _SIZE, inks.sky)
    zoom = image.height / tall
    mesh = mesh_of(scenery, ceil(image.width / zoom), tall)
    corners = [(x * zoom, y * zoom, _color(inks, *ink)) for x, y, *ink in VERTEX.iter_unpack(mesh)]
    for figure in _figures(corners):
        _draw_figure(image, figure)
    return image.filter(ImageFilter.GaussianBlur(_BLUR))


def backdrop_picture(scenery: Scenery, width: int, height: int) -> Image.Image:
    return ImageOps.fit(_painted(scenery), (width, height), Image.Resampling.BILINEAR)
