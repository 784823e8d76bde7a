"""Telling the lines of a drawing from the words around it, and finding the cells in them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from game.formats.foreign.drawings.alphabets import CIRCLES, DARK_BLUE, SQUARES
from game.formats.foreign.drawings.figures import PLAIN, Figure
from game.formats.foreign.drawings.margins import without_margins
from game.formats.foreign.imported import UnreadableError

BLACK, WHITE = "⬛", "⬜"
_COLOR_NAMES = ["red", "orange", "yellow", "green", "blue", "purple", "brown", "darkblue"]
_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)_(?:(?:large|medium|small)_)*(square|circle):")
_UNSEEN = re.compile("[\ufe0e\ufe0f\u200b-\u200d\u2060\ufeff]")
_WIDE_SPACE = re.compile("\u3000[\u2000-\u200a ]*")
_SYNONYMS = {
    ".": "_-–—−‐・·∙•‧□☐░○◯0",
    PLAIN: "■█▓▒▇▉●◼*@",
    BLACK: "◾▪⚫🔲🖤",
    WHITE: "◻◽▫⚪🔳🤍",
    "|": "│┃║",
    **dict(zip(CIRCLES, ("❤♥赤", "🧡", "💛黄", "💚緑", "💙青", "💜紫", "🤎"), strict=True)),
}
_PLAINER = {ord(char): plain for plain, chars in _SYNONYMS.items() for char in chars}
_FENCE = re.compile(r"\s*(```|~~~)[`~]*[\w-]*\s*")
_FLOOR = re.compile(r"(?:[+└╚┌╔\\<]+!?[-=─═━*_ ]+!?[+┘╝┐╗/>]+|[─═━‾¯]{3,})")
_FRAMED = re.compile(r"(?:\d{1,2} ?)?\|+([^|]*)\|+(?: ?\d{1,2})?")
_QUOTED = re.compile(r"""[\[(]?\s*(["'])(.+)\1\s*[,\])]*""")
_SYMBOLS = frozenset(f".{PLAIN}= {BLACK}{WHITE}{SQUARES}{CIRCLES}")
_RULED = re.compile(r"\|(?: ?[^|] ?\|){2,}")
_PART_OF_A_DRAWING = re.compile(
    rf"[{BLACK}{WHITE}{SQUARES}{CIRCLES}]{{2,}}|(?<!\S)(?:[A-Z.{PLAIN}=]{{2,}}|[a-z]*\.[a-z.]++)(?!\S)"
)
_WORD = re.compile(r"\b(?![A-Z]?[gijlostzx]+\b|[A-Z]?[rgbypk]+\b)[A-Za-z][a-z]+\b")


class TypedLine(NamedTuple):
    number: int
    text: str
    """Empty for a blank line, a fence or a floor."""
    is_words: bool = False
    is_framed: bool = False
    has_remark: bool = False


def _emoji(found: re.Match[str]) -> str:
    known = dict(
        zip(_COLOR_NAMES, SQUARES if found[2] == "square" else CIRCLES + DARK_BLUE, strict=True)
    )
    return (known | {"black": BLACK, "white": WHITE}).get(found[1], found[0])


def _plainer(line: str) -> str:
    line = _WIDE_SPACE.sub(".", _SHORTCODE.sub(_emoji, _UNSEEN.sub("", line)))
    line = unicodedata.normalize("NFKC", line.replace("…", "...").replace("\t", " "))
    line = line.replace("<!", "|").replace("!>", "|")
    return line.replace("[]", PLAIN * 2).translate(_PLAINER).rstrip()


def _is_words(line: str) -> bool:
    if any(char not in _SYMBOLS and not (char.isascii() and char.isalnum()) for char in line):
        return True
    words = [word for word in _WORD.findall(line) if len(set(word)) > 1 and word[0] != word[1]]
    return len(words) > 1 or (len(words) == 1 and "." not in line.rstrip("."))


def _line(number: int, whole: str) -> TypedLine:
    bare = whole.strip()
    if _FENCE.fullmatch(whole) or _FLOOR.fullmatch(bare) or bare in ("[", "]", "],"):
        return TypedLine(number, "")
    quoted = _QUOTED.fullmatch(bare)
    line = _plainer(quoted[2] if quoted else whole)
    if re.fullmatch(r"\s*\d(?:\s*,\s*\d)+,?", whole):
        line = line.replace(",", "").replace(" ", "")
    if _RULED.fullmatch(cells := line.strip()):
        line = "".join(cell.strip() or "." for cell in cells[1:-1].split("|"))
    if framed := _FRAMED.fullmatch(line.strip()):
        return TypedLine(number, framed[1], _is_words(framed[1]), is_framed=True)
    return TypedLine(number, bare, is_words=True) if _is_words(line) else TypedLine(number, line)


def _row_in(line: TypedLine) -> str:
    """The part of a line of words that may be a row, after a name or before a remark."""
    if not line.is_words:
        return line.text.strip()
    return max(_PART_OF_A_DRAWING.findall(_plainer(line.text)), key=len, default="")


def lines_of(text: str) -> list[TypedLine]:
    lines = [_line(number, whole) for number, whole in enumerate(without_margins(text), 1)]
    rows = ["", *map(_row_in, lines), ""]
    for at, line in enumerate(lines):
        row, near = rows[at + 1], [one for one in (rows[at], rows[at + 2]) if one]
        is_a_row = any(len(row) == len(one) or not (row.isascii() or one.isascii()) for one in near)
        if line.is_words and is_a_row and not _is_words(row):
            lines[at] = TypedLine(line.number, row, has_remark=True)
    return lines


def _unspaced(rows: list[str], is_framed: bool) -> list[str]:
    """Cells may have a space between them, or be two characters wide."""
    columns = {x for row in rows for x, char in enumerate(row) if char != " "}
    if is_framed and len(rows[0]) % 2 and all(x % 2 for x in columns):
        return [row[1::2] for row in rows]
    if len(columns) > 1 and len({x % 2 for x in columns}) == 1:
        return [row[min(columns) % 2 if is_framed else min(columns) :: 2] for row in rows]
    return rows


def figure_of(lines: Sequence[TypedLine], name: str, is_doubled: bool) -> Figure:
    is_framed = all(line.is_framed for line in lines)
    if not is_framed and (framed := next((line for line in lines if line.is_framed), None)):
        other = next(line for line in lines if not line.is_framed)
        raise UnreadableError(f"line {framed.number} has walls, and line {other.number} has none")
    rows = [line.text for line in lines]
    has_gaps = any(char in row for row in rows for char in (".", BLACK, WHITE))
    if has_gaps and not is_framed:
        indents = [len(row) - len(row.lstrip()) for row in rows]
        # A paste often loses the first line's indent.
        is_even = len({len(row.strip()) for row in rows}) == 1
        rows = [row.strip() if is_even else row[min(indents) :] for row in rows]
    if is_doubled:
        rows = [row[::2] for row in rows]
    rows = [row.upper().replace(" ", ".") for row in _unspaced(rows, is_framed)]
    is_even = len(set(map(len, rows))) == 1
    return Figure(rows, name, is_framed or has_gaps or (is_even and not rows[0].isascii()))
