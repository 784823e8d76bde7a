"""The diagrams of the tetromino wikis: `{{pfrow|…}}` templates, and the `<playfield>` tag."""

import re
from collections.abc import Sequence

from game.engine.board.palette import LETTER_COLORS
from game.formats.importers import links
from game.formats.importers.drawings.alphabets import TETROMINO, alphabets_for
from game.formats.importers.drawings.figures import Drawing, Figure
from game.formats.importers.drawings.forms import pages_of
from game.formats.importers.imported import Sheet, UnreadableError
from game.formats.importers.wells import GARBAGE, WIDTH
from game.formats.problems import quoted
from game.language import tr

_ROW = r"\{\{ ?[Pp]frow[^{}]{0,400}+\}\}"
PATTERN = (
    rf"(?:\{{\{{[Pp]fstart[^{{}}]{{0,80}}+\}}\}}\s*+)?(?:{_ROW}\s*+)++(?:\{{\{{[Pp]fend[^{{}}]{{0,400}}+\}}\}})?"
    r"|<playfield>[^<(){};]*+(?:</playfield>|\Z)"
)
_CELLS = {letter: letter for letter in LETTER_COLORS} | dict.fromkeys("GBC", GARBAGE) | {"P": "T"}
_MARK = re.compile(r"-.?|[XD'\d]")
"""Ghosts, arrows and labels, which lie on empty places."""


def _templates(text: str) -> list[Sequence[str]]:
    if "fstart" in text and "fend" not in text:
        raise links.cut(tr("it has been cut before its {field}", field="{{pfend}}"))
    rows = [row.strip("{}").split("|")[1:] for row in re.findall(_ROW, text)]
    # Many pages end each row with one more bar.
    rows = [row[:-1] if len(row) > WIDTH and not row[-1] else row for row in rows]
    width = max(map(len, rows)) or WIDTH
    return [row or [""] * width for row in rows]


def _tag(text: str) -> list[Sequence[str]]:
    if not text.endswith("</playfield>"):
        raise links.cut(tr("it has been cut before its {field}", field="</playfield>"))
    inside = text.removeprefix("<playfield>").removesuffix("</playfield>").strip("\n")
    return [*(inside.split() if "." in inside else inside.split("\n"))]


def _cell(code: str) -> str:
    if code in ("", ".") or _MARK.fullmatch(code):
        return "."
    # An L before a letter makes it a lighter shade.
    if cell := _CELLS.get(code) or _CELLS.get(code.removeprefix("L")):
        return cell
    raise UnreadableError(tr("{text} is no cell that is known here", text=quoted(code)))


def read(text: str) -> list[Sheet]:
    table = _tag(text) if text.startswith("<") else _templates(text)
    codes = [[code.strip().upper() for code in row] for row in table]
    if not any(codes):
        return []
    figures = [Figure(["".join(map(_cell, row)) for row in codes])]
    has_marks = any(_MARK.fullmatch(code) for row in codes for code in row)
    alphabet = {TETROMINO: alphabets_for((), WIDTH)[TETROMINO]}
    drawing = Drawing(figures, alphabet, figures, [tr("ghost pieces and marks")] * has_marks)
    return [*pages_of(drawing)]
