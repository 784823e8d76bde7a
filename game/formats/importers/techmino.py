"""Techmino's codes: a `Field`, a `SEQ` of pieces, a `Target` of missions, or a `Quest` of all."""

import re
import zlib
from base64 import b64decode
from colorsys import hsv_to_rgb
from functools import partial
from itertools import groupby, islice
from typing import Any, NamedTuple

from game.engine.rules.goals import IN_PHASE, TO_EMPTY
from game.formats import limits
from game.formats.importers import links
from game.formats.importers.imported import Doubts, Imported, Sheet, UnreadableError
from game.formats.importers.techmino_pieces import NAMES, shapes_for
from game.formats.importers.wells import GARBAGE, WIDTH, row_level, rows_of
from game.formats.model.colors import to_hex
from game.formats.problems import quoted
from game.language import tr

_CODE = r"""[`"'(<*]{{0,3}}(?i:Techmino[ \u00a0\n](?:{})):\s{{0,2}}[!-~]*+""".format
PATTERN = (
    rf"{_CODE('Field')}(?:\s+{_CODE('SEQ')})?(?:\s+{_CODE('Target')})?"
    rf"|{_CODE('SEQ')}(?:\s+{_CODE('Field')})?|{_CODE('Target|Quest')}"
)  # not shown
"""A field and the pieces beside it belong together."""
_HEAD = re.compile(r"""([`"'(<*]{0,3})Techmino\s(Field|SEQ|Target|Quest):\s*""", re.IGNORECASE)
_CLOSERS = str.maketrans("(<", ")>")
_CELLS = "..ZaLObcSdIeJfgThk" + GARBAGE * 10
"""By the byte: two kinds of empty, sixteen colours around the wheel, and garbage."""
_LEGEND = {
    char: {"color": to_hex(*(round(255 * n) for n in hsv_to_rgb(number / 16, 0.6, 0.93)))}
    for number, char in enumerate(_CELLS[2:18])
    if char.islower()
}
_MOST_BYTES = 200 * WIDTH
_MOST_BOARDS = 100
_ALL_CLEAR = 9
_MISSIONS = {*range(1, 10), *(10 * n + rows for n in range(1, 8) for rows in (1, 2, 3)), 64, 74}
_LOOPED = 500
_TETROMINOES, _UNLIKE_A_WORD = "abcdefg", 6


class _Quest(NamedTuple):
    pieces: tuple[str, ...] = ()
    missions: tuple[int, ...] = ()
    holds: int = 1
    flags: str = "ZZ"
    dealer: str = "fixed"


def _no_meaning(char: str, of_pieces: bool) -> str:
    if of_pieces:
        return tr("{text} has no meaning among its pieces", text=quoted(char))
    return tr("{text} has no meaning among its missions", text=quoted(char))


def _too_many(of_pieces: bool) -> str:
    if of_pieces:
        return tr("it has more than the limit of {most} pieces", most=limits.QUEUE)
    return tr("it has more than the limit of {most} missions", most=limits.QUEUE)


def _listed(text: str, items: range, counts: range, one: int, of_pieces: bool) -> list[int]:
    """An item is a character, counted from 1. One of `counts` after it says how often."""
    found: list[int] = []
    may_count = False
    for char in text:
        if ord(char) in items:
            found.append(ord(char) - items.start + 1)
        elif ord(char) in counts and may_count:
            found += found[-1:] * (ord(char) - one)
        else:
            raise UnreadableError(_no_meaning(char, of_pieces))
        if len(found) > limits.QUEUE:
            raise UnreadableError(_too_many(of_pieces))
        may_count = ord(char) in items
    return found


def _pieces(text: str) -> tuple[str, ...]:
    numbers = _listed(text, range(97, 126), range(34, 97), 33, of_pieces=True)
    return tuple(NAMES[n - 1] for n in numbers)


def _missions(text: str) -> tuple[int, ...]:
    missions = _listed(text, range(34, 115), range(115, 127), 114, of_pieces=False)
    if unknown := set(missions) - _MISSIONS:
        raise UnreadableError(tr("its mission {number} is not known here", number=min(unknown)))
    return tuple(missions)


def _board(text: str) -> list[str]:
    """Words that follow it do no harm, because the packed data knows its own end."""
    digits = re.split("[^A-Za-z0-9+/]", text[: 2 * _MOST_BYTES], maxsplit=1)[0]
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(
            b64decode(digits[: len(digits) - (len(digits) % 4 == 1)] + "=="), _MOST_BYTES
        )
    except zlib.error:
        raise UnreadableError(tr("its board has been altered or cut. Copy it again")) from None
    if len(data) == _MOST_BYTES:
        raise UnreadableError(
            tr("its board is higher than the limit of {most} rows", most=limits.WELL_HEIGHT)
        )
    if not unpacker.eof:
        raise links.cut(tr("it has been cut in its board"))
    if len(data) % WIDTH or any(byte % 32 >= len(_CELLS) for byte in data):
        raise UnreadableError(tr("its board is not made of rows of ten cells"))
    rows = [data[at : at + WIDTH] for at in range(0, len(data), WIDTH)]
    return rows_of("".join(_CELLS[byte % 32] for row in reversed(rows) for byte in row), WIDTH)


def _goals(missions: tuple[int, ...]) -> list[dict[str, Any]]:
    """One for each stage."""
    goals: list[dict[str, Any]] = []
    for mission, run in groupby(missions):
        count = len(list(run))
        if mission <= 4:
            goals += [{"kind": "rows", "count": mission, "exact": True, "within": IN_PHASE}] * count
        elif mission == _ALL_CLEAR:
            goals.append(
                {"kind": "all-clears", "count": count} if count > 1 else {"kind": TO_EMPTY}
            )
        else:
            rows = mission - 4 if mission < _ALL_CLEAR else mission % 10
            goals.append({"kind": "spins", "count": count, "rows": rows})
    if len(goals) > limits.STAGES:
        raise UnreadableError(
            tr("its missions need more than the limit of {most} stages", most=limits.STAGES)
        )
    return goals


def _level(quest: _Quest, rows: list[str], doubts: Doubts) -> Imported:
    pieces, dealer = quest.pieces, quest.dealer
    is_pool, is_loop = dealer not in ("fixed", "loop"), dealer == "loop" and bool(pieces)
    queue = () if is_pool else pieces * (max(1, _LOOPED // len(pieces)) if is_loop else 1)
    goals = _goals(quest.missions)
    name = tr("Techmino pieces") if pieces and not rows else tr("Techmino board")
    data = row_level(tr("Techmino quest") if goals else name, rows, WIDTH, queue, _LEGEND)
    data["shapes"] = shapes_for(pieces, is_pool)
    data["rules"] |= {"hold": quest.holds > 0, "deal": "random" if dealer == "rnd" else "bag"}
    if goals[1:]:
        data["stages"] = [
            {"name": tr("Mission {number}", number=n), "goal": goal}
            for n, goal in enumerate(goals, 1)
        ]
    elif goals:
        data["goal"] = goals[0]
    has_other_dealer = is_pool and dealer not in ("bag", "rnd")
    lost = {
        tr("which piece a spin has to be made with"): any(n > _ALL_CLEAR for n in quest.missions),
        tr("that a wrong clear fails a mission"): quest.flags[1] != "Z" and goals,
        tr("the O-spin"): quest.flags[0] != "Z",
        tr("all but one of its {holds} holds", holds=quest.holds): quest.holds > 1,
        tr("the dealer {name}; a bag deals", name=quoted(dealer)): has_other_dealer,
        tr("the loop after its first {pieces} pieces", pieces=len(queue)): is_loop,
    }
    return Imported(data, [what for what, is_lost in lost.items() if is_lost])


def _quest(text: str) -> list[Sheet]:
    parts = re.sub(r"\n[> \t]*", "", text).split("!", 3)
    if len(parts) < 4:
        raise links.cut(tr("it has been cut before its board"))
    if not (head := re.fullmatch(r"([0-J])([A-Z]{2})(\w{1,20})", parts[0])):
        raise UnreadableError(tr("{text} is not its rules", text=quoted(parts[0])))
    quest = _Quest(_pieces(parts[1]), _missions(parts[2]), ord(head[1]) - 48, head[2], head[3])
    # Every packed board begins with "e", and most of what is said after the code does not.
    first, *others = re.split(r"!(?=e[AFJN])", parts[3].replace(" ", ""))
    if len(others) >= _MOST_BOARDS:
        raise UnreadableError(tr("it has more than the limit of {most} boards", most=_MOST_BOARDS))
    return [partial(_level, quest, _board(board)) for board in (first, *others)]


def _word(text: str, opener: str) -> str:
    # A quote or bracket around the code would be read as a count.
    word = re.split("[^!-~]", text, maxsplit=1)[0].removesuffix(opener[::-1].translate(_CLOSERS))
    if not word.rstrip("!"):
        raise links.cut(tr("it has been cut just after its start"))
    # Every word is a row of pieces, but few long ones use only the letters that came before.
    after = re.match(rf"(?:{links.GAP}[!-~]++){{1,{_UNLIKE_A_WORD}}}", text[len(word) :])
    more = re.sub(links.GAP, "", after[0])[:_UNLIKE_A_WORD] if after else ""
    if len(more) == _UNLIKE_A_WORD and {*more} <= {*word, *_TETROMINOES}:
        raise links.broken(tr("a space or a line break seems to have got into its list"))
    return word.rstrip("!")


def read(text: str) -> list[Sheet]:
    quest, rows = _Quest(), list[str]()
    for head in islice(_HEAD.finditer(text), 3):
        kind, rest = head[2].lower(), text[head.end() :]
        if kind == "quest":
            return _quest(rest)
        if kind == "field":
            rows = _board(re.sub(r"[\s>]", "", rest))
        elif kind == "seq":
            quest = quest._replace(pieces=_pieces(_word(rest, head[1])))
        else:
            quest = quest._replace(missions=_missions(_word(rest, head[1])))
    return [partial(_level, quest, rows)]
