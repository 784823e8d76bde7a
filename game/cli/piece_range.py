"""`--pieces` of `blockfall generate`: one number, or a range as people write one."""

import re
from argparse import ArgumentTypeError
from collections.abc import Sequence

_NUMBER = r"(\d{1,7})"
_RANGE = re.compile(rf"\s*{_NUMBER}\s*(?:(?:[-‐-―−~…]|--|\.\.\.?|to)\s*{_NUMBER}\s*)?", re.I)
_OPTION, _MOST_WORDS = "--pieces", 3


def piece_range(text: str) -> tuple[int, int]:
    if not (found := _RANGE.fullmatch(text)):
        raise ArgumentTypeError("it must be a whole number such as 4, or a range such as 2-6")
    first, last = int(found[1]), int(found[2] or found[1])
    if not (first and last):
        raise ArgumentTypeError("a puzzle has at least 1 piece")
    if first > last:
        raise ArgumentTypeError(f"a pack grows, so give the smaller number first: {last}-{first}")
    return first, last


def with_range_joined(arguments: Sequence[str]) -> list[str]:
    """A shell parts `--pieces 2 - 6` into words."""
    words = list(arguments)
    if _OPTION in words:
        start = words.index(_OPTION) + 1
        for end in range(start + _MOST_WORDS, start + 1, -1):
            if _RANGE.fullmatch(text := " ".join(words[start:end])):
                return [*words[:start], text, *words[end:]]
    return words
