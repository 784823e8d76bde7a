"""A bot's portrait. The stronger the bot, the hotter its colour and the harder its stare."""

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_COLORS = "#6fd46f", "#3fd0e0", "#7b83f7", "#f2d04b", "#f59d47", "#f2606c"


def draw_bot_face(p: Painter, box: Box, strength: float) -> None:
    """`strength` runs from 0 to 1."""
    side = min(box.w, box.h)
    whole, unit = box.centred(side, side), side / 16
    color = _COLORS[round(strength * (len(_COLORS) - 1))]
    shade = theme.mixed(color, theme.GROUND, 0.4)

    def part(x: float, y: float, w: float, h: float, ink: str, radius: float) -> None:
        """`x` is its middle, from that of the face."""
        place = Box(whole.cx + (x - w / 2) * unit, whole.y + y * unit, w * unit, h * unit)
        p.rect(place, ink, radius * unit)

    def stroke(x: float, y: float, to_x: float, to_y: float, ink: str) -> None:
        start, end = whole.cx + x * unit, whole.cx + to_x * unit
        p.line(start, whole.y + y * unit, end, whole.y + to_y * unit, 0.8 * unit, ink)

    for x in ((0,), (-2.5, 2.5), (-3.5, 0, 3.5))[min(2, int(strength * 3))]:
        part(x, 1.5, 0.7, 3, shade, 0)
        part(x, 0.3, 2, 2, color, 1)
    part(0, 8, 16, 4, shade, 1)
    part(0, 4, 13.5, 12, color, 2.6)
    part(0, 5.6, 10.6, 8.6, theme.WELL, 1.8)
    frown, smile = 2 * strength - 0.6, 0.9 - 1.3 * strength
    for way in (-1, 1):
        part(2.5 * way, 8.2, 2, 2.6 - strength, color, 1)
        stroke(3.7 * way, 7.2 - frown / 3, 1.4 * way, 7.2 + frown / 2, color)
        stroke(2.2 * way, 12.3 - smile / 2, 1.1 * way, 12.3 + smile / 2, color)
    stroke(-1.1, 12.3 + smile / 2, 1.1, 12.3 + smile / 2, color)
