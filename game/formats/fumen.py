"""The fumen format: reading v115 and v110, and writing one page of v115.

Numbers are base-64 digits, lowest first. A page is its field, as runs of differences from
the page before; a piece with flags; and sometimes a comment.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple
from urllib.parse import unquote

from game.formats.fumen_quiz import Quiz
from game.formats.problems import BadInputError

WIDTH = 10
HEIGHT = 23
LONGEST_COMMENT = 4095
_MOST_PAGES = 10_000
_LONGEST_TEXT = 1_000_000
_HEIGHTS = {"115": HEIGHT, "110": 21}
_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_CELLS = ".ILOZTJSX"
_START = re.compile(r"[vmdVMD]?(1[01][0-9])@")
_WORD = re.compile(r"([\s>|│`]*+)([A-Za-z0-9+/?]++)")
"""With what chat programs and mail put before it inside a long line."""
_PROSE = re.compile(r"\+*[A-Za-z][a-z]{0,11}")
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")
_UNESCAPED = re.compile(r"[A-Za-z0-9@*_+\-./]")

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


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self.at = text, 0
        self.repeats = 0
        """How many of the next pages have no changes of their own."""
        self.overruns = 0
        """Fields that ended in a run that is too long, as some published ones do."""

    def __bool__(self) -> bool:
        return self.at < len(self._text)

    def number(self, length: int) -> int:
        chars = self._text[self.at : self.at + length]
        self.at += length
        if len(chars) < length:
            raise ValueError("it has been cut")
        value = 0
        for char in reversed(chars):
            value = value * 64 + _DIGITS.index(char)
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
                if not 0 <= field[index] < len(_CELLS):
                    raise ValueError("its field is damaged")
            at += length + 1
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
            field[at] = _CELLS.index(letter)


def _after_clears(field: list[int], rise: int, mirror: int) -> list[int]:
    *rows, garbage = (field[at : at + WIDTH] for at in range(0, len(field), WIDTH))
    kept = [row for row in rows if 0 in row]
    rows = [[0] * WIDTH] * (len(rows) - len(kept)) + kept
    if rise:
        rows, garbage = [*rows[1:], garbage], [0] * WIDTH
    return [cell for row in rows for cell in (row[::-1] if mirror else row)] + garbage


def _pages(reader: _Reader, height: int) -> Iterator[Page]:
    field = [0] * (WIDTH * (height + 1))
    quiz, remark = Quiz.of(""), ""
    count = 0
    try:
        while reader or not count:
            if (count := count + 1) > _MOST_PAGES:
                raise ValueError(f"a fumen may have at most {_MOST_PAGES:,} pages")
            reader.field_changes(field)
            action, piece = divmod(reader.number(3), 8)
            action, rotation = divmod(action, 4)
            flags, position = divmod(action, len(field))
            if flags & 8:
                quiz = Quiz.of(reader.comment())
                remark = quiz.remark
            text = "".join([_CELLS[cell] for cell in field])
            first = (len(text) - len(text.lstrip("."))) // WIDTH * WIDTH
            rows = [text[at : at + WIDTH] for at in range(first, len(text) - WIDTH, WIDTH)]
            yield Page(rows, remark, quiz.queue, any(field[-WIDTH:]))
            if not flags & 16:
                if piece:
                    _lock(field, _CELLS[piece], _TURNS[rotation], position)
                    quiz = quiz.after(_CELLS[piece])
                field = _after_clears(field, flags & 1, flags & 2)
    except ValueError as error:
        raise BadInputError(f"the fumen cannot be read: page {count}: {error}") from None


def find(text: str) -> list[Page] | None:
    """The pages of the first fumen in `text`, bare or in a link. None if there is none."""
    is_too_long = len(text) > _LONGEST_TEXT
    text = unquote(unquote(text[:_LONGEST_TEXT]))
    start = _START.search(text)
    if not start or not (start[0][0].isalpha() or start[1] in _HEIGHTS):
        return None
    if start[1] not in _HEIGHTS:
        raise BadInputError(f"fumen v{start[1]} cannot be read, only v115 and v110")
    if is_too_long:
        raise BadInputError(f"the fumen is longer than the limit of {_LONGEST_TEXT:,} characters")
    gaps, words, at = [], [], start.end()
    while found := _WORD.match(text, at):
        gaps.append(found[1])
        words.append(found[2].replace("?", ""))
        at = found.end()
    ways = [words]
    pluses = ["" if gap.strip() else "+" * gap.count(" ") for gap in gaps]
    if any(pluses) and not any("+" in word for word in words):
        # A link that was decoded as a form has spaces for its plus signs.
        ways.append([plus + word for plus, word in zip(pluses, words, strict=True)])
    return _best_reading(ways, _HEIGHTS[start[1]])


class _Reading(NamedTuple):
    pages: list[Page]
    overruns: int


def _best_reading(ways: list[list[str]], height: int) -> list[Page]:
    """The soundest; of equals, the first with the most pages."""
    found, faults = [], []
    for words in ways:
        try:
            found.append(_whole_pages(words, height))
        except BadInputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return min(found, key=lambda one: (one.overruns, -len(one.pages))).pages


def _whole_pages(words: list[str], height: int) -> _Reading:
    """A word may be more of the fumen, or the next thing said."""
    words_up_to = {end: count for count, end in enumerate(accumulate(map(len, words)), 1)}
    reader = _Reader("".join(words))
    pages: list[Page] = []
    whole = used = overruns = 0
    try:
        for page in _pages(reader, height):
            if reader.overruns > overruns and whole == len(pages) > 0:
                break  # Almost any letters make such a page.
            pages.append(page)
            if reader.at in words_up_to:
                whole, used, overruns = len(pages), words_up_to[reader.at], reader.overruns
                if not reader.repeats and used < len(words) and _PROSE.fullmatch(words[used]):
                    break
    except BadInputError:
        # Pages after the last word that ended one show that the fumen went on, and was cut.
        if not whole or (whole < len(pages) and (used > 1 or len(pages) == _MOST_PAGES)):
            raise
    return _Reading(pages[:whole], overruns)


def escape(comment: str) -> str:
    """As JavaScript's `escape`, which is how comments are stored."""
    data = comment.encode("utf-16-be")
    units = (int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2))
    return "".join(
        chr(unit)
        if _UNESCAPED.match(chr(unit))
        else f"%{unit:02X}"
        if unit < 256
        else f"%u{unit:04X}"
        for unit in units
    )


def write(rows: Sequence[str], comment: str) -> str:
    """Rows of `.IOTSZJLX`, `WIDTH` wide and at most `HEIGHT` high."""

    def number(value: int, length: int) -> str:
        return "".join(_DIGITS[value >> 6 * place & 63] for place in range(length))

    cells = "".join(rows).rjust(WIDTH * HEIGHT, ".") + "." * WIDTH
    runs = ((_CELLS.index(char), len(list(run))) for char, run in groupby(cells))
    data = "".join(number((8 + kind) * len(cells) + length - 1, 2) for kind, length in runs)
    if not cells.strip("."):
        data += number(0, 1)
    modern_colors, has_comment = 4, 8
    data += number((modern_colors + has_comment * bool(comment)) * len(cells) * 32, 3)
    if text := escape(comment):
        data += number(len(text), 2)
        for at in range(0, len(text), 4):
            four = sum((ord(char) - 32) * 96**place for place, char in enumerate(text[at : at + 4]))
            data += number(four, 5)
    return "v115@" + "?".join([data[:42], *(data[at : at + 47] for at in range(42, len(data), 47))])
