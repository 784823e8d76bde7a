"""What stands around a drawing's rows in their own lines: quote marks, numbers and fences."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from string import ascii_uppercase

from game.formats.importers.imported import UnreadableError
from game.formats.importers.wells import too_large
from game.formats.rows.columns import FLOOR
from game.language import tr

_RULER = "0123456789" * 5
_NUMBERED = (
    re.compile(r" ?(?P<number>\d{1,2})(?::? |:)(?P<row>\D+)"),
    re.compile(r"(?P<row>\D*[^\d ]) +(?P<number>\d{1,2}) *"),
)
_DRAWN = re.compile(r"(?=.*[#X1■⬜])[#X1■⬜.0_□⬛ ]++")
_NUMBERED_IN_A_SHEET = re.compile(r'"?(?P<number>\d{1,2})"?[\t,;](?P<row>\D*+)')
_INDEXED = re.compile(r'"?(?P<number>\d{1,2})"?[\t,;](?P<row>.*)')
_INDEXED_BITS = re.compile(r'"?(?P<number>\d{1,2})"?[\t,;](?P<row>(?:[\t,;" ]|[01](?!\d))++)')
_QUOTE = re.compile(r" {0,3}>(?: ?>)*+ ?")
_CODE = re.compile(r"(?<!`)(`{1,3})([^`]++)\1")
_ESCAPE = re.compile(r"\\([-_*#.~|\[\]])")
_BULLETED = re.compile(r" *+[-*#] (\S{3,}+) *+")
_LEAST_COLUMNS = 4
_LEAST_ROWS = 3
"""Of two, a first column of 0 and 1 may be cells."""
_LONGEST_ROW = 1000
"""Forty emoji, written out by name."""


def _is_a_ruler(line: str) -> bool:
    """Column numbers, or the letters over a sheet."""
    marks = re.sub(r'[ \t,;|"]', "", line)
    is_parted = sum(map(line.strip(" ").count, "\t,;|")) >= len(marks) - 1
    is_parted &= "|" in line or " " not in line.strip()
    if len(marks) >= _LEAST_COLUMNS - 1 and is_parted and ascii_uppercase.startswith(marks):
        return True
    digits = marks.replace("10", "0")
    return len(digits) >= _LEAST_COLUMNS and _RULER.find(digits) in (0, 1)


def _shortened(line: str) -> str:
    """One that is far too long for a row is made short words, which are quick to look through."""
    if len(line) <= _LONGEST_ROW:
        return line
    if _DRAWN.fullmatch(line):
        raise UnreadableError(too_large(tr("a row has {length} characters", length=len(line))))
    return f"{line[:20]} (and more)"  # not shown


def _heads_a_sheet(line: str) -> bool:
    """An empty corner, and then the columns' letters or numbers."""
    corner, *labels = (cell.strip('" ') for cell in re.split("[\t,;]", line))
    numbers = [str(n) for n in range(len(labels) + 1)]
    known = numbers[:-1], numbers[1:], [*ascii_uppercase[: len(labels)]]
    return not corner and len(labels) > 1 and labels in known


def _unindexed(lines: list[str]) -> list[str]:
    """Under column labels, a first column that counts is the row numbers, whatever the cells."""
    lines = list(lines)
    for at, line in enumerate(lines):
        if _heads_a_sheet(line):
            below = lines[at + 1 : at + 100]
            found = [one for one in takewhile(bool, map(_INDEXED.fullmatch, below)) if one]
            numbers = [int(one["number"]) for one in found]
            if numbers and numbers == [*range(numbers[0], numbers[0] + len(numbers))]:
                lines[at : at + len(found) + 1] = ["", *(one["row"] for one in found)]
    return lines


def _unquoted(lines: list[str]) -> Iterator[str]:
    """One mark alone may point at a row."""
    is_all_quoted = all(_QUOTE.match(line) for line in lines if line.strip())
    for is_quoted, group in groupby(lines, lambda line: bool(_QUOTE.match(line))):
        run = list(group)
        is_a_quote = is_quoted and (is_all_quoted or run[1:])
        yield from (_QUOTE.sub("", line, count=1) for line in run) if is_a_quote else run


def _without_markdown(line: str) -> str:
    return line if FLOOR.fullmatch(line.strip()) else _ESCAPE.sub(r"\1", _CODE.sub(r"\2", line))


def _unnumbered(lines: list[str], pattern: re.Pattern[str], least: int = 2) -> Iterator[str]:
    for is_numbered, group in groupby(lines, lambda line: bool(pattern.fullmatch(line))):
        run = list(group)
        found = [one for one in map(pattern.fullmatch, run) if one]
        steps = {int(a["number"]) - int(b["number"]) for a, b in pairwise(found)}
        counts = is_numbered and len(run) >= least and steps in ({1}, {-1})
        yield from (one["row"] for one in found) if counts else run


def _unbulleted(lines: list[str]) -> Iterator[str]:
    """The marks of a list or a comment, before rows that show their gaps."""
    for _, group in groupby(lines, lambda line: bool(line.strip())):
        run = list(group)
        found = [one for one in map(_BULLETED.fullmatch, run) if one]
        is_a_list = len(found) == len(run) > 1 and any("." in one[1] for one in found)
        yield from (one[1] for one in found) if is_a_list else run


def without_margins(text: str) -> list[str]:
    """As many lines as before."""
    is_inline_code = text.count("`") in (2, 6) and "```\n" not in text
    is_inline_code &= not any(_CODE.search(line) for line in text.split("\n"))
    lines = (text.strip("`") if is_inline_code else text).split("\n")
    lines = _unindexed([_without_markdown(_shortened(line)) for line in _unquoted(lines)])
    lines = ["" if _is_a_ruler(line) else line for line in lines]
    lines = list(_unnumbered(lines, _INDEXED_BITS, _LEAST_ROWS))
    for pattern in (*_NUMBERED, _NUMBERED_IN_A_SHEET):
        lines = list(_unnumbered(lines, pattern))
    return list(_unbulleted(lines))
