"""Drawings as programs hold them: matrices of numbers, and lists of coordinates."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from game.formats import limits
from game.formats.importers import links
from game.formats.importers.drawings.alphabets import alphabets_for
from game.formats.importers.drawings.figures import Drawing, Figure
from game.formats.importers.drawings.forms import pages_of
from game.formats.importers.imported import Doubts, Imported, Sheet, UnreadableError
from game.formats.rows.characters import PLAIN
from game.formats.rows.outlines import cropped, size_of
from game.language import tr

_ROW = re.compile(r"[\[({]\s*+(-?[0-9]{1,3}(?:(?:\s*+,\s*+|\s++)-?[0-9]{1,3})*+)[\s,]*+[\])}]")
_SAME_LIST = re.compile(r"[ \t]*[,;]?[ \t]*\n?[ \t]*")
_NAME = re.compile(r"""(\w{1,24})["']?\s*[=:][\s\[({]*$""")
_SIZES_OF_AN_ARRAY = re.compile(r"(?<=\w)(?:\[\d*\])++")
_MATRIX = "matrix"
_AXES = {"xy": tr("x, y downwards"), "xy-up": tr("x, y upwards"), "yx": tr("Row, column")}


class _List(NamedTuple):
    name: str
    rows: list[tuple[int, ...]]

    @property
    def may_be_a_matrix(self) -> bool:
        numbers = {number for row in self.rows for number in row}
        return len(set(map(len, self.rows))) == 1 and numbers <= set(range(10)) and any(numbers)

    @property
    def may_be_points(self) -> bool:
        return set(map(len, self.rows)) == {2} and len(set(self.rows)) == len(self.rows) > 1

    @property
    def is_rather_points(self) -> bool:
        """A matrix has no blank row to spare, and few different numbers."""
        return (0, 0) in self.rows or len({n for row in self.rows for n in row} - {0}) > 1


def _lists(text: str) -> list[_List]:
    lists, end = list[_List](), 0
    for found in _ROW.finditer(text):
        before, end = text[end : found.start()], found.end()
        if not (lists and _SAME_LIST.fullmatch(before)):
            name = _NAME.search(before[-60:])
            lists.append(_List(name[1] if name else "", []))
        lists[-1].rows.append(tuple(map(int, re.findall("-?[0-9]+", found[1]))))
    return lists


def _figure(one: _List, way: str, is_plain: bool) -> Figure:
    if way == _MATRIX:
        table = str.maketrans("01", f".{PLAIN}" if is_plain else ".1")
        return Figure(["".join(map(str, row)).translate(table) for row in one.rows], one.name)
    points = [{"xy": (a, b), "xy-up": (a, -b), "yx": (b, a)}[way] for a, b in one.rows]
    if max(size_of(points)) > limits.WELL_HEIGHT:
        raise UnreadableError(
            tr("its points lie more than {most} cells apart", most=limits.WELL_HEIGHT)
        )
    return Figure(cropped(dict.fromkeys(points, PLAIN)), one.name, shows_width=False)


def _pages(lists: Sequence[_List], way: str) -> list[Callable[[Doubts], Imported]]:
    is_plain = all(n in (0, 1) for one in lists for row in one.rows for n in row)
    figures = [_figure(one, way, is_plain) for one in lists]
    chars = {char for figure in figures for char in figure.cells.values()}
    return pages_of(Drawing(figures, alphabets_for(chars, 0), figures))


def is_a_list(text: str) -> bool:
    """In a program, an article or another drawing, brackets with numbers are a small part."""
    lists = _lists(_SIZES_OF_AN_ARRAY.sub("", text))
    numbers = sum(len(row) for one in lists for row in one.rows)
    return numbers >= 4 and len(re.findall("[A-Za-z#.]|[^\0-\x7f]", text)) <= 12 + 2 * numbers


def read(text: str) -> list[Sheet]:
    text = _SIZES_OF_AN_ARRAY.sub("", text)
    lists = _lists(text)
    if sum(map(text.count, "[({")) > sum(map(text.count, "])}")):
        raise links.cut(tr("it has been cut before its last bracket"))
    ways = {_MATRIX: tr("A matrix")} if all(one.may_be_a_matrix for one in lists) else {}
    ways |= _AXES if all(one.may_be_points for one in lists) else {}
    if not ways or all(len(one.rows) == 1 and max(one.rows[0]) > 1 for one in lists):
        return []
    usual = "xy" if "xy" in ways and any(one.is_rather_points for one in lists) else ""
    pages = cache(partial(_pages, lists))

    def sheet(page: int, doubts: Doubts) -> Imported:
        return pages(doubts.pick("numbers", ways, usual))[page](doubts)

    return [partial(sheet, page) for page in range(len(lists))]
