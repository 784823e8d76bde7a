"""Scores, times and heights as they are shown."""

from math import log10

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import decimal, joined, tr, whole

_RANKS = tr("1st"), tr("2nd"), tr("3rd"), tr("4th"), tr("5th"), tr("6th"), tr("7th"), tr("8th")


def number(value: int, digits: int = 12) -> str:
    """Exact up to `digits` digits; beyond that, like 4.52e31."""
    if value < 10**digits:
        return whole(value)
    shift = int(log10(value)) - 4
    leading = str(value // 10**shift)
    return joined("e", (decimal(int(leading[:3]) / 100, ".2f"), str(shift + len(leading) - 1)))


def hundredths(ticks: int) -> int:
    return ticks * 100 // TICKS_PER_SECOND


def clock(ticks: int, precise: bool = True) -> str:
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    if not precise:
        return f"{seconds // 60}:{seconds % 60:02}"
    return joined(
        ":", (str(seconds // 60), decimal(seconds % 60 + hundredths(rest) / 100, "05.2f"))
    )


def height(rows: float) -> str:
    return decimal(rows, ".1f")


def rank(place: int) -> str:
    """In a match or a table, from 1."""
    return _RANKS[place - 1] if 0 < place <= len(_RANKS) else tr("No. {number}", number=place)
