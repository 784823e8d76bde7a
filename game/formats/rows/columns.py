"""Finding a drawing's columns, however they are framed, parted or widened."""

import csv
import re
from collections.abc import Container, Sequence
from math import gcd

from game.formats.problems import quoted
from game.formats.rows.characters import (
    BLOCK,
    COLOR_NAMES,
    GAPS,
    LIKE_GAPS,
    PLAIN,
    SEPARATORS,
    SQUARES,
    chars_in,
)
from game.formats.rows.choices import Ambiguity, Chooser, RowsError, Setting
from game.formats.rows.outlines import is_one_part, places_of
from game.language import tr

FLOOR = re.compile(r"(?:[+└╚┌╔\\<]++!?[-=─═━*_ ]++!?[+┘╝┐╗/>]+|[─═━‾¯]{3,})")
_FRAMED = re.compile(r"\s*+\|++([^|]++)\|++\s*+")
_BOXES = re.compile(r"(?:\[[^\[\]]\]|   )*+ {0,2}")
_WHOLE_NUMBER = re.compile(r"[0-9](?:[.,]0++)?(?:[Ee]\+?0++)?")
"""As a table of floats is saved."""
_CELL_WORDS = {"true": "1", "false": "0", "gray": PLAIN, "grey": PLAIN} | dict(
    zip(COLOR_NAMES, SQUARES, strict=False)
)
_SPACING = Ambiguity(
    "spaces",
    {"spaced": tr("Spaces part cells"), "unspaced": tr("Spaces are gaps")},
    tr("its spaces may be gaps, or may only part the cells; write gaps as dots, and no spaces"),
)
_DOUBLING = Ambiguity(
    "blocks",
    {"doubled": tr("Two blocks a cell"), "single": tr("One block a cell")},
    tr(
        "a cell may be one {block} or two; write each cell as one {plain}", block=BLOCK, plain=PLAIN
    ),
)
_SPACE_GAPS = "space-gaps"
"""The habit of typing a gap as a space."""
_USUAL_WELL = 10


def _fields(line: str, separator: str) -> list[str]:
    line = line.replace("[]", PLAIN)
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    quote = "'" if line.lstrip().startswith("'") else '"'
    try:
        fields = next(
            csv.reader([line], delimiter=separator, quotechar=quote, skipinitialspace=True)
        )
    except csv.Error:
        return [line]
    fields = [_CELL_WORDS.get(field.lower(), field) for field in map(str.strip, fields)]
    return [field[0] if _WHOLE_NUMBER.fullmatch(field) else field for field in fields]


def separator_in(line: str) -> str:
    """Empty unless this is a spreadsheet's row, with at most one character in each cell."""
    found = (one for one in SEPARATORS if one in line.strip(" |"))
    return next((one for one in found if all(len(cell) < 2 for cell in _fields(line, one))), "")


def is_nearly_a_row(line: str) -> bool:
    """Of a spreadsheet, but for one cell that holds more."""
    sizes = ([*map(len, _fields(line, one))] for one in SEPARATORS if one in line)
    return any(
        one.count(1) > 1 and one.count(0) + one.count(1) == len(one) - 1 > 2 for one in sizes
    )


def is_a_row_of_numbers(line: str) -> bool:
    """Of a spreadsheet, with two digits in some cells and more in none."""
    if not re.search("[0-9]{2}", line):
        return False
    tables = (_fields(line, one) for one in SEPARATORS if line.count(one) > 2)
    return any(all(re.fullmatch("[0-9]{0,2}", cell) for cell in cells) for cells in tables)


def _sheet(rows: Sequence[str], separator: str) -> list[str]:
    table = [_fields(row, separator) for row in rows]
    if long := next((cell for cells in table for cell in cells if cell[1:]), ""):
        found = quoted(long)
        if separator == "\t":
            raise RowsError(
                tr("its cells are parted by tabs, and {found} is more than one cell", found=found)
            )
        raise RowsError(
            tr(
                "its cells are parted by {sign}, and {found} is more than one cell",
                sign=quoted(separator),
                found=found,
            )
        )
    rows = ["".join(cell or " " for cell in cells) for cells in table]
    # A spreadsheet saves rows and columns that were only ever touched.
    used = max((y for y, row in enumerate(rows) if row.strip()), default=0)
    rows = rows[: used + 1]
    if chars_in(rows) & (GAPS | {"0"}):
        margin = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
        rows = [row[margin:].rstrip() for row in rows]
    return [row.replace(" ", ".") for row in rows]


def _unframed(rows: Sequence[str]) -> list[str]:
    """Empty unless every row has walls."""
    found = [_FRAMED.fullmatch(row) for row in rows if not FLOOR.fullmatch(row.strip())]
    return [one[1] for one in found if one] if all(found) else []


def _has_marked_gaps(rows: Sequence[str], legend: Container[str]) -> bool:
    chars = chars_in(rows) - {" "}
    return len(chars) > 1 and any(char not in legend for char in chars & LIKE_GAPS)


def _columns(rows: Sequence[str]) -> set[int]:
    return {x for row in rows for x, char in enumerate(row) if char != " "}


def _stride(columns: set[int]) -> int:
    first = min(columns, default=0)
    return gcd(*(x - first for x in columns))


def _halved(rows: Sequence[str]) -> list[str]:
    """Empty unless each two characters are one cell or gap."""
    pairs = [[row[x : x + 2].strip() for x in range(0, len(row), 2)] for row in rows]
    is_paired = all(
        pair == "[]" or pair in GAPS or (pair == pair[:1] * 2 and pair not in ("[[", "]]"))
        for row in pairs
        for pair in row
    )
    halved = ("".join(PLAIN if p == "[]" else p[:1] or " " for p in row) for row in pairs)
    return list(halved) if is_paired else []


def _bracketed(rows: Sequence[str]) -> list[str]:
    """A cell is `[]`. A gap is as wide as that, or is one character."""
    narrow = [row.replace("[]", PLAIN) for row in rows]
    is_even = len(set(map(len, narrow))) == 1 < len(set(map(len, rows)))
    if " " in chars_in(rows) or not is_even:
        if halved := _halved(rows) or _halved([" " + row for row in rows]):
            return halved
        wide = [row.replace("[]", PLAIN + " ") for row in rows]
        if (stride := _stride(columns := _columns(wide))) > 1:
            return [row[min(columns) % stride :: stride] for row in wide]
    if chars_in(narrow) & set("[]") or (" " in chars_in(rows) and not is_even):
        raise RowsError(tr("its [] cells do not line up in columns"))
    return narrow


def _boxed(rows: Sequence[str]) -> list[str]:
    """Each place is a box, as in `[x][ ]`. If all boxes are empty, they are the cells."""
    if chars_in(rows) <= set("[] "):
        return [row[::3].replace("[", PLAIN) for row in rows]
    return [row[1::3].replace(" ", ".") for row in rows]


def _by_the_well(rows: Sequence[str], width: int, narrower: str, as_typed: str) -> str:
    if width and max(len(row.rstrip()) for row in rows) > width:
        return narrower
    return as_typed if set(map(len, rows)) == {width} else ""


def _undoubled(rows: list[str], setting: Setting, chooser: Chooser) -> list[str]:
    """Terminals draw a cell as two blocks, so that it comes out square."""
    if not (halved := _halved(rows)):
        chooser.shown.add("single")
        return rows
    evident = _by_the_well(rows, setting.width, "doubled", "single")
    evident = evident or "doubled" * any(" " in row.rstrip() for row in rows)
    width = max(map(len, rows))
    is_wide = width > _USUAL_WELL if chars_in(rows) & GAPS else width >= max(2 * len(rows), 4)
    likeliest = "doubled" if is_wide and rows != [BLOCK * 4] else "single"
    return halved if chooser.choose(_DOUBLING, evident, likeliest) == "doubled" else rows


def _unspaced(rows: list[str], is_framed: bool, setting: Setting, chooser: Chooser) -> list[str]:
    columns, has_gaps = _columns(rows), _has_marked_gaps(rows, setting.legend)
    stride, first = _stride(columns), min(columns, default=0)
    if is_framed and len(rows[0]) % 2 and all(x % 2 for x in columns):
        return [row[1::2] for row in rows]
    if stride > 1 and has_gaps:
        chooser.shown.add("spaced")
        return [row[first::stride] for row in rows]
    if stride != 2:
        if stride == 1:
            has_spaces = any(" " in row.rstrip() for row in rows)
            chooser.shown.update(["unspaced", *[_SPACE_GAPS] * has_spaces])
        is_padded = is_framed and has_gaps and all(row[0] + row[-1] == "  " for row in rows)
        return [row[1:-1] for row in rows] if is_padded else rows
    close = [row[first % 2 :: 2] for row in rows]
    is_whole = is_one_part(places_of(chars_in(close) - {" "}, close))
    evident = _by_the_well(rows, setting.width, "spaced", "unspaced")
    if not evident and is_whole and len(columns) > 2:
        chooser.shown.add("spaced")
        # One row of islands is as likely as a bar, if the author's other cells lie side by side.
        evident = "" if chooser.has_habit(_SPACE_GAPS if rows[1:] else "unspaced") else "spaced"
    likeliest = "unspaced" * chooser.has_habit("unspaced")
    return close if chooser.choose(_SPACING, evident, likeliest) == "spaced" else rows


def in_columns(rows: list[str], setting: Setting, chooser: Chooser) -> tuple[list[str], bool]:
    """One character for each place, and whether a frame or a table shows the right edge."""
    chars = chars_in(rows)
    marks = {char for char in (*SEPARATORS, *"[]", BLOCK) if char in chars}
    marks = {char for char in marks if char not in setting.legend}
    inside = _unframed(rows) if "|" in marks else []
    if inside:
        rows, marks = inside, marks - {"|"}
    if separator := next((one for one in SEPARATORS if one in marks), ""):
        if chars - {separator} or separator == "\t":
            return _sheet(rows, separator), True
        return rows, False  # A bar that is drawn with bars.
    if marks >= set("[]"):
        is_boxed = all(map(_BOXES.fullmatch, rows))
        return _boxed(rows) if is_boxed else _bracketed(rows), bool(inside)
    if BLOCK in marks and (halved := _undoubled(rows, setting, chooser)) is not rows:
        return halved, bool(inside)
    return _unspaced(rows, bool(inside), setting, chooser), bool(inside)
