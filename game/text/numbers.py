"""Numbers, counts, times and dates in words."""

from datetime import datetime
from math import log10

from game.engine.timing.ticks import TICKS_PER_SECOND


def number(value: int, digits: int = 12) -> str:
    """Exact up to `digits` digits; beyond that, like 4.52e31."""
    if value < 10**digits:
        return f"{value:,}"
    shift = int(log10(value)) - 4
    leading = str(value // 10**shift)
    return f"{leading[0]}.{leading[1:3]}e{shift + len(leading) - 1}"


def hundredths(ticks: int) -> int:
    return ticks * 100 // TICKS_PER_SECOND


def clock(ticks: int, precise: bool = True) -> str:
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{hundredths(rest):02}" if precise else text


def moment(timestamp: float, seconds: bool = False) -> str:
    """A file's date. A timestamp that is out of range is clamped."""
    when = datetime.fromtimestamp(max(86400, min(timestamp, 2**32)))
    return when.strftime("%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M")


def height(rows: float) -> str:
    return f"{rows:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 * (place % 100 // 10 != 1), "th")
    return f"{place}{ending}"
