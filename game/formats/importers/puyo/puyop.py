"""Links of puyop.com: `/s/FIELD_STEPS`."""

from game.formats.importers import links
from game.formats.importers.imported import Imported, UnreadableError
from game.formats.importers.puyo import level
from game.formats.importers.puyo.level import LETTERS, WIDTH
from game.formats.problems import quoted
from game.language import tr

PATTERN = rf"(?i:puyop\.com(?:/|%2F)s(?:/|%2F)){links.REST}{links.BROKEN}"
_DIGITS = level.DIGITS + "[]"


def _step(text: str) -> tuple[str, bool]:
    """The pair, and whether it has been placed."""
    if len(text) < 2:
        raise links.cut(tr("it has been cut in its pairs"))
    low, high = (level.value_of(digit, "pairs", _DIGITS) for digit in text)
    value = low + len(_DIGITS) * high
    (pivot, partner), column = divmod(value % 128, len(LETTERS)), value // 512
    if pivot >= len(LETTERS) or column > WIDTH:
        raise UnreadableError(
            tr("its step {text} is no pair that is known here", text=quoted(text))
        )
    return LETTERS[pivot] + LETTERS[partner], column > 0


def read(link: str) -> list[Imported]:
    path = links.plain_link(link).split("/", 2)[2].partition("?")[0]
    # A closing bracket is a digit, but never that of a pair which is placed inside the well.
    field, has_steps, text = path.rstrip(links.PUNCTUATION + "/").partition("_")
    if not (field or has_steps):
        raise links.cut(tr("it has been cut before its board"))
    rows = level.field_of(field[1:], level.CELLS) if field[:1] == "=" else level.packed_field(field)
    steps = [_step(text[at : at + 2]) for at in range(0, len(text.rstrip("_")), 2)]
    pairs, has_moves = [pair for pair, _ in steps], any(placed for _, placed in steps)
    return [level.open_ended(rows, pairs, has_moves)]
