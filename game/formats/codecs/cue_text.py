"""A player's cues as text, such as `95 take:2 40 aim:1 300 stop`. A number waits so many ticks."""

import re
from collections.abc import Iterable, Iterator

from game.engine.cues import CUE_NUMBERS, Cue, TimedCue
from game.formats import limits
from game.formats.codecs.input_text import LONGEST_TICKS, TOO_LONG, words_within
from game.formats.problems import quoted
from game.language import tr

_TICKS = re.compile(r"[0-9]{1,9}")
_CUE = re.compile(r"([a-z]+)(?::(-?[0-9]{1,9}(?:,-?[0-9]{1,9}){0,15}))?")


def read_cues(text: str) -> Iterator[TimedCue]:
    """Raises `ValueError`."""
    tick = 0
    for count, word in enumerate(text.split(), 1):
        if _TICKS.fullmatch(word):
            tick += int(word)
            continue
        found = _CUE.fullmatch(word)
        numbers = tuple(map(int, found[2].split(","))) if found and found[2] else ()
        if not found or CUE_NUMBERS.get(found[1]) != len(numbers):
            raise ValueError(
                tr(
                    "word {number}, {word}, is not a cue or a number of ticks",
                    number=str(count),
                    word=quoted(word),
                )
            )
        yield tick, Cue(found[1], numbers)


def write_cues(cues: Iterable[TimedCue]) -> str:
    words, now = [], 0
    for tick, (word, numbers) in cues:
        if tick > now:
            words.append(str(tick - now))
            now = tick
        words.append(f"{word}:{','.join(map(str, numbers))}" if numbers else word)
    return " ".join(words)  # not shown


def checked_cues(text: str) -> str:
    """In lower case, with single spaces. Raises `ValueError`."""
    text = " ".join(words_within(text, limits.CUE_WORDS))  # not shown
    if max((tick for tick, _ in read_cues(text)), default=0) > LONGEST_TICKS:
        raise ValueError(TOO_LONG)
    return text
