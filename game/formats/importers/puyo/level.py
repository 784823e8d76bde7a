"""A Puyo puzzle as a level, and what the links to one have in common."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from string import ascii_letters, digits
from typing import Any

from game.engine.board.palette import MATCH_COLORS
from game.engine.rules.goals import COLORED, IN_PHASE, INERT, TO_EMPTY
from game.engine.rules.score_tables import PAIRS_POINTS
from game.formats.importers.imported import Imported, UnreadableError
from game.formats.importers.wells import WALL, previews_for, rows_of
from game.formats.problems import quoted
from game.language import tr

WIDTH, HEIGHT = 6, 13
_ENTRY = 2, 1
"""The column, and the row from the top."""
LETTERS = "RGBYP"
_PAIR = "Pair"  # not shown
COLORS = dict(zip(LETTERS, MATCH_COLORS, strict=False))
NUISANCE, HARD, IRON = "XHI"
DIGITS = digits + ascii_letters
CELLS = dict(zip("0123456", f".{LETTERS}{NUISANCE}", strict=True))
MOVES = tr("the moves that were already played")
DROPS = tr("it has nuisance in the queue, which no level can hold")
FLOATS = tr("some cells float. If the link was cut, this is not the board that was meant")
NO_GOAL = tr("it has no goal. If the puzzle had one, the link was cut")
TARGETS = {"all": None, "nuisance": INERT, "colored": COLORED} | COLORS
_KINDS: dict[str, dict[str, str]] = {
    "chain": {"kind": "chain"},
    "colors-at-once": {"kind": "colors", "within": IN_PHASE},
    "cells-at-once": {"kind": "cells", "within": IN_PHASE},
    "groups-at-once": {"kind": "rows", "within": IN_PHASE},
    "group-size": {"kind": "group"},
    "colors": {"kind": "colors"},
    "cells": {"kind": "cells"},
}
KINDS = tuple(_KINDS)
_WITH_TARGET = ("cells-at-once", "groups-at-once", "group-size", "cells")
_LEGEND: dict[str, dict[str, Any]] = {
    **{letter: {"color": color, "bond": "none"} for letter, color in COLORS.items()},
    HARD: {"tough": True, "bond": "none"},
    # Not inert, so no match takes it along; and too few to make a match of their own.
    IRON: {"color": "#4a5380", "bond": "none"},
    WALL: {"wall": True},
}
_RULES = {
    "gravity": "block",
    "clear": "groups",
    "hold": False,
    "start_level": 0,
    "overflow": "vanish",
    "double_turn": True,
    "scoring": "pairs",
}
_WITH_HARD = PAIRS_POINTS._asdict() | {"cracked": 10, "shattered": 80}
_NO_MEANING: dict[str, Callable[[str], str]] = {
    "board": lambda text: tr("{text} has no meaning in its board", text=text),
    "pairs": lambda text: tr("{text} has no meaning in its pairs", text=text),
    "goal": lambda text: tr("{text} has no meaning in its goal", text=text),
}

Condition = dict[str, Any]


def counted(kind: str, target: str, count: int, exact: bool) -> Condition:
    color = TARGETS[target] if kind in _WITH_TARGET else None
    return _KINDS[kind] | {"count": count, "exact": exact, "color": color}


def cleared(target: str) -> Condition:
    return {"kind": TO_EMPTY, "color": TARGETS[target]}


def value_of(digit: str, part: str, alphabet: str = DIGITS) -> int:
    if digit not in alphabet:
        raise UnreadableError(_NO_MEANING[part](quoted(digit)))
    return alphabet.index(digit)


def field_of(
    text: str, meanings: Mapping[str, str], width: int = WIDTH, height: int = HEIGHT
) -> list[str]:
    """From a character for each cell, without those that are empty at the top left."""
    if unknown := next((char for char in text if char not in meanings), ""):
        raise UnreadableError(tr("{text} is no cell of its board", text=quoted(unknown)))
    if len(text) > width * height:
        raise UnreadableError(
            tr(
                "its board has {places} places, and the well {most}",
                places=len(text),
                most=width * height,
            )
        )
    return rows_of("".join(meanings[char] for char in text).rjust(width * height, "."), width)


def packed_field(text: str) -> list[str]:
    """Two cells in each digit."""
    halves = [f"{value_of(digit, 'board'):02o}" for digit in text]
    if wrong := next((digit for digit, two in zip(text, halves, strict=True) if "7" in two), ""):
        raise UnreadableError(_NO_MEANING["board"](quoted(wrong)))
    return field_of("".join(halves), CELLS)


def floats(rows: Sequence[str]) -> bool:
    pairs = (pair for upper, lower in pairwise(rows) for pair in zip(upper, lower, strict=True))
    return any(cell not in (".", WALL) and below == "." for cell, below in pairs)


def _can_enter(rows: Sequence[str]) -> bool:
    """A chain simulator lets a board cover the place, and then no pair could ever be played."""
    column, row = _ENTRY
    return all(one[column : column + 1] in ("", ".") for one in rows[::-1][HEIGHT - 1 - row :])


def level_of(
    rows: Sequence[str],
    pairs: Sequence[str] = (),
    goal: Sequence[Condition] = (),
    well: tuple[int, int] = (WIDTH, HEIGHT),
    hidden_rows: int = 1,
) -> dict[str, Any]:
    """A pair is two letters, the pivot's first."""
    drawn = set("".join(rows))
    colors = len(LETTERS) - (LETTERS[-1] not in drawn.union(*pairs))
    rules = _RULES | {"colors": colors, "hidden_rows": hidden_rows, "previews": previews_for(pairs)}
    rules |= {"scoring": _WITH_HARD} if HARD in drawn else {}
    rules |= {"entry_at": list(_ENTRY)} if well == (WIDTH, HEIGHT) and _can_enter(rows) else {}
    return {
        "name": tr("Puyo puzzle") if goal else tr("Puyo board"),
        "shapes": "pairs",
        "well": {"width": well[0], "height": well[1]},
        "rules": rules,
        "board": {"rows": list(rows), "legend": {c: _LEGEND[c] for c in _LEGEND if c in drawn}},
        # A shape lists its top cell first, and that is the partner.
        "queue": [{"shape": _PAIR, "colors": [COLORS[b], COLORS[a]]} for a, b in map(tuple, pairs)]
        or None,
        "goal": list(goal) or None,
    }


def open_ended(rows: Sequence[str], pairs: Sequence[str], has_moves: bool) -> Imported:
    """From a link without a goal. One that ends in its board shows a cut by nothing but that."""
    cautions = [FLOATS] * (floats(rows) and not pairs)
    return Imported(level_of(rows, pairs), [MOVES] * has_moves, cautions)
