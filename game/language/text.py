"""A string that remembers how to say itself in another language."""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Any, NamedTuple


class Language(NamedTuple):
    code: str
    """That of its catalogue, such as `zh_CN`."""
    locale: str
    """For numbers and dates. It may name the player's country, as `es_MX` does."""
    catalogue: NullTranslations


ENGLISH = Language("en", "en", NullTranslations())
_spoken = ENGLISH


class Text(str):
    """It is `say(ENGLISH, *parts)`. Every method of `str` gives plain English, as an f-string
    does, so build one text from others only with this package's functions."""

    __slots__ = ("_language", "_parts", "_said", "_say")
    _say: Callable[..., str]
    _parts: tuple[Any, ...]
    _language: Language
    _said: str

    def __new__(cls, say: Callable[..., str], *parts: Any) -> "Text":
        said = say(ENGLISH, *parts)
        text = super().__new__(cls, said)
        text._say, text._parts, text._language, text._said = say, parts, ENGLISH, said
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        """So a worker process need not know the window's language."""
        return Text, (self._say, *self._parts)

    def __str__(self) -> str:
        """So `str(error)` keeps the sentence that was raised."""
        return self

    def __deepcopy__(self, memo: object) -> "Text":
        return self


def said_in(language: Language, text: str) -> str:
    if type(text) is not Text:
        return text
    if text._language is not language:
        text._said, text._language = text._say(language, *text._parts), language
    return text._said


def shown(text: str) -> str:
    """As a plain string in the window's language: to draw, measure, search or type over."""
    return said_in(_spoken, text)


def english(text: str) -> str:
    """As a plain string that stays English when it is drawn."""
    return str.__str__(text)


def spoken() -> Language:
    return _spoken


def speak(language: Language) -> None:
    global _spoken
    _spoken = language


def _say_altered(language: Language, text: str, change: Callable[..., str], *more: Any) -> str:
    return change(said_in(language, text), *more)


def altered(text: str, change: Callable[..., str], *more: Any) -> str:
    """`change(text, *more)` in every language, such as `altered(title, str.upper)`."""
    return Text(_say_altered, text, change, *more) if type(text) is Text else change(text, *more)
