"""The scenery behind a game, in colours that follow its level."""

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.render import theme
from game.render.scenery.backdrops import TOP_LEVEL, Scenery, layers_of
from game.render.scenery.palettes import PLAIN, Palette, at_level, of_hue
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_CHANGE_TICKS = 45
_SWELL_TICKS = 36
_ALARM = of_hue(355)
_FASTEST_WIND = 3
"""Times that of the first level. Each pixel of drift costs a whole frame's drawing."""


class Backdrop:
    def __init__(self, scenery: Scenery, level: int) -> None:
        self.scenery, self._level = scenery, level
        self._from = self._to = at_level(scenery.hues, level)
        self._changed = 1.0
        self._swell = self._alarm = self._drifted = 0.0
        self.strengths = Strengths()

    @property
    def palette(self) -> Palette:
        own = self._from.towards(self._to, self._changed)
        return own.towards(PLAIN, 1 - self.strengths.backdrop)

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
            haste = 1 + (_FASTEST_WIND - 1) * min(1, level / TOP_LEVEL)
            self._drifted += haste / TICKS_PER_SECOND

    def draw(self, p: Painter, box: Box, dimmed: float = 0) -> None:
        """Over the whole canvas, it must come before all else."""
        strengths = self.strengths
        if not strengths.backdrop:
            return
        alarm = 0.85 * self._alarm * strengths.warnings * strengths.backdrop
        palette = self.palette.towards(_ALARM, alarm).towards(PLAIN, dimmed)
        shown = strengths.backdrop * (1 - dimmed)
        swell = round(0.14 * self._swell * strengths.flashes * shown, 2)
        inks = palette.inks._replace(
            glow=theme.mixed(palette.glow, palette.light, swell),
            light=theme.mixed(palette.glow, palette.light, shown),
        )
        if box == p.canvas:
            p.wipe(inks.sky)
        else:
            p.rect(box, inks.sky)
        # A small box shows it all, smaller.
        zoom = min(1, box.h / theme.CANVAS[1])
        w, h = round(box.w / zoom) + 1, round(box.h / zoom) + 1
        far, drifting, near = layers_of(self.scenery, w, h, min(self._level, TOP_LEVEL))
        across, down = self.scenery.wind
        x, y = across * self._drifted % w * zoom, down * self._drifted % h * zoom
        again = (x - w * zoom, y) if across else (x, y - h * zoom)
        places = (0, 0), (x, y), again, (0, 0)
        for mesh, (right, lower) in zip((far, drifting, drifting, near), places, strict=True):
            p.mesh(mesh, inks, box.x + right, box.y + lower, zoom)
