"""Drawings in plain text, as people type them in chat and guides."""

import re
from collections.abc import Collection, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from game.formats import limits
from game.formats.importers import links, wells
from game.formats.importers.drawings import numbers
from game.formats.importers.drawings.alphabets import PUYO, alphabets_for
from game.formats.importers.drawings.figures import Drawing, Figure, figure_of
from game.formats.importers.drawings.forms import Page, pages_of
from game.formats.importers.drawings.likeness import is_a_drawing
from game.formats.importers.drawings.lines import TypedLine, lines_of, sketch
from game.formats.importers.imported import (
    BOARD,
    SHAPES,
    TILING,
    Doubts,
    Imported,
    Sheet,
    UnreadableError,
    Wishes,
)
from game.formats.importers.puyo import level as puyo
from game.formats.problems import quoted
from game.formats.rows.characters import GAPS, LIKE_GAPS, SEPARATORS, chars_in
from game.formats.rows.choices import Choice, Setting
from game.formats.rows.reader import read_drawings
from game.language import tr, trn

_QUEUE = re.compile(r"(?:queue|next|pieces|pairs) ?[:=] ?([a-z][a-z ,]{0,400})", re.IGNORECASE)
_LONGEST_NAME = 24
_NARROWEST_BOARD = 6
_INDENT = 4
"""Of a block of code in Markdown."""
_LINES_TO_TELL = 200


class _Block(NamedTuple):
    """A run of rows, and the lines that touch it."""

    name: str
    rows: Sequence[TypedLine]
    edges: Sequence[TypedLine] = ()


def _name_in(words: str) -> str:
    name = words.strip(f' :#*"{SEPARATORS}')
    is_name = len(name) <= _LONGEST_NAME and len(name.split()) <= 2 and name.isprintable()
    return name if is_name and not _QUEUE.fullmatch(words) and "=" not in name else ""


def _is_blank(rows: Sequence[TypedLine]) -> bool:
    """A rule, or an empty board."""
    chars = chars_in(row.text for row in rows) - set(f' "{SEPARATORS}')
    return chars <= GAPS or chars == {"0"}


def _blocks(lines: Sequence[TypedLine]) -> list[_Block]:
    blocks = []
    for is_drawn, run in groupby(range(len(lines)), lambda at: lines[at].is_row):
        first, *others = run
        end = first + len(others) + 1
        if is_drawn and not _is_blank(rows := lines[first:end]):
            above = lines[max(0, first - 1) : first]
            name = _name_in(above[0].text) if above and above[0].is_words else ""
            blocks.append(_Block(name, rows, [*above, *lines[end : end + 1]]))
    return blocks


def _could_be_a_row(words: TypedLine, rows: Sequence[TypedLine]) -> bool:
    """Leaving it out as words might give a wrong board."""
    text = words.text.strip(SEPARATORS) if rows[0].is_of_a_sheet else sketch(words.text)
    chars = chars_in(row.text if row.is_of_a_sheet else sketch(row.text) for row in rows) - {" "}
    known = sum(char in chars or char == "|" for char in text)
    is_said = text.endswith(":") or text.startswith("# ") or _QUEUE.fullmatch(text)
    return not is_said and 2 * known > len(text.replace(" ", "")) + 1


def _check_lines(block: _Block) -> None:
    for line in block.edges:
        if line.is_words and not line.is_name and _could_be_a_row(line, block.rows):
            raise UnreadableError(
                tr(
                    "line {line}, {text}, is no whole row of it",
                    line=str(line.number),
                    text=quoted(line.text),
                )
            )


def _check_whole(figure: Figure) -> None:
    *upper, last = figure.rows
    is_padded = len(set(map(len, upper))) == 1 and any(row.endswith(".") for row in upper)
    if figure.shows_width and is_padded and len(last) < figure.width >= _NARROWEST_BOARD:
        raise links.cut(tr("it has been cut in its last row"))


def _unindented(lines: Sequence[TypedLine]) -> list[str]:
    rows = [line.text for line in lines]
    framed = [line for line in lines if line.is_framed]
    if framed and (other := next((line for line in lines if not line.is_framed), None)):
        raise UnreadableError(
            tr(
                "line {line} has walls, and line {other} has none",
                line=str(framed[0].number),
                other=str(other.number),
            )
        )
    chars = chars_in(rows)
    if framed or any(line.is_of_a_sheet for line in lines) or not chars & LIKE_GAPS:
        return rows
    # Where gaps are drawn, spaces before a row are none. A paste often loses the first line's.
    if len({len(row.strip()) for row in rows}) == 1:
        return [row.strip() for row in rows]
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    return [row[indent:] for row in rows]


def _without_margin(figure: Figure, well: int) -> Figure:
    """Where spaces are gaps, those before all rows are an indent if no usual well has room."""
    drawn = [row for row in figure.rows if row.strip(".")]
    if figure.shows_width or figure.width <= well or not drawn:
        return figure
    indent = min(len(row) - len(row.lstrip(".")) for row in drawn)
    cut = next((n for n in range(_INDENT, indent, _INDENT) if figure.width - n <= well), indent)
    return figure._replace(rows=[row[cut:] for row in figure.rows])


def _chars(figures: Sequence[Figure]) -> set[str]:
    return chars_in(row for figure in figures for row in figure.rows) - {"."}


def _figures(
    blocks: Sequence[_Block], is_board: bool, answers: Collection[str] = ()
) -> tuple[list[Figure], list[Choice]]:
    drawings = [_unindented(block.rows) for block in blocks]
    read = read_drawings(drawings, Setting(is_board=is_board, is_pasted=True), answers)
    for block, drawn in zip(blocks, read, strict=True):
        if drawn.fault:
            raise UnreadableError(
                tr("from line {line}, {cause}", line=str(block.rows[0].number), cause=drawn.fault)
            )
    figures = [figure_of(drawn, block.name) for block, drawn in zip(blocks, read, strict=True)]
    is_puyo = next(iter(alphabets_for(_chars(figures), puyo.WIDTH)), "") == PUYO
    figures = [_without_margin(one, puyo.WIDTH if is_puyo else wells.WIDTH) for one in figures]
    return figures, [choice for drawn in read for choice in drawn.choices]


def _as_one_board(figures: Sequence[Figure], lines: Sequence[TypedLine]) -> list[_Block]:
    """Empty unless the blank lines between the figures may lie inside one board."""
    drawn = [at for at, line in enumerate(lines) if line.is_row]
    spanned = lines[drawn[0] : drawn[-1] + 1]
    if not figures[1:] or any(line.is_words for line in spanned):
        return []
    # Where letters have spaces for gaps, a blank line is an empty row.
    is_of_letters = all(char.isascii() and char.isalpha() for char in _chars(figures))
    if is_of_letters and not any(one.shows_width for one in figures):
        return [_Block("", spanned)]
    # Some programs put one after each line. No board is one row, and a sheet's own have cells.
    rows = [line for line in spanned if line.is_row]
    is_even = len({one.width for one in figures}) == 1 and all(one.shows_width for one in figures)
    some = any if rows[0].is_of_a_sheet else all
    return [_Block("", rows)] if is_even and some(len(one.rows) == 1 for one in figures) else []


class _Text:
    """Its lines are sorted once. Their cells are found again for each set of answers."""

    def __init__(self, text: str) -> None:
        self.lines = lines_of(text)
        self.blocks = _blocks(self.lines)
        self.figures, _ = _figures(self.blocks, is_board=False)
        if grids := [one for one in self.figures if one.shows_width and one.rows[1:]]:
            self._drop_words(_chars(grids))

    def _drop_words(self, drawn: set[str]) -> None:
        """Beside a grid, one line of other letters or digits is a word or a number."""
        kept, words = [], set()
        for block, figure in zip(self.blocks, self.figures, strict=True):
            row = "".join(block.rows[0].text.split()).rstrip(".")
            is_a_word = row.isascii() and row.isalnum() and len(set(row) - drawn) > 1
            if is_a_word and not figure.rows[1:]:
                words.add(block.rows[0].number)
            else:
                kept.append((block, figure))
        self.blocks, self.figures = [one for one, _ in kept], [one for _, one in kept]
        self.lines = [
            one._replace(is_words=one.is_words or one.number in words) for one in self.lines
        ]

    @property
    def is_a_drawing(self) -> bool:
        rows = "\n".join(row.text for block in self.blocks for row in block.rows)  # not shown
        has_words = any(line.is_words for line in self.lines)
        if not self.figures or is_a_drawing(self.figures, rows, has_words):
            return bool(self.figures)
        whole = _as_one_board(self.figures, self.lines) if self.figures[0].shows_width else []
        return bool(whole) and is_a_drawing(_figures(whole, is_board=False)[0], rows, has_words)

    def is_read_as_board(self, wishes: Wishes) -> bool:
        form = next((word for word in wishes.answers if word in (BOARD, SHAPES, TILING)), "")
        is_wide = self.figures[0].width >= _NARROWEST_BOARD
        return form == BOARD if form else is_wide or not wishes.may_guess

    def drawing(self, is_board: bool, answers: Collection[str]) -> tuple[Drawing, list[Choice]]:
        figures, choices = _figures(self.blocks, is_board, answers)
        boards = figures
        if whole := _as_one_board(self.figures, self.lines):
            boards, _ = _figures(whole, is_board, answers)
        alphabets = alphabets_for(_chars(figures), max(figure.width for figure in figures))
        if not alphabets:
            raise UnreadableError(tr("it mixes emoji with letters that are no tetromino's"))
        queues = [found[1] for line in self.lines if (found := _QUEUE.fullmatch(line.text))]
        words = sum(line.is_words or line.has_remark for line in self.lines)
        words -= sum(bool(figure.name) for figure in figures) + len(queues[:1])
        queue = re.sub("[ ,]", "", queues[0]).upper() if queues else ""
        other_text = trn("{count} line of other text", "{count} lines of other text", words)
        left_out = [other_text] * (words > 0)
        return Drawing(figures, alphabets, boards, left_out, queue), choices


def _sheets(text: _Text) -> list[Sheet]:
    @cache
    def pages(is_board: bool, answers: frozenset[str]) -> tuple[list[Page], list[Choice]]:
        drawing, choices = text.drawing(is_board, answers)
        return pages_of(drawing), list({one.ambiguity.topic: one for one in choices[::-1]}.values())

    def sheet(page: int, doubts: Doubts) -> Imported:
        is_board = text.is_read_as_board(doubts.wishes)
        _, choices = pages(is_board, frozenset())
        picked = {doubts.pick(*one.ambiguity[:2], one.answer) for one in choices}
        answers = frozenset(picked.intersection(doubts.wishes.answers))
        return pages(is_board, answers)[0][page](doubts)

    count = 1 if _as_one_board(text.figures, text.lines) else len(text.figures)
    return [partial(sheet, page) for page in range(count)]


def _check_length(text: str) -> bool:
    """Whether it is short enough. The start of a longer one tells if it is a drawing."""
    if len(text) > limits.DRAWING_TEXT:
        cause = tr("it is longer than the limit of {most} characters", most=limits.DRAWING_TEXT)
    elif text.removesuffix("\n").count("\n") >= limits.DRAWING_LINES:
        cause = tr("it is longer than the limit of {most} lines", most=limits.DRAWING_LINES)
    else:
        return True
    lines = text[: limits.DRAWING_TEXT // 10].split("\n")
    start = "\n".join(lines[:_LINES_TO_TELL])  # not shown
    if _Text(start).is_a_drawing or numbers.is_a_list(start):
        raise UnreadableError(cause)
    return False


def read(given: str) -> list[Sheet]:
    if not _check_length(given):
        return []
    if numbers.is_a_list(given) and (sheets := numbers.read(given)):
        return sheets
    text = _Text(given)
    if not text.is_a_drawing:
        return []
    for block in text.blocks:
        _check_lines(block)
    _check_whole(text.figures[-1])
    return _sheets(text)
