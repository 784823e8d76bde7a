"""Reading and comparing colours, and choosing distinct ones."""

import re
from collections.abc import Container
from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import cache, lru_cache
from math import dist

from game.formats.model.base import FULL_WIDTH
from game.formats.problems import quoted, with_suggestion
from game.language import tr

_NEAR = 50
"""A distance in RGB."""
_SAME_HUE = 16 / 360
_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")


def parse_color(value: object) -> str:
    """Lower-case `#rrggbb` from that, `#RGB` or a CSS colour name."""
    text = value.translate(FULL_WIDTH).strip().lower() if isinstance(value, str) else ""
    if len(text) <= len("#rrggbb") and (color := _hex_color(text)):
        return color
    name, named = text.replace(" ", ""), _css_colors()
    if name not in named:
        cause = tr("{value} is not a colour: use #rrggbb, #rgb or a CSS name", value=quoted(value))
        raise ValueError(with_suggestion(cause, name, list(named), 0.75))
    return named[name]


def is_hex(text: str) -> bool:
    return bool(_HEX.fullmatch(text.strip().lower()))


@lru_cache(maxsize=4096)
def _hex_color(text: str) -> str | None:
    found = _HEX.fullmatch(text)
    return found and "#" + (found[1] or "".join(digit * 2 for digit in found[2]))


@cache
def _css_colors() -> dict[str, str]:
    from PIL import ImageColor  # Only colour names need Pillow, and it is slow to load.

    return {name: to_hex(*ImageColor.getrgb(name)[:3]) for name in list(ImageColor.colormap)}


def to_hex(red: int, green: int, blue: int) -> str:
    return f"#{red:02x}{green:02x}{blue:02x}"


def distinct_color(number: int, taken: Container[str | None]) -> str:
    """A bright colour far from those of nearby numbers, and not one of `taken`."""
    hue = (number * 382 + 40) % 1000 / 1000
    rgb = hsv_to_rgb(hue, (0.56, 0.42, 0.5)[number // 8 % 3], (0.95, 0.87)[number // 4 % 2])
    value = int(to_hex(*(round(part * 255) for part in rgb))[1:], 16)
    step = 1 + number // 1000 * 257
    while f"#{value:06x}" in taken:
        value = (value + step) % 0x1000000
    return f"#{value:06x}"


def distance(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def share_a_name(one: str, other: str) -> bool:
    """Whether both would be called, say, red."""
    (hue, *tone), (other_hue, *other_tone) = (
        rgb_to_hsv(*(part / 255 for part in bytes.fromhex(color[1:]))) for color in (one, other)
    )
    apart = min(abs(hue - other_hue), 1 - abs(hue - other_hue))
    is_vivid = min(*tone, *other_tone) > 0.45
    return distance(one, other) < _NEAR or (is_vivid and apart < _SAME_HUE)
