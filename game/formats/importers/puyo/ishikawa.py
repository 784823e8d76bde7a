"""Links of ishikawapuyo.net and ips.karou.jp: `/simu/pn.html?FIELD_STEPS__GOAL`."""

import re

from game.formats.importers import links
from game.formats.importers.imported import Imported, UnreadableError
from game.formats.importers.puyo import level
from game.formats.importers.puyo.level import DIGITS, LETTERS, WIDTH, Condition, value_of
from game.formats.problems import quoted
from game.language import tr

PATTERN = rf"(?i:/|%2F)simu(?i:/|%2F)p[nesv]\.html(?i:\?|%3F){links.REST}{links.BROKEN}"
_TARGETS = ("all", *LETTERS, "nuisance", "colored")
_KINDS = {
    "ab": "colors",
    "cd": "cells",
    "uv": "chain",
    "wx": "chain",
    "EF": "colors-at-once",
    "GH": "cells-at-once",
    "IJ": "groups-at-once",
    "QR": "group-size",
}
"""By their letters for "exactly" and for "or more"."""
_CLEARING = "2wx"
_NUMBERS = DIGITS + ".-"
_DROPS = "amyKW"
_NOT_PLACED = "1"
_BARE = tr("it has no pairs and no goal. If the link was cut, this is not the board that was meant")


def _field(text: str) -> list[str]:
    if not text.startswith("~"):
        return level.packed_field(text)
    rows = re.findall(rf"[^.]{{{WIDTH}}}|[^.]*\.|[^.]+", text[1:])
    cells = "".join(row.rstrip(".").ljust(WIDTH, "0") for row in rows)
    return level.field_of(cells, level.CELLS | {"9": level.HARD})


def _pair(step: str) -> str:
    if step[0] in _DROPS:
        raise UnreadableError(level.DROPS)
    if len(step) < 2:
        raise links.cut(tr("it has been cut in its pairs"))
    colors, move = (value_of(digit, "pairs") for digit in step)
    partner, pivot = divmod(colors // 2, WIDTH)
    is_move = step[1] == _NOT_PLACED or (move % 2 == 0 and move // 2 < 4 * WIDTH)
    if colors % 2 or max(pivot, partner) >= len(LETTERS) or not is_move:
        raise UnreadableError(tr("{text} is no pair", text=quoted(step)))
    return LETTERS[pivot] + LETTERS[partner]


def _goal(text: str) -> list[Condition]:
    if len(text) < 3:
        raise links.cut(tr("it has been cut in its goal"))
    letter, target = text[0], _TARGETS[value_of(text[1], "goal", DIGITS[: len(_TARGETS)])]
    count = value_of(text[2], "goal", _NUMBERS)
    goal = [
        level.counted(kind, target, count, exact=letter == letters[0])
        for letters, kind in _KINDS.items()
        if letter in letters
    ]
    goal += [level.cleared(target)] * (letter in _CLEARING)
    if not goal or text[3:].strip(links.PUNCTUATION + "_-"):
        raise UnreadableError(tr("{text} is no goal that is known here", text=quoted(text)))
    return goal


def read(text: str) -> list[Imported]:
    link = links.unwrapped(text, PATTERN, r"(?:_|%5[Ff]){2}[^_]{3}")
    page, _, query = links.plain_link(link).partition("?")
    query = query.partition("&")[0]
    # A goal is the last thing, but emphasis in Markdown may put underscores after it.
    found = re.fullmatch(r"(.*)__([^_].*)", query, re.DOTALL)
    body, goal = (found[1], found[2]) if found else (query.rstrip(links.PUNCTUATION), "")
    field, _, steps = body.rstrip("_").partition("_")
    is_puzzle = page.endswith("pn.html")
    rows = _field(field)
    pairs = [_pair(steps[at : at + 2]) for at in range(0, len(steps), 2)]
    has_moves = bool(steps[1::2].strip(_NOT_PLACED))
    if goal.strip(links.PUNCTUATION):
        return [Imported(level.level_of(rows, pairs, _goal(goal)), [level.MOVES] * has_moves)]
    if is_puzzle and "_" not in query and (level.floats(rows) or not field):
        raise links.cut(tr("it has been cut in its board"))
    imported = level.open_ended(rows, pairs, has_moves)
    caution = level.NO_GOAL if "_" in query else _BARE
    return [imported._replace(cautions=[caution]) if is_puzzle else imported]
