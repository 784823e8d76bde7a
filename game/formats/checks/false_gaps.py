"""Characters that people type for a gap, and that the format reads as a cell."""

import unicodedata
from collections.abc import Container, Sequence

from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, centre_pivot

_LIKE_GAPS = "0-–—−‐・·∙•‧,~．＿－０⬜◻◽▫□☐░⚪○◯⬛◼◾▪⚫"
"""The likeliest first: of white and black squares, the white ones are the gaps."""
_LIKE_GAPS_IN_A_SHAPE = _LIKE_GAPS + "oO"
"""On a board these are a tetromino."""
_STYLE_MARKS = "\ufe0e\ufe0f"
"""Keyboards add one to some emoji, unseen. It counts as a cell too."""
_SUSPECTS = frozenset(_LIKE_GAPS_IN_A_SHAPE + _STYLE_MARKS)
_UNSTYLED = str.maketrans("", "", _STYLE_MARKS)


def _chars(rows: Sequence[str]) -> set[str]:
    return set("".join(rows)) - {"."}


def _false_gap(chars: set[str], candidates: str, legend: Container[str]) -> str:
    return next((c for c in candidates + _STYLE_MARKS if c in chars and c not in legend), "")


def gap_in_shape(shape: ShapeDoc, legend: Container[str]) -> str:
    chars = _chars(shape.rows)
    if chars.isdisjoint(_SUSPECTS):
        return ""
    cells = len(chars.difference(_STYLE_MARKS))
    # A shape drawn in one character alone is drawn in its cells.
    return _false_gap(chars, _LIKE_GAPS_IN_A_SHAPE if cells > 1 else "", legend) if cells else ""


def gaps_in_set(doc: ShapeSetDoc) -> dict[str, int]:
    """Each such character, with the first shape that has it."""
    found: dict[str, int] = {}
    for index, shape in enumerate(doc.shapes):
        if char := gap_in_shape(shape, doc.legend):
            found.setdefault(char, index)
    return found


def gap_in_board(level: LevelDoc) -> str:
    rows = level.board.rows
    # Beside real gaps a digit names a piece, like a letter, and a black square is a block.
    has_gaps = any("." in row.rstrip(".") for row in rows)
    candidates = _LIKE_GAPS[1 : _LIKE_GAPS.index("⬛")] if has_gaps else _LIKE_GAPS
    return _false_gap(_chars(rows), candidates, level.board.legend)


def name_of(char: str) -> str:
    """In words too where a font may lack it."""
    if char in _STYLE_MARKS:
        return f"the invisible U+{ord(char):04X}"
    return f'"{char}"' if char.isascii() else f'"{char}" ({unicodedata.name(char).lower()})'


def _emptied(rows: Sequence[str], char: str) -> tuple[str, ...]:
    return tuple(row.translate(_UNSTYLED).replace(char, ".") for row in rows)


def set_without(doc: ShapeSetDoc, char: str) -> ShapeSetDoc:
    def redrawn(shape: ShapeDoc) -> ShapeDoc:
        if gap_in_shape(shape, doc.legend) != char:
            return shape
        rows, was_centred = _emptied(shape.rows, char), shape.pivot == centre_pivot(shape.rows)
        return shape.changed(rows=rows, pivot=centre_pivot(rows) if was_centred else shape.pivot)

    return doc.changed(shapes=tuple(map(redrawn, doc.shapes)))


def board_without(level: LevelDoc, char: str) -> LevelDoc:
    return level.changed(board=level.board.changed(rows=_emptied(level.board.rows, char)))
