"""What stands around a drawing's rows in their own lines: quote marks, numbers and fences."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

_RULER = "0123456789" * 5
_NUMBERED = (
    re.compile(r" ?(?P<number>\d{1,2})(?::? |:)(?P<row>\D+)"),
    re.compile(r"(?P<row>\D*[^\d ]) +(?P<number>\d{1,2}) *"),
)
_LEAST_COLUMNS = 4
_LONGEST_ROW = 1000
"""Forty emoji, written out by name."""


def _is_a_ruler(line: str) -> bool:
    digits = line.replace(" ", "").replace("10", "0")
    return len(digits) >= _LEAST_COLUMNS and digits in (
        _RULER[: len(digits)],
        _RULER[1:][: len(digits)],
    )


def _shortened(line: str) -> str:
    """One that is far too long for a row is made short words, which are quick to look through."""
    return line if len(line) <= _LONGEST_ROW else f"{line[:20]} (and more)"


def _unnumbered(lines: list[str], pattern: re.Pattern[str]) -> Iterator[str]:
    for is_numbered, group in groupby(lines, lambda line: bool(pattern.fullmatch(line))):
        run = list(group)
        found = [one for one in map(pattern.fullmatch, run) if one]
        steps = {int(a["number"]) - int(b["number"]) for a, b in pairwise(found)}
        yield from (one["row"] for one in found) if is_numbered and steps in ({1}, {-1}) else run


def without_margins(text: str) -> list[str]:
    """As many lines as before."""
    is_inline_code = text.count("`") in (2, 6) and "```\n" not in text
    lines = (text.strip("`") if is_inline_code else text).split("\n")
    if all(line.startswith(">") for line in lines if line.strip()):
        lines = [line[1:].removeprefix(" ") for line in lines]
    lines = ["" if _is_a_ruler(line) else _shortened(line) for line in lines]
    for pattern in _NUMBERED:
        lines = list(_unnumbered(lines, pattern))
    return lines
