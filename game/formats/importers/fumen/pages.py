"""Reading the pages of a fumen, v115 or v110.

Numbers are base-64 digits, lowest first. A page is its field, as runs of differences from
the page before; a piece with flags; and sometimes a comment.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from game.formats.importers.fumen.quiz import Quiz
from game.formats.importers.wells import rows_of
from game.formats.problems import BadInputError
from game.language import tr

WIDTH = 10
HEIGHT = 23
MOST_PAGES = 10_000
DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
CELLS = ".ILOZTJSX"
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")

_SPAWN_CELLS = {
    "I": ((-1, 0), (1, 0), (2, 0)),
    "L": ((-1, 0), (1, 0), (1, 1)),
    "O": ((1, 0), (0, 1), (1, 1)),
    "Z": ((1, 0), (0, 1), (-1, 1)),
    "T": ((-1, 0), (1, 0), (0, 1)),
    "J": ((-1, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 1), (1, 1)),
}
_TURNS = (2, 1, 0, 3)
"""Clockwise turns from spawn, for each stored rotation."""
# Fumen stores these poses by another cell than the one they turn about.
_CENTRE_SHIFTS = {
    ("O", 0): (0, -1),
    ("O", 2): (1, 0),
    ("O", 3): (1, -1),
    ("I", 2): (1, 0),
    ("I", 3): (0, -1),
    ("S", 0): (0, -1),
    ("S", 1): (-1, 0),
    ("Z", 0): (0, -1),
    ("Z", 3): (1, 0),
}


class Page(NamedTuple):
    rows: list[str]
    """Top first, without empty rows above the cells, the active piece or the garbage row."""
    comment: str
    """Without any quiz."""
    queue: str
    """What is left of the present quiz, the held piece first."""
    has_garbage_row: bool
    with_piece: list[str]
    """As `rows`, with the active piece if there is one."""
    is_piece_laid: bool
    """Whether the piece locks there, and is not the answer to the quiz."""


class Digits:
    def __init__(self, text: str) -> None:
        self._text, self.at = text, 0
        self.repeats = 0
        """How many of the next pages have no changes of their own."""
        self.fields = 0
        """How many pages had changes of their own."""
        self.overruns = 0
        """Fields that ended in a run that is too long, as some published ones do."""

    def __bool__(self) -> bool:
        return self.at < len(self._text)

    def number(self, length: int) -> int:
        chars = self._text[self.at : self.at + length]
        self.at += length
        if len(chars) < length:
            raise ValueError(tr("it has been cut"))
        value = 0
        for char in reversed(chars):
            value = value * 64 + DIGITS.index(char)
        return value

    def field_changes(self, field: list[int]) -> None:
        if self.repeats:
            self.repeats -= 1
            return
        at = 0
        while at < len(field):
            change, length = divmod(self.number(2), len(field))
            if change == 8 and length + 1 == len(field) and not at:
                self.repeats = self.number(1)
            for index in range(at, min(at + length + 1, len(field)) if change != 8 else at):
                field[index] += change - 8
                if not 0 <= field[index] < len(CELLS):
                    raise ValueError(tr("its field is damaged"))
            at += length + 1
        self.fields += 1
        self.overruns += at > len(field)

    def comment(self) -> str:
        length, chars = self.number(2), ""
        while len(chars) < length:
            four = self.number(5)
            chars += "".join(chr(32 + four // 96**place % 96) for place in range(4))
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), chars[:length])
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _lock(field: list[int], letter: str, turns: int, position: int) -> None:
    row, column = divmod(position, WIDTH)
    right, up = _CENTRE_SHIFTS.get((letter, turns), (0, 0))
    for x, y in ((0, 0), *_SPAWN_CELLS[letter]):
        for _ in range(turns):
            x, y = y, -x
        at = (row - up - y) * WIDTH + column + right + x
        if 0 <= column + right + x < WIDTH and 0 <= at < len(field) - WIDTH:
            field[at] = CELLS.index(letter)


def _after_clears(field: list[int], rise: int, mirror: int) -> list[int]:
    *rows, garbage = (field[at : at + WIDTH] for at in range(0, len(field), WIDTH))
    kept = [row for row in rows if 0 in row]
    rows = [[0] * WIDTH] * (len(rows) - len(kept)) + kept
    if rise:
        rows, garbage = [*rows[1:], garbage], [0] * WIDTH
    return [cell for row in rows for cell in (row[::-1] if mirror else row)] + garbage


def _rows(field: list[int]) -> list[str]:
    return rows_of("".join([CELLS[cell] for cell in field[:-WIDTH]]), WIDTH)


def read_pages(reader: Digits, height: int) -> Iterator[Page]:
    field = [0] * (WIDTH * (height + 1))
    quiz, remark = Quiz.of(""), ""
    count = 0
    try:
        while reader or not count:
            if (count := count + 1) > MOST_PAGES:
                raise ValueError(tr("a fumen may have at most {most} pages", most=MOST_PAGES))
            reader.field_changes(field)
            action, piece = divmod(reader.number(3), 8)
            action, rotation = divmod(action, 4)
            flags, position = divmod(action, len(field))
            if flags & 8:
                quiz = Quiz.of(reader.comment())
                remark = quiz.remark
            rows, laid, locks, after = _rows(field), field.copy(), not flags & 16, quiz
            if piece:
                _lock(laid, CELLS[piece], _TURNS[rotation], position)
                after = quiz.after(CELLS[piece])
            with_piece = _rows(laid) if piece else rows
            is_laid = locks and after is quiz
            yield Page(rows, remark, quiz.queue, any(field[-WIDTH:]), with_piece, is_laid)
            if locks:
                field, quiz = _after_clears(laid, flags & 1, flags & 2), after
    except ValueError as error:
        raise BadInputError(
            tr("the fumen cannot be read: page {page}: {cause}", page=str(count), cause=str(error))
        ) from None
