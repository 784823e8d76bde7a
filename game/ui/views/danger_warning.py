"""The warning that the stack or the clock is critical."""

from math import cos, tau

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.render import theme
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter

_BEAT_TICKS = 72
_BEATS_HEARD = 3
_QUIET_TICKS = 4 * TICKS_PER_SECOND
"""A stack that hovers about the line must not sound the alarm with every piece."""
_LAST_OF_ALL = 3


class DangerWarning:
    def __init__(self, is_critical: bool = False, seconds: int = 0) -> None:
        self.is_critical, self.seconds = is_critical, seconds
        self._age = self._second_age = 0
        self._safe_for = _QUIET_TICKS
        self._beats = 0

    def tick(self, is_critical: bool, seconds: int) -> list[str]:
        """`seconds` are the last ones on the clock, or 0. Gives the sounds that are due."""
        sounds = []
        self._second_age += 1
        if seconds and seconds != self.seconds:
            self._second_age = 0
            sounds.append("tick" if seconds > _LAST_OF_ALL else "last-tick")
        if is_critical:
            if self._safe_for >= _QUIET_TICKS:
                self._age = self._beats = 0
            if not self._age % _BEAT_TICKS and self._beats < _BEATS_HEARD:
                self._beats += 1
                sounds.append("danger")
        self._age += 1
        self._safe_for = 0 if is_critical else self._safe_for + 1
        self.is_critical, self.seconds = is_critical, seconds
        return sounds

    def _pulse(self, strengths: Strengths) -> float:
        return 1 if strengths.calm else 0.75 + 0.25 * cos(tau * self._age / _BEAT_TICKS)

    def rim(self, usual: str, strengths: Strengths) -> str:
        if self.is_critical:
            return theme.mixed(
                usual, theme.ERROR, round(self._pulse(strengths) * strengths.warnings, 1)
            )
        return theme.mixed(usual, theme.WARNING, strengths.warnings) if self.seconds else usual

    def draw(self, p: Painter, well: Box, strengths: Strengths) -> None:
        """Under the cells. It has signs, for those who cannot tell its colour."""
        if not (strength := strengths.warnings):
            return
        if self.is_critical:
            glow = strength * self._pulse(strengths)
            p.fade(well._replace(h=well.h * 0.16), theme.faded(theme.ERROR, 0.34 * glow), "down")
            size = min(theme.ICON_L, well.w / 8)
            for x in (well.x + size * 0.7, well.right - size * 0.7):
                p.icon("warning", x, well.y + size * 0.7, theme.faded(theme.ERROR, glow), size)
        if self.seconds:
            fresh = 0 if strengths.calm else max(0, 1 - self._second_age / TICKS_PER_SECOND)
            color = theme.WARNING if self.seconds > _LAST_OF_ALL else theme.ERROR
            size = round(min(well.w * 0.4, well.h * 0.25, 1.5 * theme.HUGE))
            ink = theme.faded(color, strength * (0.3 + 0.25 * fresh))
            p.shout(str(self.seconds), well._replace(h=well.h * 0.86), ink, size)
