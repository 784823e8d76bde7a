"""Whether rows of characters are a drawing. Words, numbers and rules are made of the same."""

import re
from collections.abc import Sequence

from game.formats.importers.drawings.alphabets import PIECES, alphabets_for
from game.formats.importers.drawings.figures import Figure
from game.formats.importers.wells import WALL
from game.formats.rows.characters import PLAIN
from game.formats.rows.outlines import beside

_COHERENT, _SOMEWHAT = 0.8, 0.3
_LEAST_CELLS, _LEAST_WIDTH, _LEAST_ROWS_OF_DIGITS = 4, 4, 3
_NO_VOWELS = frozenset("RGBYPKX" + PLAIN)
"""Puyo's letters make no words, so its boards may be as mixed as they like."""


def _coherence(figures: Sequence[Figure]) -> float:
    """The share of cells that touch their like. It is high in drawings and low in words."""
    marks = [
        any(cells.get(near) == char for near in beside(at))
        for cells in (figure.cells for figure in figures)
        for at, char in cells.items()
    ]
    return sum(marks) / len(marks)


def _has_runs(figures: Sequence[Figure]) -> bool:
    """Lines of text that begin alike are coherent too, but only downwards."""
    return any(re.search(r"([^.])\1", row) for figure in figures for row in figure.rows)


def _is_a_grid(figures: Sequence[Figure]) -> bool:
    is_even = all(one.shows_width and len(set(map(len, one.rows))) == 1 for one in figures)
    return is_even and any(len(one.rows) > 1 for one in figures)


def _digits_are_drawn(figures: Sequence[Figure], text: str) -> bool:
    # An address, a date, a price or a telephone number.
    if re.search(r"\d[.-]0|0[.-]\d|\d\d \d", text) or not _has_runs(figures):
        return False
    is_tall = max(len(one.rows) for one in figures) >= _LEAST_ROWS_OF_DIGITS
    return _is_a_grid(figures) and _coherence(figures) >= (_SOMEWHAT if is_tall else _COHERENT)


def _letters_are_drawn(
    figures: Sequence[Figure], cells: list[str], text: str, has_words: bool
) -> bool:
    width, is_tall = max(one.width for one in figures), any(len(one.rows) > 1 for one in figures)
    is_of_a_game = alphabets_for(cells, width).keys() != {PIECES}
    if _is_a_grid(figures) and (is_of_a_game or (width >= _LEAST_WIDTH and text.isupper())):
        return True
    if len(cells) < _LEAST_CELLS - is_tall or (has_words and not is_tall):
        return False
    is_coherent = _coherence(figures) >= _COHERENT and (_has_runs(figures) or len(set(cells)) == 1)
    return is_coherent or (is_tall and set(cells) <= _NO_VOWELS)


def is_a_drawing(figures: Sequence[Figure], text: str, has_words: bool) -> bool:
    """`text` is their own lines, as they were typed."""
    figures = [one._replace(rows=[row.upper() for row in one.rows]) for one in figures]
    cells = [char for figure in figures for char in figure.cells.values()]
    if not cells:
        drawn = "".join(row for figure in figures for row in figure.rows)
        return _is_a_grid(figures) and WALL in drawn
    if not all(char.isascii() for char in cells):
        return len(cells) > 1
    if any(char.isdigit() for char in cells):
        return _digits_are_drawn(figures, text)
    if set(cells) != {PLAIN}:
        return _letters_are_drawn(figures, cells, text, has_words)
    is_tall = any(len(figure.rows) > 1 for figure in figures)
    # One row of ones is a number, and one of stars a rule.
    return is_tall or not (has_words or re.search("[01*@]", text))
