"""The names of colours."""

from math import dist

from game.engine.board.palette import INERT_COLOR, LETTER_COLORS, MATCH_COLORS
from game.engine.rules.goals import COLORED, INERT

_COLOR_NAMES = {
    **dict(
        zip(
            MATCH_COLORS,
            ["red", "green", "blue", "yellow", "purple", "orange", "pink", "white"],
            strict=True,
        )
    ),
    **dict(
        zip(
            LETTER_COLORS.values(),
            ["cyan", "yellow", "purple", "green", "red", "blue", "orange"],
            strict=True,
        )
    ),
    INERT_COLOR: "grey",
    "#ff0000": "red",
    "#008000": "green",
    "#0000ff": "blue",
    "#800080": "purple",
    "#8b4513": "brown",
    "#000000": "black",
}


def _rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def color_name(named: str) -> str:
    """The nearest common name of a colour in a goal."""
    if named in (INERT, COLORED):
        return "coloured" if named == COLORED else "grey"
    return min(_COLOR_NAMES.items(), key=lambda one: dist(_rgb(one[0]), _rgb(named)))[1]
