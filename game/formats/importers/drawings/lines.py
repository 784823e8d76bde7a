"""Telling the lines of a drawing from the words around it. `rows.reader` finds their cells."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from game.formats.importers.drawings.figures import SYNONYMS
from game.formats.importers.drawings.margins import without_margins
from game.formats.importers.drawings.names import is_capitalised_name, is_name_above
from game.formats.rows.characters import (
    CIRCLES,
    GAPS,
    HOLLOW,
    PLAIN,
    SQUARES,
    as_seen,
    whole_characters,
)
from game.formats.rows.columns import FLOOR, is_a_row_of_numbers, is_nearly_a_row, separator_in

_SKETCHED = SYNONYMS | dict.fromkeys(map(ord, GAPS | HOLLOW), ".")
_WALLS = str.maketrans("│┃║", "|||")
_EMOJI = f"⬛⬜{SQUARES}{CIRCLES}"
_FENCE = re.compile(r"\s*(```|~~~)[`~]*[\w-]*\s*")
_TABLE_RULE = re.compile(r"\|?(?: ?:?-{2,}+:? ?\|){2,}(?: ?:?-++:? ?)?|\|?(?::-++:?\|?){2,}")
_FRAMED = re.compile(r"(?:\d{1,2} ?)?\|+([^|]*)\|+(?: ?\d{1,2})?")
_QUOTED = re.compile(r"""[\[({]?\s*(["'])([^"']+)\1[\s,;\])}]*""")
_LISTED = re.compile(r"""[\[({\s]++((["']).\2(?:, ?\2.\2)++),?[\])}][\s,;\])}]*""")
_BOXES = re.compile(r"\[([^\[\]])\]")
_ASSIGNMENT = re.compile(r"\s*+\w++\s*+[=:]\s*+[\[({]")
_SYMBOLS = frozenset(f".{PLAIN}= {_EMOJI}")  # not shown
_PART_OF_A_DRAWING = re.compile(
    rf"[{_EMOJI}]{{2,}}|(?<!\S)(?:[A-Z.{PLAIN}=]{{2,}}|[a-z]*\.[a-z.]++)(?!\S)"
)
_WORD = re.compile(r"\b(?![A-Z]?[gijlostzx]+\b|[A-Z]?[rgbypk]+\b)[A-Za-z][a-z]+\b")
_PIECES = frozenset("IOTSZJLGX" + "RBYPK")
_WIDEST_NAMED = 5
_LINES_COMPARED = 6
_SYNTAX = frozenset(",;:\"'`\\/()[]{}<>")
_ODD = re.compile(r"[^\w .]")
_LONG_CELL = re.compile(r"[A-Za-z]{3}|[0-9]{2}")


class TypedLine(NamedTuple):
    number: int
    text: str
    """Empty for a blank line, a fence or a floor."""
    is_words: bool = False
    is_framed: bool = False
    is_of_a_sheet: bool = False
    has_remark: bool = False
    seen: str = ""
    """Of words: their text if they turn out to be a row."""
    is_name: bool = False
    """Words that are plainly no row, although their letters could be cells."""

    @property
    def is_row(self) -> bool:
        return bool(self.text) and not self.is_words


def sketch(line: str) -> str:
    """As long as the line, with one spelling for all gaps and for all plain cells."""
    line = _BOXES.sub(lambda box: box[1].replace(" ", ".") * 3, line.replace("[]", PLAIN * 2))
    return line.translate(_SKETCHED)


def _plainer(line: str) -> str:
    line = unicodedata.normalize("NFKC", as_seen(line))
    return line.replace("<!", "|").replace("!>", "|").translate(_WALLS).rstrip(" ")


def _is_words(line: str) -> bool:
    line = sketch(line)
    if any(char not in _SYMBOLS and not (char.isascii() and char.isalnum()) for char in line):
        return True
    words = [word for word in _WORD.findall(line) if len(set(word)) > 1 and word[0] != word[1]]
    return len(words) > 1 or (len(words) == 1 and "." not in line.rstrip("."))


def _line(number: int, whole: str, typed: str) -> TypedLine:
    """`typed` still has its characters' marks, which a name needs."""
    bare = whole.strip()
    if _FENCE.fullmatch(whole) or FLOOR.fullmatch(bare) or re.fullmatch(r"[\[{]|[\]}][,;]?", bare):
        return TypedLine(number, "")
    if listed := _LISTED.fullmatch(whole):
        whole = listed[1]
    if separator_in(line := _plainer(whole)) or is_nearly_a_row(line) or is_a_row_of_numbers(line):
        return TypedLine(number, line, is_of_a_sheet=True)
    quoted = _QUOTED.fullmatch(bare)
    line = quoted[2] if quoted else whole
    line = _plainer(line.rstrip("\t ").expandtabs(4)) + " " * bool(quoted and not line.strip())
    if framed := _FRAMED.fullmatch(line.strip()):
        text = f"|{framed[1]}|"
        return TypedLine(number, text, _is_words(framed[1]), is_framed=True, seen=text)
    if _is_words(line) or _ASSIGNMENT.match(line):
        return TypedLine(number, typed.strip(), is_words=True, seen=line)
    return TypedLine(number, line)


def _row_in(line: TypedLine) -> str:
    """The part of a line of words that may be a row, after a name or before a remark."""
    if not line.is_words:
        return line.text.strip(" |")
    text = _plainer(line.text)
    parts = () if _ASSIGNMENT.match(text) else _PART_OF_A_DRAWING.finditer(sketch(text))
    return max((text[part.start() : part.end()] for part in parts), key=len, default="")


def _is_of_signs(text: str) -> bool:
    return not any(char.isalnum() or char.isspace() for char in sketch(text))


def _is_a_row_beside(text: str, other: TypedLine) -> bool:
    """Although it has characters that drawings seldom have."""
    row = other.text if other.is_row else other.seen
    own, theirs = set(text), set(row)
    both = own | theirs
    is_even, is_akin = len(text) == len(row) > 1, bool((own & theirs) - {" "})
    if both & _SYNTAX or " " in own - theirs or other.is_of_a_sheet:
        return False
    if not is_akin:  # A full row of bricks.
        is_of_emoji = all(unicodedata.category(char) == "So" for char in both)
        return is_even and other.is_row and is_of_emoji
    if not (text + row).isascii() and _is_of_signs(text) and _is_of_signs(row):
        # A sign after a whole row points at it.
        points = len(text) > len(row) == len(_row_in(TypedLine(0, text, is_words=True)))
        return is_even or (other.is_row and not points)
    if not is_even:
        return False
    if len(both) == 2 and not any(char.isascii() and char.isalnum() for char in both):
        return other.is_row or "." in sketch(text + row) or not (text + row).isascii()
    shared = [char in theirs for char in text if char != " "]
    is_drawn = other.is_row or not _is_words(_ODD.sub(PLAIN, text))
    return is_drawn and (other.is_row or "." in own) and 2 * sum(shared) > len(shared)


def _mark_odd_rows(lines: list[TypedLine]) -> None:
    for order in (range(1, len(lines)), range(len(lines) - 2, -1, -1), range(1, len(lines))):
        for at in order:
            line, other = lines[at], lines[at - order.step]
            if not (line.is_words and line.seen):
                continue
            if _is_a_row_beside(line.seen, other):
                lines[at] = line._replace(text=line.seen, is_words=False)
            elif other.is_row:
                parts = (one for one in line.seen.split() if len(one) == len(other.text))
                odd = (one for one in parts if _is_words(one) and _is_a_row_beside(one, other))
                if row := next(odd, ""):
                    lines[at] = TypedLine(line.number, row, has_remark=True)


def _cut_remarks(lines: list[TypedLine]) -> None:
    rows = ["", *("" if line.is_of_a_sheet else _row_in(line) for line in lines), ""]
    for at, line in enumerate(lines):
        row, near = rows[at + 1], [sketch(one) for one in (rows[at], rows[at + 2]) if one]
        is_emoji = not sketch(row).isascii()
        is_a_row = any(len(row) == len(one) or (is_emoji and not one.isascii()) for one in near)
        if line.is_words and is_a_row and not _is_words(row):
            lines[at] = TypedLine(line.number, row, has_remark=True)


def _goes_on_from(line: TypedLine, row: TypedLine) -> bool:
    """Pieces that are drawn in small letters can look like a word, as `abba` does."""
    is_even = line.text.isalpha() and row.is_row and len(line.text) == len(row.text)
    return is_even and any(map(str.__eq__, line.text, row.text))


def _is_a_label(line: TypedLine, near: Sequence[TypedLine]) -> bool:
    """In capitals it looks like a row, but has nothing in common with the rows beside it."""
    text, rows = line.text.strip(), [sketch(one.text.strip()) for one in near if one.is_row]
    if not (rows and near[0].is_row and text.isascii() and text.isalpha()):
        return False
    if len(set(text)) == 1 and len(text) == len(rows[0]) > 1:  # A full row of one piece.
        return False
    chars, is_of_pieces = set("".join(rows)), _PIECES.issuperset(text.upper())
    if not any(map(str.isalnum, chars)):
        return not is_of_pieces or (len(text) == 1 and len(rows[0]) <= _WIDEST_NAMED)
    is_a_grid = len(rows) > 1 and len(text) != len(rows[0]) == len(rows[1]) and "." in chars
    is_foreign = 2 * sum(char not in chars for char in text) > len(text) and not is_of_pieces
    return (is_a_grid or near[0].is_of_a_sheet) and is_foreign and len(set(text)) > 1


def _mark_names(lines: list[TypedLine]) -> None:
    for at, line in enumerate(lines):
        if not line.is_row or line.is_framed or line.is_of_a_sheet or not line.text.isascii():
            continue
        above = [one.text for one in lines[max(0, at - 1) : at] if one.is_row]
        after = lines[at + 1 : at + 1 + _LINES_COMPARED]
        near = above + [one.text for one in after if one.is_row][:2]
        is_name = is_capitalised_name(line.text, near)
        if not (is_name or above):
            below = [sketch(one.text) for one in takewhile(attrgetter("is_row"), after)]
            is_name = bool(below) and is_name_above(line.text, below)
        if is_name:
            lines[at] = TypedLine(line.number, line.text.strip(), is_words=True, is_name=True)


def _classify_by_neighbours(lines: list[TypedLine]) -> None:
    blank = TypedLine(0, "")
    for at, line in enumerate(lines):
        above, below = lines[at - 1] if at else blank, lines[at + 1 : at + 3] or [blank]
        near = [one for one in (above, below[0]) if one.is_row]
        if line.is_of_a_sheet and not any(one.is_of_a_sheet for one in near):
            # White space between drawings, a list such as "I, O", or a row that is indented.
            if not line.text.strip():
                lines[at] = TypedLine(line.number, "")
            elif _LONG_CELL.search(line.text) and not is_nearly_a_row(line.text):
                lines[at] = TypedLine(line.number, line.text.strip(), is_words=True)
            elif any(len(one.text.strip()) > 1 for one in near):
                text = line.text.rstrip().expandtabs(4)
                lines[at] = TypedLine(line.number, text, _is_words(text))
        elif line.is_row and len(near) == 1:
            beyond = lines[max(0, at - 2) : at][::-1] if above.is_row else below
            lines[at] = line._replace(is_words=_is_a_label(line, beyond))
    for order in (range(1, len(lines)), range(len(lines) - 2, -1, -1)):
        for at in order:
            line, row = lines[at], lines[at - order.step]
            if line.is_words and not line.is_name and _goes_on_from(line, row):
                lines[at] = line._replace(is_words=False)


def lines_of(text: str) -> list[TypedLine]:
    typed = without_margins(text)
    numbered = enumerate(zip(whole_characters(typed), typed, strict=True), 1)
    lines = [_line(n, *pair) for n, pair in numbered if not _TABLE_RULE.fullmatch(pair[0].strip())]
    _mark_odd_rows(lines)
    _cut_remarks(lines)
    _mark_names(lines)
    _classify_by_neighbours(lines)
    return lines
