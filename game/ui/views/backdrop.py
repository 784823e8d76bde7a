"""The scenery behind a game, in colours that follow its level."""

from functools import lru_cache
from math import ceil
from random import Random

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.render import theme
from game.render.housings import PLAIN_HOUSING, Housing
from game.render.mesh import Inks
from game.render.scenery.backdrops import TOP_LEVEL, Scenery, mesh_of
from game.render.scenery.palettes import PLAIN, Palette, at_level, of_hue
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import QUAD

_CHANGE_TICKS = 45
_SWELL_TICKS = 36
_CHANGE_STEPS, _SWELL_STEPS = 12, 4
"""New colours cost a pass over every pixel, so they do not come in every frame."""
_ALARM = of_hue(355)
_FASTEST_WIND = 3
"""Times that of the first level. Each pixel of drift costs a whole frame's drawing."""
_FEWEST_MOTES, _MOST_MOTES = 14, 40


def _stepped(share: float, steps: int = _CHANGE_STEPS) -> float:
    return ceil(share * steps - 1e-6) / steps


@lru_cache(maxsize=8)
def _inks(
    palette: Palette, strengths: Strengths, alarm: float, swell: float, dimmed: float
) -> Inks:
    alarm = 0.85 * alarm * strengths.warnings * strengths.backdrop
    palette = palette.towards(_ALARM, alarm).towards(PLAIN, dimmed)
    shown = strengths.backdrop * (1 - dimmed)
    return palette.inks._replace(
        glow=theme.mixed(palette.glow, palette.lamp, 0.14 * swell * strengths.flashes * shown),
        light=theme.mixed(palette.glow, palette.lamp, shown),
    )


class Backdrop:
    def __init__(self, scenery: Scenery, level: int) -> None:
        self.scenery, self._level = scenery, level
        self._from = self._to = at_level(scenery.hues, level)
        self._changed = 1.0
        self._swell = self._alarm = self._drifted = 0.0
        self.strengths = Strengths()

    @property
    def palette(self) -> Palette:
        own = self._from.towards(self._to, _stepped(self._changed))
        return own.towards(PLAIN, 1 - self.strengths.backdrop)

    @property
    def housing(self) -> Housing:
        return self.scenery.housing if self.strengths.backdrop else PLAIN_HOUSING

    def swell(self, share: float) -> None:
        """Light up for a moment."""
        self._swell = max(self._swell, share)

    def tick(self, level: int, is_alarmed: bool) -> None:
        if level != self._level:
            self._from = self._from.towards(self._to, self._changed)
            self._level, self._to, self._changed = level, at_level(self.scenery.hues, level), 0
        self._changed = min(1, self._changed + 1 / _CHANGE_TICKS)
        self._swell = max(0, self._swell - 1 / _SWELL_TICKS)
        self._alarm = max(0, min(1, self._alarm + (1 if is_alarmed else -1) / _CHANGE_TICKS))
        if not self.strengths.calm:
            self._drifted += (1 + (_FASTEST_WIND - 1) * self._rise) / TICKS_PER_SECOND

    @property
    def _rise(self) -> float:
        return min(1, self._level / TOP_LEVEL)

    def draw(self, p: Painter, box: Box, dimmed: float = 0) -> None:
        """Over the whole canvas, it must come before all else."""
        strengths = self.strengths
        if not strengths.backdrop:
            return
        steps = _stepped(self._alarm), _stepped(self._swell, _SWELL_STEPS)
        inks = _inks(self.palette, strengths, *steps, dimmed)
        # A small box shows it all, smaller.
        zoom = min(1, box.h / theme.CANVAS[1])
        w, h = round(box.w / zoom) + 1, round(box.h / zoom) + 1
        p.picture(mesh_of(self.scenery, w, h), inks, box, zoom)
        if box == p.canvas:
            self._draw_motes(p, inks.light)

    def _draw_motes(self, p: Painter, color: str) -> None:
        motes, (_, _, width, height) = self.scenery.motes, p.pixels(p.canvas)
        right, down = (round(speed * self._drifted * p.scale) for speed in motes.wind)
        count = round(_FEWEST_MOTES + (_MOST_MOTES - _FEWEST_MOTES) * self._rise)

        def make() -> bytes:
            chance, quads = Random(3).random, []
            for _ in range(count):
                side = motes.largest * p.scale * (0.4 + 0.6 * chance() ** 2)
                x = (chance() * width + right) % (width + side) - side
                y = (chance() * height + down) % (height + side) - side
                ink = theme.rgba(theme.faded(color, 0.2 + 0.3 * chance()))
                quads.append(QUAD.pack(x, y, side, side, -1, side / 2, motes.is_hollow, 0, ink, 0))
            return b"".join(quads)

        p.quads.append(p.kept((motes, p.canvas, count, right, down, color), make))
