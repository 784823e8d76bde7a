"""The colours of a backdrop and its well. Pieces keep their own."""

from collections.abc import Sequence
from colorsys import hsv_to_rgb
from functools import lru_cache
from typing import NamedTuple

from game.render import theme
from game.render.mesh import Inks

LEVELS_A_HUE = 3
_GAMMA = 2.2
_NIGHT = 232
"""The hue that every sky leans to."""


class Palette(NamedTuple):
    sky: str = theme.GROUND
    glow: str = theme.GROUND
    dark: str = theme.GROUND
    light: str = theme.ACCENT
    well: str = theme.WELL
    grid: str = theme.GRID
    rim: str = theme.LINE
    lamp: str = "#ffe6b3"
    """Of windows, moons and snow."""

    @property
    def inks(self) -> Inks:
        return Inks(self.sky, self.glow, self.dark, self.lamp)

    def towards(self, other: "Palette", share: float) -> "Palette":
        return _between(self, other, round(share, 2)) if share else self


PLAIN = Palette()


@lru_cache(maxsize=256)
def _between(one: Palette, other: Palette, share: float) -> Palette:
    return Palette(*(theme.mixed(a, b, share) for a, b in zip(one, other, strict=True)))


def _ink(hue: float, saturation: float, luminance: float) -> str:
    """Each hue gets the same luminance, so that none outshines the pieces."""
    parts = hsv_to_rgb(hue % 360 / 360, saturation, 1)
    full = sum(w * part**_GAMMA for w, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))
    value = min(1, (luminance / full) ** (1 / _GAMMA))
    return "#" + bytes(round(255 * value * part) for part in parts).hex()


@lru_cache(maxsize=256)
def of_hue(hue: float) -> Palette:
    cooler = hue + ((_NIGHT - hue + 180) % 360 - 180) * 0.45
    return Palette(
        sky=_ink(cooler, 0.7, 0.007),
        glow=_ink(hue, 0.66, 0.125),
        dark=_ink(cooler, 0.6, 0.0016),
        light=_ink(hue, 0.55, 0.55),
        well=_ink(cooler, 0.55, 0.0012),
        grid=_ink(hue, 0.5, 0.0075),
        rim=_ink(cooler, 0.4, 0.11),  # Never so red as the warning.
    )


def at_level(hues: Sequence[int], level: int) -> Palette:
    """It goes through the hues, and then to and fro among the later half of them."""
    last, half = len(hues) - 1, len(hues) // 2
    place = (level - 1) / LEVELS_A_HUE
    if place > last:
        place = last - half + abs((place - last) % (2 * half) - half)
    index = min(int(place), last - 1)
    return of_hue(hues[index]).towards(of_hue(hues[index + 1]), place - index)
