"""What stands around a drawing's rows in their own lines: quote marks, numbers and fences."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from string import ascii_uppercase

from game.formats import limits
from game.formats.foreign.imported import UnreadableError

_RULER = "0123456789" * 5
_NUMBERED = (
    re.compile(r" ?(?P<number>\d{1,2})(?::? |:)(?P<row>\D+)"),
    re.compile(r"(?P<row>\D*[^\d ]) +(?P<number>\d{1,2}) *"),
)
_DRAWN = re.compile(r"(?=.*[#X1■⬜])[#X1■⬜.0_□⬛ ]++")
_NUMBERED_IN_A_SHEET = re.compile(r'"?(?P<number>\d{1,2})"?[\t,;](?P<row>\D*+)')
_BULLETED = re.compile(r" *+[-*#] (\S{3,}+) *+")
_LEAST_COLUMNS = 4
_LONGEST_ROW = 1000
"""Forty emoji, written out by name."""


def _is_a_ruler(line: str) -> bool:
    """Column numbers, or the letters over a sheet."""
    marks = re.sub(r'[ \t,;|"]', "", line)
    is_parted = len(line.strip()) >= 2 * len(marks) - 1 and " " not in line.strip()
    if len(marks) >= _LEAST_COLUMNS - 1 and is_parted and ascii_uppercase.startswith(marks):
        return True
    digits = marks.replace("10", "0")
    return len(digits) >= _LEAST_COLUMNS and digits in (
        _RULER[: len(digits)],
        _RULER[1:][: len(digits)],
    )


def _shortened(line: str) -> str:
    """One that is far too long for a row is made short words, which are quick to look through."""
    if len(line) <= _LONGEST_ROW:
        return line
    if _DRAWN.fullmatch(line):
        most = f"{limits.WELL_WIDTH} by {limits.WELL_HEIGHT}"
        raise UnreadableError(f"a row has {len(line):,} characters, and a well is at most {most}")
    return f"{line[:20]} (and more)"


def _unnumbered(lines: list[str], pattern: re.Pattern[str]) -> Iterator[str]:
    for is_numbered, group in groupby(lines, lambda line: bool(pattern.fullmatch(line))):
        run = list(group)
        found = [one for one in map(pattern.fullmatch, run) if one]
        steps = {int(a["number"]) - int(b["number"]) for a, b in pairwise(found)}
        yield from (one["row"] for one in found) if is_numbered and steps in ({1}, {-1}) else run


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
    lines = (text.strip("`") if is_inline_code else text).split("\n")
    if all(line.startswith(">") for line in lines if line.strip()):
        lines = [line[1:].removeprefix(" ") for line in lines]
    lines = ["" if _is_a_ruler(line) else _shortened(line) for line in lines]
    for pattern in (*_NUMBERED, _NUMBERED_IN_A_SHEET):
        lines = list(_unnumbered(lines, pattern))
    return list(_unbulleted(lines))
