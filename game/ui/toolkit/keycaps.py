"""Keys drawn as the caps of a keyboard."""

from collections.abc import Sequence

from game.render import theme
from game.systems.keys import ARROWS
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, LEFT, Painter

_FACE, _SIDE = "#dfe4f2", "#7f88b0"
_DEPTH = 0.13
"""The share of a cap's height that is its front edge."""


def _label_size(height: float) -> float:
    return max(theme.TINY, round(height / 2))


def keycap_width(p: Painter, name: str, height: float) -> float:
    """A letter or an arrow gets a square cap, and a word a wider one."""
    if name in ARROWS:
        return height
    return max(height, p.width_of(name, _label_size(height), True) + height / 2)


def _draw_arrow(p: Painter, face: Box, dx: int, dy: int) -> None:
    reach, width = min(face.w, face.h) * 0.26, max(1.5, face.h * 0.09)
    x, y, barb = face.cx + dx * reach, face.cy + dy * reach, reach * 0.8
    p.line(face.cx - dx * reach, face.cy - dy * reach, x, y, width, theme.GROUND)
    for side in (-barb, barb):
        p.line(x - dx * barb + dy * side, y - dy * barb + dx * side, x, y, width, theme.GROUND)


def draw_keycap(p: Painter, box: Box, name: str, lit: str = "") -> None:
    """With `lit`, it is held down and has that colour."""
    radius, depth = box.h * 0.2, box.h * _DEPTH
    face = box._replace(y=box.y + depth * bool(lit), h=box.h - depth)
    p.keep_clear(box)
    if not lit:
        p.rect(box, _SIDE, radius)
    p.rect(face, lit or _FACE, radius)
    if name in ARROWS:
        _draw_arrow(p, face, *ARROWS[name])
    else:
        p.text(name, face.inset(theme.XXS, 0), theme.GROUND, _label_size(box.h), CENTRE, True)


def draw_keycaps(p: Painter, box: Box, names: Sequence[str], align: float = LEFT) -> Box:
    """A row of caps as tall as the box, narrowed if they must be. Gives the room they take."""
    widths = [keycap_width(p, name, box.h) for name in names]
    gaps = theme.XS * max(0, len(names) - 1)
    squeeze = max(0, min(1, (box.w - gaps) / (sum(widths) or 1)))
    width = sum(widths) * squeeze + gaps
    x = left = box.x + (box.w - width) * align
    for name, own in zip(names, widths, strict=True):
        draw_keycap(p, box._replace(x=x, w=own * squeeze), name)
        x += own * squeeze + theme.XS
    return box._replace(x=left, w=width)
