"""The top of a result: a banner whose colour and sign say how it went, and the prize."""

from math import cos, sin, tau
from typing import NamedTuple

from game.render import theme
from game.session.fate import Fate
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.widgets import dialog_ground
from game.ui.views.medal_views import draw_medal

BANNER_HEIGHT = 112
UNTINTED = theme.faded(theme.GROUND, 0)
"""For the ground of a panel whose head is a banner."""
_RAYS = 20
_RUBBLE = (-2.6, 0, 0), (-1.55, 0.09, 0.22), (-0.4, 0, 0), (0.62, 0, 0), (0.1, 1.13, -0.3)
_FALLEN = (1.85, 0.16, -0.45), (2.9, -0.2, 0)
"""Cells of a toppled stack: across, up and turned."""


class Tone(NamedTuple):
    ground: str
    ink: str
    """On that ground."""
    light: str
    """On the panel."""


TONES = {
    Fate.WON: Tone(theme.ACCENT, theme.GROUND, theme.ACCENT),
    Fate.LOST: Tone("#6b1f30", "#ffe3e5", theme.ERROR),
    Fate.FINISHED: Tone("#39449a", theme.TEXT, "#aab4ff"),
}


def draw_banner(p: Painter, box: Box, fate: Fate, headline: str, level: str) -> None:
    """It is the head of a panel with large corners."""
    tone = TONES[fate]
    p.rect(box, tone.ground, theme.LARGE_RADIUS)
    p.rect(box.cut_bottom(theme.LARGE_RADIUS)[0], tone.ground)
    small, large = box.inset(theme.M, theme.ROOMY).cut_bottom(theme.CAPTION)
    sizes = theme.GIANT, theme.GRAND, theme.BANNER, theme.FIGURE
    size = next((one for one in sizes if p.width_of(headline, one, True) < large.w), theme.LARGE)
    p.text(headline, large, tone.ink, size, CENTRE, True)
    p.text(level, small, theme.mixed(tone.ink, tone.ground, 0.2), theme.SMALL, CENTRE)


def draw_result_panel(p: Painter, panel: Box, fate: Fate, headline: str, level: str) -> Box:
    """Gives the room under its banner."""
    dialog_ground(p, panel, UNTINTED)
    p.rim(panel, TONES[fate].ground, theme.LARGE_RADIUS, theme.OUTLINE)
    banner, body = panel.cut_top(BANNER_HEIGHT, theme.M)
    draw_banner(p, banner, fate, headline, level)
    return body.inset(theme.L, 0)


def _draw_rays(p: Painter, box: Box, color: str, grown: float) -> None:
    for n in range(_RAYS):
        across, down = cos(tau * n / _RAYS), sin(tau * n / _RAYS)
        reach = box.h * (0.55 + 0.6 * across**2 * grown * (1 - 0.45 * (n % 2)))
        if abs(down) < 0.7:
            start = box.cx + across * box.h * 0.56, box.cy + down * box.h * 0.5
            end = box.cx + across * reach * 1.08, box.cy + down * reach * 0.86
            p.line(*start, *end, theme.XS, theme.faded(color, 0.3 if n % 2 else 0.6))


def _draw_rubble(p: Painter, box: Box) -> None:
    cell = box.h / 2.6
    floor, color = box.bottom - theme.S, theme.mixed(theme.ERROR, theme.STONE, 0.55)
    for n, (across, up, angle) in enumerate((*_RUBBLE, *_FALLEN)):
        size, ink = cell * (0.6 if up < 0 else 0.98), (theme.STONE, color)[n % 2]
        x, y = box.cx + across * cell, floor - (up + 0.5) * cell
        p.chip(x, y, size, angle, ink)
        p.chip(x, y, size * 0.62, angle, theme.mixed(ink, theme.GROUND, 0.25))
    p.line(box.cx - 4 * cell, floor + 1, box.cx + 4 * cell, floor + 1, theme.WALL, theme.LINE)


def prize_color(fate: Fate, medal: int) -> str:
    return theme.MEDAL_COLORS[medal] if medal else TONES[fate].light


def draw_prize(p: Painter, box: Box, fate: Fate, medal: int, grown: float) -> None:
    """The medal or, without one, a sign of how it went. Its rays have `grown` from 0 to 1."""
    color, square = prize_color(fate, medal), box.centred(box.h, box.h)
    if medal or fate is Fate.WON:
        _draw_rays(p, square, color, grown)
    if medal:
        draw_medal(p, square, medal)
    elif fate is Fate.LOST:
        _draw_rubble(p, box)
    else:
        p.rect(square.inset(theme.S), theme.mixed(color, theme.GROUND, 0.8), theme.ROUND)
        p.rect(square.inset(theme.S), color, theme.ROUND, theme.WALL)
        p.icon("cup" if fate is Fate.WON else "flag", box.cx, box.cy, color, box.h / 2)


def draw_next_medal(p: Painter, box: Box, medal: int, text: str) -> None:
    p.rect(box, theme.PANEL, theme.RADIUS)
    inside = box.inset(theme.S, theme.XS)
    width = min(inside.w, inside.h + theme.M + p.width_of(text, theme.LABEL))
    sign, words = inside.centred(width, inside.h).cut_left(inside.h, theme.S)
    draw_medal(p, sign, medal, False)
    p.text(text, words, theme.TEXT, theme.LABEL)
