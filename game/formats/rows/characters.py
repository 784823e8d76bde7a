"""The characters that people draw with."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from game.formats.problems import code_point, quoted
from game.formats.rows.clusters import may_join, one_each
from game.language import Text, tr, with_details
from game.language.text import ENGLISH, Language

PLAIN = "#"
"""A cell of no colour."""
GAPS = frozenset("._-–—−‐‑‒―➖ー・･·∙•‧~．＿－。｡")
HOLLOW = frozenset("0０□☐░○◯〇▢")
"""Gaps in most drawings, and cells in a few."""
BLACKS, WHITES = frozenset("⬛◾▪⚫🔲🖤"), frozenset("⬜◻◽▫⚪🔳🤍")
LIKE_GAPS = GAPS | HOLLOW | BLACKS | WHITES
CROSSES = frozenset("Xx" + PLAIN)  # not shown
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
_COLORED = frozenset({*EMOJI_COLORS, *"♥赤黄緑青紫"})
_SQUARE_LIKE = LIKE_GAPS | set(SQUARES + CIRCLES)
_MEANT = "?= []" + SEPARATORS
"""A cell of any colour, a wall, and what parts columns."""

UNSEEN = "\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff"
"""Keyboards and chat programs add them."""
_REWRITTEN = {"…": "...", "\u00a0": " ", "\u2007": " "} | dict.fromkeys(UNSEEN, "")
_EMPTY_NAME = re.compile(
    r"^WHITE (?!HEAVY|MEDIUM STAR)|\b(?:CROSS MARK|MINUS|DASH|DOT|FULL STOP|BLANK|EMPTY)\b"
)
_WIDE_SPACE = re.compile("\u3000[\u2000-\u200a ]*")
_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)_(?:(?:large|medium|small)_)*(square|circle):")

DOUBTFUL = frozenset({*LIKE_GAPS, *SEPARATORS, *EMOJI_COLORS, *_REWRITTEN, *"[]", BLOCK}) - {"."}
"""Those that may be read as something else than a cell like any other."""


def _emoji(found: re.Match[str]) -> str:
    chars = SQUARES if found[2] == "square" else CIRCLES + DARK_BLUE
    known = dict(zip((*COLOR_NAMES, "darkblue"), chars, strict=True))
    return (known | {"black": "⬛", "white": "⬜"}).get(found[1], found[0])


def whole_characters(lines: Sequence[str], legend: Container[str] = ()) -> Sequence[str]:
    return one_each(lines, _SQUARE_LIKE, legend)


def as_seen(line: str, legend: Container[str] = ()) -> str:
    """Of whole characters: without what is invisible, and with emoji in place of their names."""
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


def is_a_sign(char: str) -> bool:
    """It names no colour, piece or gap."""
    is_a_name = char.lower() != char.upper() or char.isdigit() or char in _COLORED
    return not (is_a_name or char in LIKE_GAPS or char in _MEANT)


def looks_empty(char: str) -> bool:
    """Of a sign, by its name in Unicode."""
    return bool(_EMPTY_NAME.search(unicodedata.name(char, "")))


def signs_in(rows: Sequence[str], legend: Container[str] = ()) -> set[str]:
    """The two characters of a full rectangle, if one of them is likely to be its gaps."""
    chars = chars_in(rows)
    if len(chars) != 2 or len(rows) < 2 or len(set(map(len, rows))) > 1:
        return set()
    if any(char in legend or char in LIKE_GAPS or char in _MEANT for char in chars):
        return set()
    signs = [*filter(is_a_sign, chars)]
    return chars if signs[1:] or any(map(looks_empty, signs)) else set()


def doubtful_in(rows: Sequence[str], legend: Container[str] = ()) -> set[str]:
    """The cells of finished rows that need a legend entry to be sure of staying what they are."""
    chars = chars_in(rows)
    doubtful = (chars & DOUBTFUL) | noughts_in(chars) | signs_in(rows, legend)
    return {char for char in doubtful.union(filter(may_join, chars)) if char not in legend}


def _say_name(language: Language, char: str) -> str:
    """Unicode names its characters only in English."""
    return unicodedata.name(char).lower() if language is ENGLISH else code_point(char)


def name_of(char: str) -> str:
    """In words too where a font may lack it."""
    if char in UNSEEN:
        return tr("the invisible {code}", code=code_point(char))
    if char.isascii() or not unicodedata.name(char, ""):
        return quoted(char)
    return with_details(quoted(char), Text(_say_name, char))
