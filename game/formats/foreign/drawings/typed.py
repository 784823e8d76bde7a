"""Drawings in plain text, as people type them in chat and guides."""

import re
from collections.abc import Sequence
from itertools import groupby

from game.formats.foreign import links
from game.formats.foreign.drawings import numbers
from game.formats.foreign.drawings.alphabets import PIECES, alphabets_for
from game.formats.foreign.drawings.figures import PLAIN, Drawing, Figure, coherence
from game.formats.foreign.drawings.forms import sheets_of
from game.formats.foreign.drawings.lines import BLACK, WHITE, TypedLine, figure_of, lines_of
from game.formats.foreign.imported import Sheet, UnreadableError
from game.formats.foreign.wells import WALL
from game.formats.problems import quoted

_LONGEST_NAME = 24
_COHERENT = 0.6
_LEAST_CELLS = 4
_NARROWEST_BOARD = 6


def _is_doubled(text: str) -> bool:
    """Terminals draw a cell as two characters, so that it comes out square."""
    return "[]" in text or ("██" in text and "█" not in text.replace("██", ""))


def _name_in(words: str) -> str:
    name = words.strip(" :#*")
    is_name = len(name) <= _LONGEST_NAME and len(name.split()) <= 2 and name.isprintable()
    return name if is_name else ""


def _could_be_a_row(words: TypedLine, rows: Sequence[TypedLine]) -> bool:
    """Leaving it out as words might give a wrong board."""
    chars = set("".join(row.text for row in rows)) - {" "}
    known = sum(char in chars or char in "|_-" for char in words.text)
    return not words.text.endswith(":") and 2 * known > len(words.text.replace(" ", "")) + 1


def _blocks(lines: Sequence[TypedLine]) -> list[tuple[str, list[TypedLine]]]:
    """Each run of rows, with the name above it."""
    blocks = []
    for is_drawn, run in groupby(lines, lambda line: bool(line.text) and not line.is_words):
        if is_drawn:
            rows = list(run)
            above = lines[max(0, rows[0].number - 2)]
            blocks.append((_name_in(above.text) if above.is_words else "", rows))
    return blocks


def _check_edges(lines: Sequence[TypedLine], rows: Sequence[TypedLine]) -> None:
    for line in (*lines[max(0, rows[0].number - 2) :][:1], *lines[rows[-1].number :][:1]):
        if line.is_words and not line.text.startswith("# ") and _could_be_a_row(line, rows):
            raise UnreadableError(f"line {line.number}, {quoted(line.text)}, is no whole row of it")


def _check_whole(figure: Figure) -> None:
    *upper, last = figure.rows
    is_padded = len(set(map(len, upper))) == 1 and any(row.endswith(".") for row in upper)
    if figure.shows_width and is_padded and len(last) < figure.width >= _NARROWEST_BOARD:
        raise links.cut("in its last row")


def _with_gaps(figures: Sequence[Figure]) -> list[Figure]:
    """Some characters are cells in one drawing and gaps in another."""
    chars = {char for figure in figures for row in figure.rows for char in row}
    if BLACK in chars and (len(chars - {BLACK, WHITE, "."}) or not chars & {WHITE, "."}):
        meant = {BLACK: "." if len(chars) > 1 else PLAIN, WHITE: PLAIN}
    elif BLACK in chars:
        meant = {BLACK: "." if WHITE in chars else PLAIN, WHITE: PLAIN}
    elif chars in ({"O", PLAIN}, {"O", "X"}):
        meant = {"O": ".", "X": PLAIN}
    else:
        meant = {WHITE: "." if len(chars - {"."}) > 1 else PLAIN}
        meant |= {"1": PLAIN} if chars <= {"1", "."} else {}
    table = {ord(char): new for char, new in meant.items()}
    return [one._replace(rows=[row.translate(table) for row in one.rows]) for one in figures]


def _is_a_drawing(figures: Sequence[Figure], text: str, has_words: bool) -> bool:
    """Letters, digits and dots also make words, numbers and rules."""
    cells = [char for figure in figures for char in figure.cells.values()]
    rows = [row for figure in figures for row in figure.rows]
    chars, is_tall = set(cells), any(len(figure.rows) > 1 for figure in figures)
    is_gridded = is_tall and all(
        one.shows_width and len(set(map(len, one.rows))) == 1 for one in figures
    )
    if not cells:
        return is_gridded and WALL in "".join(rows) and "." in "".join(rows)
    if not all(char.isascii() for char in chars):
        return len(cells) > 1
    if chars == {PLAIN} and not re.search("1", text):
        return is_tall or not (has_words or "*" in text or "@" in text)
    if chars == {PLAIN} or any(char.isdigit() for char in chars):
        return is_gridded and (chars == {PLAIN} or coherence(figures) >= _COHERENT / 2)
    if is_gridded and any("." in row.rstrip(".") or set(row) == {"."} for row in rows):
        return True
    if len(cells) < _LEAST_CELLS - is_tall or (has_words and not is_tall):
        return False
    is_puyo = is_tall and chars <= set("RGBYPKX#")
    return is_puyo or coherence(figures) >= (_COHERENT if is_tall else 0.75)


def _as_one_board(lines: Sequence[TypedLine], text: str) -> Figure:
    """Where spaces are the gaps, a blank line is an empty row."""
    drawn = [line.number for line in lines if line.text and not line.is_words]
    return figure_of(lines[drawn[0] - 1 : drawn[-1]], "", _is_doubled(text))


def read(text: str) -> list[Sheet]:
    if sheets := numbers.read(text):
        return sheets
    lines = list(lines_of(text))
    blocks = _blocks(lines)
    seen = [figure_of(rows, name, _is_doubled(text)) for name, rows in blocks]
    figures = [one for one in _with_gaps(seen) if "".join(one.rows).strip(".")]
    words = sum(line.is_words for line in lines)
    if not figures or not _is_a_drawing(figures, text, bool(words)):
        return []
    for _, rows in blocks:
        _check_edges(lines, rows)
    _check_whole(figures[-1])
    chars = {char for figure in figures for row in figure.rows for char in row} - {"."}
    alphabets = alphabets_for(chars, max(figure.width for figure in figures))
    if not alphabets:
        raise UnreadableError("it mixes emoji with letters that are no tetromino's")
    if words and next(iter(alphabets)) == PIECES and coherence(figures) < _COHERENT:
        return []
    boards = figures
    between = lines[blocks[0][1][0].number : blocks[-1][1][0].number]
    is_loose = not any(one.shows_width for one in figures) and chars != {PLAIN}
    if figures[1:] and is_loose and not any(line.is_words for line in between):
        boards = _with_gaps([_as_one_board(lines, text)])
    words -= sum(bool(figure.name) for figure in figures)
    left_out = [f"{words:,} {'lines' if words > 1 else 'line'} of other text"] * (words > 0)
    return sheets_of(Drawing(figures, alphabets, boards, left_out))
