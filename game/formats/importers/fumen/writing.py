"""Writing one page of v115."""

import re
from collections.abc import Sequence
from itertools import groupby

from game.formats.importers.fumen.pages import CELLS, DIGITS, HEIGHT, WIDTH

LONGEST_COMMENT = 4095
_UNESCAPED = re.compile(r"[A-Za-z0-9@*_+\-./]")


def escape(comment: str) -> str:
    """As JavaScript's `escape`, which is how comments are stored."""
    data = comment.encode("utf-16-be")
    units = (int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2))
    return "".join(
        chr(unit)
        if _UNESCAPED.match(chr(unit))
        else f"%{unit:02X}"
        if unit < 256
        else f"%u{unit:04X}"
        for unit in units
    )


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
