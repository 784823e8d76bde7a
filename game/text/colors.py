"""The names of colours."""

from functools import lru_cache
from math import dist

from game.engine.board.palette import INERT_COLOR, LETTER_COLORS, MATCH_COLORS
from game.engine.rules.goals import COLORED, INERT
from game.language import (
    tr,
)

_RED, _GREEN, _BLUE, _YELLOW = tr("red"), tr("green"), tr("blue"), tr("yellow")
_PURPLE, _ORANGE, _GREY = tr("purple"), tr("orange"), tr("grey")
_MATCHED = _RED, _GREEN, _BLUE, _YELLOW, _PURPLE, _ORANGE, tr("pink"), tr("white")
_LETTERED = tr("cyan"), _YELLOW, _PURPLE, _GREEN, _RED, _BLUE, _ORANGE
_COLOR_NAMES = {
    **dict(zip(MATCH_COLORS, _MATCHED, strict=True)),
    **dict(zip(LETTER_COLORS.values(), _LETTERED, strict=True)),
    INERT_COLOR: _GREY,
    "#ff0000": _RED,
    "#008000": _GREEN,
    "#0000ff": _BLUE,
    "#800080": _PURPLE,
    "#8b4513": tr("brown"),
    "#000000": tr("black"),
}
# Translators: "coloured" is any colour but grey, and stands wherever the name of a colour can.
_NO_ONE_COLOR = {"": "", INERT: _GREY, COLORED: tr("coloured")}


def _rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])


@lru_cache(maxsize=256)
def color_name(named: str) -> str:
    """The nearest common name of a colour in a goal, in lower case. Empty for none."""
    if named in _NO_ONE_COLOR:
        return _NO_ONE_COLOR[named]
    return min(_COLOR_NAMES.items(), key=lambda one: dist(_rgb(one[0]), _rgb(named)))[1]
