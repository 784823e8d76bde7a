"""Numbers and dates. Babel is loaded only for a language other than English."""

import unicodedata
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from game.language.text import ENGLISH, Language, Text, spoken

_LONGEST_NUMBER = 40


@lru_cache(maxsize=1024)
def _grouped(locale: str, value: int) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, "#,##0", locale)


def say_whole(language: Language, value: int) -> str:
    if language is ENGLISH or -1000 < value < 1000 or abs(value) >= 10**24:
        return f"{value:,}"
    return _grouped(language.locale, value)


@lru_cache(maxsize=16)
def _signs(locale: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord("."): get_decimal_symbol(locale), ord(","): get_group_symbol(locale)}


def _say_decimal(language: Language, figure: str) -> str:
    return figure if language is ENGLISH else figure.translate(_signs(language.locale))


def _say_percent(language: Language, share: float, digits: int) -> str:
    if language is ENGLISH:
        return f"{share:.{digits}%}"
    from babel.numbers import format_percent

    rounded = round(share, digits + 2)
    return format_percent(rounded, locale=language.locale, decimal_quantization=False)


def _say_day(language: Language, when: date, skeleton: str, pattern: str) -> str:
    if language is ENGLISH:
        return when.strftime(pattern.replace("%-d", str(when.day)))
    from babel.dates import format_skeleton

    return format_skeleton(skeleton, datetime(*when.timetuple()[:6]), locale=language.locale)


def _say_moment(language: Language, when: datetime, seconds: bool) -> str:
    time = when.strftime("%H:%M:%S" if seconds else "%H:%M")
    return f"{_say_day(language, when, 'yMd', '%Y-%m-%d')} {time}"


def whole(value: int) -> str:
    """With its thousands grouped."""
    return Text(say_whole, value)


def decimal(value: float, spec: str = "g") -> str:
    """`format(value, spec)` with the language's decimal sign, as in `decimal(rate, ".2f")`."""
    return Text(_say_decimal, format(value, spec))


def percent(share: float, digits: int = 0) -> str:
    """A share of 1 is 100%."""
    return Text(_say_percent, share, digits)


def day(when: date, skeleton: str = "yMd", pattern: str = "%Y-%m-%d") -> str:
    """The Unicode `skeleton` names the parts to show, such as `MMMEd`. `pattern` is for English."""
    return Text(_say_day, when, skeleton, pattern)


def moment(timestamp: float, seconds: bool = False) -> str:
    """A local date and time. A timestamp that is out of range is clamped."""
    return Text(_say_moment, datetime.fromtimestamp(max(86400, min(timestamp, 2**32))), seconds)


def number_in(typed: str) -> float | None:
    """What was typed into a field: as the language writes numbers, or else as English does. An
    input method's wide digits count too. `0.5` is a half even where a point groups thousands."""
    from babel.numbers import parse_decimal

    text = unicodedata.normalize("NFKC", typed).strip().replace("。", ".")
    if len(text) > _LONGEST_NUMBER:
        return None
    for locale in (spoken().locale, ENGLISH.locale):
        with suppress(ValueError, ArithmeticError):
            value = parse_decimal(text, locale, strict=True)
            return float(value) if value.is_finite() and abs(value) < 1e300 else None
    return None
