"""Field files of solution-finder: comments, the number of rows to clear, and rows of ten."""

import re
from collections.abc import Sequence
from functools import partial

from game.engine.board.palette import LETTER_COLORS
from game.engine.rules.goals import TO_EMPTY
from game.formats.codecs.json_text import unfenced
from game.formats.importers.imported import CLEARED, Doubts, Imported, Sheet, UnreadableError
from game.formats.importers.wells import GARBAGE, WIDTH, row_level, rows_of
from game.language import tr, trn

CELLS_OF_A_PIECE = 4
_PATTERN = re.compile(r"[*\[]")
_ABOUT = tr("The pieces come at random. With a queue from the editor it is a puzzle, with hints.")
_ROW = re.compile(r"(?=.*[_A-Za-z])[!-~]{1,40}")


def empty_places(rows: Sequence[str], height: int) -> int:
    return height * WIDTH - sum(WIDTH - row.count(".") for row in rows)


def without_full_rows(drawn: list[str], doubts: Doubts, usual: str = "") -> list[str]:
    """Asks whether full rows are to be taken out, if there are any."""
    open_rows = [row for row in drawn if "." in row]
    ways = {"as-drawn": tr("Full rows stay"), CLEARED: tr("Full rows go first")}
    is_cleared = open_rows != drawn and doubts.pick("full-rows", ways, usual) == CLEARED
    return open_rows if is_cleared else drawn


def perfect_clear(drawn: list[str], height: int | None, doubts: Doubts, usual: str) -> Imported:
    """Of exactly `height` rows, or of any number. `usual` is what becomes of full rows."""
    board = without_full_rows(drawn, doubts, usual)
    goal: list[dict[str, object]] = [{"kind": TO_EMPTY}]
    free = empty_places(drawn, height) if height else 0
    if height:
        goal.append({"kind": "rows", "count": height - len(drawn) + len(board), "exact": True})
    cautions = []
    if free % CELLS_OF_A_PIECE:
        cautions.append(
            trn(
                "tetrominoes cannot fill its {count} empty place. A row may be missing",
                "tetrominoes cannot fill its {count} empty places. A row may be missing",
                free,
            )
        )
    if any("." not in row for row in board):
        cautions.append(
            tr("its full rows are in the first piece's way, and in solution-finder are not")
        )
    data = row_level(tr("Perfect clear"), board) | {"goal": goal, "description": _ABOUT}
    return Imported(data, cautions=cautions)


def _level(drawn: list[str], height: int, left_out: list[str], doubts: Doubts) -> Imported:
    usual = CLEARED if doubts.wishes.may_guess else ""
    return perfect_clear(drawn, height, doubts, usual)._replace(left_out=left_out)


def read(text: str) -> list[Sheet]:
    """Without the number it is a drawing like any other."""
    numbered = enumerate(unfenced(text).split("\n"), 1)
    lines = [(n, line) for n, whole in numbered if (line := whole.partition("#")[0].strip())]
    if len(lines) < 2 or not re.fullmatch("[1-9][0-9]?", lines[0][1]):
        return []
    (_, number), *rows = lines
    pattern = rows.pop()[1] if rows[1:] and _PATTERN.search(rows[-1][1]) else ""
    cells = "".join(row for _, row in rows).upper()
    if not all(_ROW.fullmatch(row) for _, row in rows) or not {"_", GARBAGE} & set(cells):
        return []
    for place, row in rows:
        if len(row) != WIDTH:
            raise UnreadableError(
                trn(
                    "line {line} has {count} cell, not ten. Has it been cut?",
                    "line {line} has {count} cells, not ten. Has it been cut?",
                    len(row),
                    line=str(place),
                )
            )
    cells = "".join("." if c in "_." else c if c in LETTER_COLORS else GARBAGE for c in cells)
    board, height = rows_of(cells, WIDTH), int(number)
    if len(board) > height:
        raise UnreadableError(
            trn(
                "it has {rows} rows, and only {count} is to be cleared",
                "it has {rows} rows, and only {count} are to be cleared",
                height,
                rows=len(board),
            )
        )
    lost = [tr("its queue pattern, which is for Find pieces or --queues")] * bool(pattern)
    return [partial(_level, board, height, lost)]
