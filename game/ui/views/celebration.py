"""Confetti, fireworks and bunting for a new best or a finished pack."""

from math import cos, exp, sin, tau
from random import Random
from typing import NamedTuple

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.grid_scene import SceneHost, strengths_for

_SCRAP_SECONDS, _BURST_SECONDS = 4.0, 1.3
_SCRAPS, _BURSTS, _SPARKS = 150, 6, 22
_DRAG, _SINKING = 2.0, 150
_FLAG_WIDTH = 34


class _Scrap(NamedTuple):
    side: int
    """0 from the left corner, 1 from the right."""
    start: float
    across: float
    up: float
    """How far it is thrown, in shares of the canvas."""
    size: float
    spin: float
    color: str


class _Burst(NamedTuple):
    start: float
    x: float
    y: float
    color: str


class Celebration:
    def __init__(self, audience: SceneHost, grand: bool) -> None:
        """It is heard at once. A finished pack is `grand`."""
        self._strengths = strengths = strengths_for(audience)
        self._began: float | None = None
        share = strengths.celebrations * (not strengths.calm)
        volleys, random = 3 if grand else 1, Random()
        between, colors = random.uniform, theme.SWATCHES
        self._scraps = [
            _Scrap(
                n % 2,
                n % volleys * 1.1 + between(0, 0.3),
                between(0.01, 0.6) ** 1.3,
                between(0.6, 1.35),
                between(6, 13),
                between(-9, 9),
                random.choice(colors),
            )
            for n in range(round(_SCRAPS * share * (1 + grand)))
        ]
        self._bursts = [
            _Burst(
                0.1 + n * 0.34,
                abs(n % 2 - between(0.04, 0.1)),
                between(0.15, 0.7),
                colors[n * 5 % 11],
            )
            for n in range(round(_BURSTS * share * (1 + 1.5 * grand)))
        ]
        self.seconds = max(
            [0, *(one.start + _SCRAP_SECONDS for one in self._scraps)]
            + [one.start + _BURST_SECONDS for one in self._bursts]
        )
        """After this nothing moves."""
        audience.audio.play("finale" if grand else "best", strengths.celebrations)

    def draw(self, ui: Ui, dialog: Box) -> None:
        """Round a dialog's whole panel, over which nothing is drawn."""
        if not self._strengths.celebrations:
            return
        if self._began is None:
            self._began = ui.time
        p, time = ui.p, ui.time - self._began
        for reach, opacity in ((theme.OUTLINE, 1), (theme.SNUG, 0.3), (theme.ROOMY, 0.1)):
            ink = theme.faded(theme.GOLD, opacity * self._strengths.celebrations)
            p.rim(dialog.inset(-reach), ink, theme.LARGE_RADIUS + reach, reach)
        kept_clear = dialog.inset(-theme.S)
        self._draw_bunting(p, kept_clear)
        if time < self.seconds:
            ui.animate()
            for x, y, size, angle, color in self._chips(p.canvas, time):
                if not kept_clear.holds(x, y):
                    p.chip(x, y, size, angle, color)

    def _draw_bunting(self, p: Painter, kept_clear: Box) -> None:
        count = round(p.canvas.w / _FLAG_WIDTH)
        for n in range(count):
            x, sag = (n + 0.5) * p.canvas.w / count, abs(sin((n + 0.5) / count * tau * 1.5))
            y = theme.S + sag * theme.BAR
            if not kept_clear.holds(x, y + theme.S):
                ink = theme.faded(theme.SWATCHES[n * 5 % 11], self._strengths.celebrations)
                p.chip(x, y, theme.M, tau / 8, ink)

    def _chips(self, canvas: Box, time: float) -> list[tuple[float, float, float, float, str]]:
        chips = []
        for side, start, across, up, size, spin, color in self._scraps:
            if 0 < (age := time - start) < _SCRAP_SECONDS:
                thrown = 1 - exp(-_DRAG * age)
                x = canvas.w * abs(side - across * thrown) + 14 * sin(age * 3 + spin)
                y = canvas.h * (1 - up * thrown) + _SINKING * age
                chips.append((x, y, size * min(1, _SCRAP_SECONDS - age), spin * age, color))
        for start, x, y, color in self._bursts:
            if 0 < (age := (time - start) / _BURST_SECONDS) < 1:
                for n in range(2 * _SPARKS):
                    reach = (110, 66)[n % 2] * (1 - exp(-5 * age))
                    angle = tau * n / (2 * _SPARKS)
                    at = canvas.w * x + cos(angle) * reach, canvas.h * y + sin(angle) * reach
                    ink = theme.GOLD if n % 2 else color
                    chips.append((at[0], at[1] + 40 * age**2, 8 * (1 - age), angle, ink))
        return chips
