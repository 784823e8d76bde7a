"""What a person sees as one character may be several: a keycap, a flag, or a joined emoji."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import count
from unicodedata import category

_JOINER = "\u200d"
DECORATIONS = "\ufe0e\ufe0f\u20e3"
"""They choose how a character looks, and leave it what it is."""
_UNDECORATED = dict.fromkeys(map(ord, DECORATIONS + _JOINER))


def _is_a_tone(char: str) -> bool:
    return "\U0001f3fb" <= char <= "\U0001f3ff"


def _is_half_a_flag(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


def _is_a_mark(char: str) -> bool:
    return category(char)[0] == "M" or char == _JOINER or "\U000e0020" <= char <= "\U000e007f"


@lru_cache(maxsize=8192)
def may_join(char: str) -> bool:
    """Whether it can be a later part of a character."""
    return not char.isascii() and (_is_a_mark(char) or _is_a_tone(char) or _is_half_a_flag(char))


def _clusters(line: str, legend: Container[str], squares: Container[str]) -> Iterator[str]:
    start = 0
    for at in range(1, len(line)):
        first, char = line[start], line[at]
        is_emoji = category(first) == "So" and first not in squares
        joins = (
            _is_a_mark(char)
            or (is_emoji and _is_a_tone(char))
            or (is_emoji and line[at - 1] == _JOINER and char != first and not char.isascii())
            or (at == start + 1 and _is_half_a_flag(first) and _is_half_a_flag(char))
        )
        if not joins or (char in legend and may_join(char)):
            yield line[start:at]
            start = at
    yield line[start:]


def one_each(
    lines: Sequence[str], squares: Container[str], legend: Container[str] = ()
) -> Sequence[str]:
    """Each is its first part, or a spare character where that would make two alike.

    `squares` take no skin tone and are joined to nothing."""
    chars = set("".join(lines))
    if not any(map(may_join, chars)):
        return lines
    rows = [
        [one[:1] + one[1:].translate(_UNDECORATED) for one in _clusters(line, legend, squares)]
        for line in lines
    ]
    clusters = {one for row in rows for one in row}
    table = {one: one for one in clusters if len(one) < 2}
    taken = set(table)
    spare = (c for c in map(chr, count(0x20000)) if c not in chars and c not in legend)
    for one in sorted(clusters - taken):
        table[one] = next(spare) if one[0] in taken else one[0]
        taken.add(one[0])
    return ["".join(map(table.__getitem__, row)) for row in rows]
