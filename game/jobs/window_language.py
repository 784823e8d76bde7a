"""A worker speaks English. This lets it draw a picture in the window's language."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.language.choice import language_for
from game.language.text import speak, spoken

T = TypeVar("T")


def _speaking(code: str, locale: str, call: Callable[..., T], *given: object) -> T:
    before = spoken()
    speak(language_for(code, (locale,)))
    try:
        return call(*given)
    finally:
        speak(before)


def in_window_language(call: Callable[..., T]) -> Callable[..., T]:
    return partial(_speaking, spoken().code, spoken().locale, call)
