"""TETR.IO maps: `CELLS?QUEUE?HOLD`, with a character for each cell and no word of the width."""

import re
from functools import partial
from operator import ne
from urllib.parse import unquote

from game.engine.board.palette import LETTER_COLORS
from game.formats import limits
from game.formats.importers import links
from game.formats.importers.imported import Doubts, Imported, Sheet, UnreadableError
from game.formats.importers.wells import GARBAGE, WALL, WIDTH, row_level, rows_of, too_large
from game.formats.problems import quoted
from game.language import tr

_CELL = r"(?:[_#@gijlostzGIJLOSTZ]|\\[_#]|%23|%40)"
_MARK = r"(?:\?|%3[Ff])"
_LINE_BREAK = r"[ \t]*+\n[> \t]*+"
_ROW = "[_#@gijlostzGIJLOSTZ]{4,40}+"
_ROWS = rf"(?:{_ROW}\n){{1,80}}+{_ROW}{_MARK}[iotszjlIOTSZJL?]"
_PIECES = r"(?:[\w,]|%2[Cc])*+"
_PART = rf"{links.GAP}[iotszjlIOTSZJL,?]++(?![\w#@])"
_NO_WORD = (
    r"(?i:[iotsl, \n>]{0,60}+(?:(?!zoo|jo[lt])[zj]|\?[iotszjl]\b)"
    r"|\s[iotsl](?:,[iotsl]){2})"
)  # not shown
_MORE_PIECES = rf"(?={_NO_WORD})(?:{_PART})++"
"""A queue that goes on after a gap. Words such as "it is lost" have the same letters."""
PATTERN = (
    rf"(?<![\w#@\\])(?={_CELL}{{41}}|{_CELL}{{10,40}}+{_MARK}|{_ROWS})"
    rf"(?:(?={_ROWS})(?:{_CELL}++{_LINE_BREAK})++)?"
    rf"(?:[\w#@\\%]{{41,}}+{_LINE_BREAK}(?={_CELL}++(?!\w)(?![ \t]+\w)))*+[\w#@\\%]*+"
    rf"(?:{_MARK}{_PIECES}(?:{_MARK}{_PIECES}|{_MORE_PIECES})?)?"
)
"""Lines that are wider than any well are a wrapped map, and so are rows that end in a queue."""
_CELLS = str.maketrans("_#G@", f".{GARBAGE}{GARBAGE}{WALL}")
_KNOWN = {*"_#@G", *LETTER_COLORS}
_USUAL_CELLS, _LEAST_CELLS = 400, 100
_WIDTHS = range(limits.WELL_LEAST, 101)
_MOST_CELLS = 10_000
_NEARLY = 1.2


def _likely_width(cells: str, is_closed: bool) -> int:
    """The width at which most cells are like the one below."""
    if len(cells) == _USUAL_CELLS or (
        len(cells) < _USUAL_CELLS and len(cells) % 40 in (10, 20, 30)
    ):
        return WIDTH
    unlike = {n: sum(map(ne, "." * n + cells, cells)) for n in _WIDTHS}
    fitting = [n for n in _WIDTHS if len(cells) % n == 0 and len(cells) >= 2 * n]
    best = min(fitting, key=lambda n: unlike[n] / (_NEARLY if n == WIDTH else 1), default=0)
    if not best or not (is_closed or unlike[best] <= _NEARLY * min(unlike.values())):
        raise links.cut(
            tr("it has been cut or altered: its {cells} cells make no whole rows", cells=len(cells))
        )
    return best


def _level(cells: str, queue: str, held: str, is_closed: bool, doubts: Doubts) -> Imported:
    widths = range(limits.WELL_LEAST, limits.WELL_WIDTH + 1)
    fitting = [
        n for n in widths if len(cells) % n == 0 and len(rows_of(cells, n)) <= limits.WELL_HEIGHT
    ]
    width = doubts.width(fitting, _likely_width(cells, is_closed))
    rows = rows_of(cells, width)
    if width not in fitting:
        size = tr("it seems to be {width} by {height}", width=width, height=len(rows))
        raise UnreadableError(too_large(size))
    unusual = tr(
        "a map does not say its width, and this one has {cells} cells in place of the "
        "usual {usual}: see that it looks right",
        cells=len(cells),
        usual=_USUAL_CELLS,
    )
    cautions = {
        unusual: len(cells) != _USUAL_CELLS,
        tr("the held piece comes first in the queue"): held and queue,
        tr("garbage that never clears has become walls"): WALL in cells,
    }
    return Imported(
        row_level(tr("TETR.IO map"), rows, width, list(held + queue) if queue else ()),
        [tr("the held piece, as there is no queue")] * bool(held and not queue),
        [caution for caution, applies in cautions.items() if applies],
    )


def read(text: str) -> list[Sheet]:
    text = re.sub(r"[\s>\\\u00ad\u200b]", "", unquote(text)).upper()
    cells, *pieces = text.replace(",", "").split("?")
    queue, held = (*pieces, "", "")[:2]
    is_a_rule = len(set(cells)) == 1 and not (queue or len(cells) == _USUAL_CELLS)
    if "_" not in cells or is_a_rule or (len(cells) < _LEAST_CELLS and not pieces):
        return []
    if unknown := next((char for char in cells if char not in _KNOWN), ""):
        raise UnreadableError(tr("{text} is no cell of it", text=quoted(unknown)))
    if unknown := next((char for char in queue + held if char not in LETTER_COLORS), held[1:]):
        raise UnreadableError(tr("{text} has no meaning among its pieces", text=quoted(unknown)))
    if len(cells) > _MOST_CELLS:
        raise UnreadableError(tr("it has more than the limit of {most} cells", most=_MOST_CELLS))
    if len(cells) < _USUAL_CELLS and not pieces:
        raise links.cut(
            tr(
                "it has been cut after {cells} of its {usual} cells",
                cells=len(cells),
                usual=_USUAL_CELLS,
            )
        )
    return [partial(_level, cells.translate(_CELLS), queue, held, bool(pieces))]
