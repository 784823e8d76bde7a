"""The characters that people draw with."""

import re
import unicodedata
from collections.abc import Container, Iterable

PLAIN = "#"
"""A cell of no colour."""
GAPS = frozenset("._-–—−‐‑―ー・･·∙•‧~．＿－")
HOLLOW = frozenset("0０□☐░○◯▢")
"""Gaps in most drawings, and cells in a few."""
BLACKS, WHITES = frozenset("⬛◾▪⚫🔲🖤"), frozenset("⬜◻◽▫⚪🔳🤍")
LIKE_GAPS = GAPS | HOLLOW | BLACKS | WHITES
CROSSES = frozenset("Xx" + PLAIN)
BLOCK = "█"
SEPARATORS = "\t;,|"

COLOR_NAMES = "red", "orange", "yellow", "green", "blue", "purple", "brown"
DARK_BLUE = "🔷"
SQUARES = "🟥🟧🟨🟩🟦🟪🟫" + DARK_BLUE
CIRCLES = "🔴🟠🟡🟢🔵🟣🟤"
HEARTS = "❤🧡💛💚💙💜🤎"
EMOJI_COLORS = {
    char: name
    for chars in (SQUARES, CIRCLES, HEARTS)
    for char, name in zip(chars, COLOR_NAMES, strict=False)
}

UNSEEN = "\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff"
"""Keyboards and chat programs add them."""
_REWRITTEN = {"…": "...", "\u00a0": " ", "\u2007": " "} | dict.fromkeys(UNSEEN, "")
_WIDE_SPACE = re.compile("\u3000[\u2000-\u200a ]*")
_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)_(?:(?:large|medium|small)_)*(square|circle):")

DOUBTFUL = frozenset({*LIKE_GAPS, *SEPARATORS, *EMOJI_COLORS, *_REWRITTEN, *"[]", BLOCK}) - {"."}
"""Those that may be read as something else than a cell like any other."""


def _emoji(found: re.Match[str]) -> str:
    chars = SQUARES if found[2] == "square" else CIRCLES + DARK_BLUE
    known = dict(zip((*COLOR_NAMES, "darkblue"), chars, strict=True))
    return (known | {"black": "⬛", "white": "⬜"}).get(found[1], found[0])


def as_seen(line: str, legend: Container[str] = ()) -> str:
    """With one character for each that a person sees."""
    if not line.isascii():
        table = {ord(char): seen for char, seen in _REWRITTEN.items() if char not in legend}
        line = _WIDE_SPACE.sub(".", line.translate(table))
    return _SHORTCODE.sub(_emoji, line) if ":" in line else line


def chars_in(rows: Iterable[str]) -> set[str]:
    return set("".join(rows))


def noughts_in(chars: set[str]) -> set[str]:
    """The letter O, where it and one kind of cross are all that a drawing has."""
    noughts = chars & {"o", "O"}
    return noughts if len(chars) == 2 and chars & CROSSES else set()


def doubtful_in(rows: Iterable[str], legend: Container[str] = ()) -> set[str]:
    """The cells of finished rows that need a legend entry to be sure of staying what they are."""
    chars = chars_in(rows)
    return {char for char in (chars & DOUBTFUL) | noughts_in(chars) if char not in legend}


def name_of(char: str) -> str:
    """In words too where a font may lack it."""
    if char in UNSEEN:
        return f"the invisible U+{ord(char):04X}"
    return f'"{char}"' if char.isascii() else f'"{char}" ({unicodedata.name(char).lower()})'
