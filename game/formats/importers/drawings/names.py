"""Telling a name such as `Slot` from a row, although each of its letters could be a cell."""

import re
from collections.abc import Sequence

_NAME = re.compile(r"[A-Za-z0-9]+(?:[ -][A-Za-z0-9]+)?")
_PUYO_LETTERS = frozenset("RGBYPKOX")


def _word_in(line: str) -> re.Match[str] | None:
    """The longest run of letters, if the line is one or two words and that run has a vowel."""
    if not _NAME.fullmatch(line.strip()):
        return None
    word = max(re.finditer("[A-Za-z]+", line), key=lambda found: len(found[0]), default=None)
    return word if word and re.search("[AEIOU]", word[0].upper()) else None


def _lone_letters(word: re.Match[str], below: str) -> int:
    """How many touch no cell of their own letter. In a drawing, nearly every cell does."""
    line = f" {word.string.lower()} "  # not shown
    return sum(
        line[x + 1] not in (line[x], line[x + 2]) and word.string[x] != below[x : x + 1]
        for x in range(*word.span())
    )


def is_capitalised_name(line: str, rows: Sequence[str]) -> bool:
    """Phones capitalise a row of small letters too, so the `rows` near it must have none."""
    word = _word_in(line)
    if not (word and word[0].istitle() and word[0][1:] and _lone_letters(word, "")):
        return False
    return bool(rows) and not any(map(str.islower, "".join(rows)))


def is_name_above(line: str, rows: Sequence[str]) -> bool:
    """Whether its case, its characters or its width show that it is not the top one of `rows`."""
    word, letters = _word_in(line), "".join(filter(str.isalpha, "".join(rows)))
    if not word or len(word[0]) < 3 or _lone_letters(word, rows[0]) < 2:
        return False
    if letters and _PUYO_LETTERS.issuperset((letters + word[0]).upper()):
        return False  # Puyo's cells often touch none of their colour.
    if not letters or word[0].istitle() or word[0].islower() != letters.islower():
        return True
    width, widths = len(line.strip()), {len(row.strip()) for row in rows}
    is_a_grid = len(widths) == 1 and "." in "".join(rows)
    return width > max(widths) or (is_a_grid and width not in widths)
