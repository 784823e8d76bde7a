"""What controls and pages are made of. All is lit from above, as the cells are."""

from functools import lru_cache

from game.render import theme
from game.render.mesh import SKY, Inks, Mesh, Shade
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_INKS = Inks(theme.GROUND, "#262f60", theme.WELL, theme.ACCENT)
_GLOW_HEIGHT = 130
_BLOCK = 34
_SKYLINE = "2113212011023121320112310212"
"""The heights, in blocks, of the stack along the foot of a page."""
_FALLING = (
    (0.24, -0.4, "##. .##"), (0.39, 0.2, "### .#."), (0.54, -1.1, "#. #. ##"),
    (0.68, -0.3, "## ##"), (0.84, -0.9, ".## ##. .#."),
)  # fmt: skip
"""Shapes at the head of a page: a share of its width, blocks from its top, and a drawing."""


def _sky_at(y: float, lighter: float = 0) -> Shade:
    return Shade(glow=min(1, 0.75 * max(0, 1 - max(0, y) / _GLOW_HEIGHT) + lighter))


@lru_cache(maxsize=2)
def _page_mesh(w: int, h: int) -> bytes:
    mesh = Mesh()
    mesh.box(0, 0, w, _GLOW_HEIGHT, _sky_at(0), SKY)

    def block(x: float, y: float, lighter: float) -> None:
        side = _BLOCK - theme.WALL
        mesh.box(x, y, side, side, _sky_at(y, lighter), _sky_at(y + side, lighter * 0.6))

    for share, top, drawing in _FALLING:
        for row, line in enumerate(drawing.split()):
            for column in (n for n, char in enumerate(line) if char == "#"):
                block(round(w * share) + column * _BLOCK, round((top + row) * _BLOCK), 0.16)
    for column in range(w // _BLOCK + 1):
        for row in range(int(_SKYLINE[column % len(_SKYLINE)])):
            block(column * _BLOCK, h - (row + 1) * _BLOCK + theme.WALL, 0.15 - 0.04 * row)
    return bytes(mesh)


def page_ground(p: Painter) -> None:
    """It stands still, so it costs nothing while the page does. A backdrop takes its place."""
    if p.is_blank:
        p.mesh(_page_mesh(round(p.canvas.w) + 1, round(p.canvas.h)), _INKS, 0, 0)


def glow(p: Painter, box: Box, color: str, radius: float, strength: float) -> None:
    """A soft light or shadow around a box."""
    for reach in (theme.XXS, theme.XS, theme.SNUG):
        ring = p.rim if min(box.w, box.h) > theme.SIDEBAR else p.rect
        ring(box.inset(-reach), theme.faded(color, strength), radius + reach, reach + 1)


def key_face(p: Painter, box: Box, fill: str, is_down: bool = False, shine: float = 0.1) -> Box:
    """Something to press, with a front edge. Gives the place of its label."""
    depth = p.snapped(theme.WALL if box.h > theme.CONTROL else theme.OUTLINE)
    face, ends = box._replace(h=box.h - depth), min(box.h, 2 * theme.RADIUS)
    if is_down:
        face = face._replace(y=box.y + depth)
        p.rect(face, fill, theme.RADIUS)
        return box._replace(y=box.y + 1)
    p.rect(box.cut_bottom(ends)[0], theme.mixed(fill, theme.WELL, 0.5), theme.RADIUS)
    p.rect(face._replace(h=ends), theme.mixed(fill, theme.TEXT, 1.6 * shine), theme.RADIUS)
    p.rect(face.cut_top(1 / p.scale)[1], fill, theme.RADIUS)
    return box
