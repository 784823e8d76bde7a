"""Writing one page of v115."""

import re
from collections.abc import Sequence
from itertools import groupby

from game.formats.importers.fumen.pages import CELLS, DIGITS, HEIGHT, WIDTH

LONGEST_COMMENT = 4095
_ESCAPED = re.compile(r"[^A-Za-z0-9@*_+\-./]")


def _escape_of(found: re.Match[str]) -> str:
    units = found[0].encode("utf-16-be").hex(" ", 2).upper().split()
    return "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in units)


def escape(comment: str) -> str:
    """As JavaScript's `escape`, which is how comments are stored."""
    return _ESCAPED.sub(_escape_of, comment)


def write_page(rows: Sequence[str], comment: str) -> str:
    """Rows of `.IOTSZJLX`, `WIDTH` wide and at most `HEIGHT` high."""

    def number(value: int, length: int) -> str:
        return "".join(DIGITS[value >> 6 * place & 63] for place in range(length))

    cells = "".join(rows).rjust(WIDTH * HEIGHT, ".") + "." * WIDTH
    runs = ((CELLS.index(char), len(list(run))) for char, run in groupby(cells))
    data = "".join(number((8 + kind) * len(cells) + length - 1, 2) for kind, length in runs)
    if not cells.strip("."):
        data += number(0, 1)
    modern_colors, has_comment = 4, 8
    data += number((modern_colors + has_comment * bool(comment)) * len(cells) * 32, 3)
    if text := escape(comment):
        data += number(len(text), 2)
        for at in range(0, len(text), 4):
            four = sum((ord(char) - 32) * 96**place for place, char in enumerate(text[at : at + 4]))
            data += number(four, 5)
    return "v115@" + "?".join([data[:42], *(data[at : at + 47] for at in range(42, len(data), 47))])
