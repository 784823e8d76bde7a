"""Drawings in plain text, as people type them in chat and guides."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from string import ascii_uppercase

from game.formats import limits
from game.formats.foreign import links
from game.formats.foreign.drawings import numbers
from game.formats.foreign.drawings.alphabets import alphabets_for
from game.formats.foreign.drawings.figures import PLAIN, Drawing, Figure
from game.formats.foreign.drawings.forms import pages_of
from game.formats.foreign.drawings.likeness import is_a_drawing
from game.formats.foreign.drawings.lines import BLACK, WHITE, TypedLine, figure_of, lines_of
from game.formats.foreign.imported import Doubts, Imported, Sheet, UnreadableError
from game.formats.problems import quoted

_QUEUE = re.compile(r"(?:queue|next|pieces|pairs) ?[:=] ?([a-z][a-z ,]{0,400})", re.IGNORECASE)
_LONGEST_NAME = 24
_NARROWEST_BOARD = 6


def _is_doubled(text: str) -> bool:
    """Terminals draw a cell as two characters, so that it comes out square."""
    return "[]" in text or ("██" in text and "█" not in text.replace("██", ""))


def _name_in(words: str) -> str:
    name = words.strip(" :#*")
    is_name = len(name) <= _LONGEST_NAME and len(name.split()) <= 2 and name.isprintable()
    return name if is_name and not _QUEUE.fullmatch(words) else ""


def _could_be_a_row(words: TypedLine, rows: Sequence[TypedLine]) -> bool:
    """Leaving it out as words might give a wrong board."""
    chars = set("".join(row.text for row in rows)) - {" "}
    known = sum(char in chars or char in "|_-" for char in words.text)
    is_said = words.text.endswith(":") or _QUEUE.fullmatch(words.text)
    return not is_said and 2 * known > len(words.text.replace(" ", "")) + 1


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
    first, last = rows[0].number, rows[-1].number
    for line in (*lines[max(0, first - 2) : first - 1], *lines[last : last + 1]):
        if line.is_words and not line.text.startswith("# ") and _could_be_a_row(line, rows):
            raise UnreadableError(f"line {line.number}, {quoted(line.text)}, is no whole row of it")


def _check_whole(figure: Figure) -> None:
    *upper, last = figure.rows
    is_padded = len(set(map(len, upper))) == 1 and any(row.endswith(".") for row in upper)
    if figure.shows_width and is_padded and len(last) < figure.width >= _NARROWEST_BOARD:
        raise links.cut("in its last row")


def _meanings(chars: set[str]) -> dict[str, dict[str, str]]:
    """Some characters are cells in one drawing and gaps in another. The likeliest comes first."""
    others = chars - {".", BLACK, WHITE}
    on_black, on_white = {BLACK: ".", WHITE: PLAIN}, {WHITE: ".", BLACK: PLAIN}
    if chars >= {BLACK, WHITE}:
        return {"black": on_black, "white": on_white}
    if chars in ({"O", PLAIN}, {"O", "X"}):
        return {"": {"O": ".", "X": PLAIN}}
    if chars <= {"1", "."}:
        return {"": {"1": PLAIN}}
    return {"": dict.fromkeys((BLACK, WHITE), "." if others else PLAIN)}


def _meant(figure: Figure, meanings: dict[str, str]) -> Figure:
    rows = [row.translate(str.maketrans(meanings)) for row in figure.rows]
    has_gaps = any(meanings.get(char) == "." for row in figure.rows for char in row)
    return figure._replace(rows=rows, shows_width=figure.shows_width or has_gaps)


def _chars(figures: Sequence[Figure]) -> set[str]:
    return {char for figure in figures for row in figure.rows for char in row}


def _boards(figures: Sequence[Figure], lines: Sequence[TypedLine]) -> Sequence[Figure]:
    """Where letters have spaces for gaps, a blank line is an empty row."""
    drawn = [line.number for line in lines if line.text and not line.is_words]
    spanned = lines[drawn[0] - 1 : drawn[-1]]
    chars = _chars(figures) - {"."}
    is_loose = not any(one.shows_width for one in figures) and chars <= set(ascii_uppercase)
    if figures[1:] and is_loose and not any(line.is_words for line in spanned):
        return [figure_of(spanned, "", is_doubled=False)]
    return figures


def _drawing(figures: Sequence[Figure], lines: Sequence[TypedLine]) -> Drawing:
    alphabets = alphabets_for(_chars(figures) - {"."}, max(figure.width for figure in figures))
    if not alphabets:
        raise UnreadableError("it mixes emoji with letters that are no tetromino's")
    queues = [found[1] for line in lines if (found := _QUEUE.fullmatch(line.text))]
    words = sum(line.is_words or line.has_remark for line in lines)
    words -= sum(bool(figure.name) for figure in figures) + len(queues[:1])
    queue = re.sub("[ ,]", "", queues[0]).upper() if queues else ""
    left_out = [f"{words:,} {'lines' if words > 1 else 'line'} of other text"] * (words > 0)
    return Drawing(figures, alphabets, _boards(figures, lines), left_out, queue)


def _sheet(ways: dict[str, Callable[[Doubts], Imported]], doubts: Doubts) -> Imported:
    return ways[doubts.pick("ground", {word: f"{word.title()} is empty" for word in ways})](doubts)


def read(text: str) -> list[Sheet]:
    if text.count("\n") >= limits.DRAWING_LINES:
        return []
    if sheets := numbers.read(text):
        return sheets
    lines = lines_of(text)
    blocks, is_doubled = _blocks(lines), _is_doubled(text)
    seen = [figure_of(rows, name, is_doubled) for name, rows in blocks]
    seen = [figure for figure in seen if "".join(figure.rows).strip(".")]
    meanings = _meanings(_chars(seen))
    ways = {word: [_meant(figure, meant) for figure in seen] for word, meant in meanings.items()}
    figures = next(iter(ways.values()))
    if not figures or not is_a_drawing(figures, lines, text):
        return []
    for _, rows in blocks:
        _check_edges(lines, rows)
    _check_whole(figures[-1])
    pages = zip(*(pages_of(_drawing(figures, lines)) for figures in ways.values()), strict=True)
    return [partial(_sheet, dict(zip(ways, page, strict=True))) for page in pages]
