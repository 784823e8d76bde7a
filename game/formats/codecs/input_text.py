"""A player's inputs as text, such as `left 4 cw +down 30 -down drop`.

A word is a tap, `+word` a press, `-word` a release, and a number waits that many ticks.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from game.engine.input_log import InputLog
from game.engine.inputs import Action, Input, TimedInput
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats import limits
from game.formats.problems import quoted
from game.language import tr, trn

_READ_IN_A_FRAME = 10_000
"""Words, which take about 5 ms."""
LONGEST_TICKS = limits.INPUT_HOURS * 3600 * TICKS_PER_SECOND
TOO_LONG = trn(
    "it lasts longer than the limit of {count} hour",
    "it lasts longer than the limit of {count} hours",
    limits.INPUT_HOURS,
)
_LONGEST_WORD = 20
_WORD = re.compile(r"\S+")
_WORDS = {
    sign + action: tuple(Input(action, pressed) for pressed in presses)
    for action in Action
    for sign, presses in (("+", [True]), ("-", [False]), ("", [True, False]))
}


def read_inputs(text: str) -> Iterator[TimedInput]:
    tick = 0
    for found in _WORD.finditer(text):
        if inputs := _WORDS.get(found[0]):
            for one in inputs:
                yield tick, one
        else:
            tick += int(found[0])


class InputText(str):
    """Inputs that remember what they say, so that only whoever checks them has to read them."""

    @cached_property
    def log(self) -> InputLog:
        return InputLog(read_inputs(self))

    @cached_property
    def ticks(self) -> int:
        return _ticks(Counter(self.split()))


def _remembering(text: str) -> InputText:
    return text if isinstance(text, InputText) else InputText(text)


def log_of(text: str) -> InputLog:
    return _remembering(text).log


def length_of(text: str) -> int:
    """In ticks."""
    return _remembering(text).ticks


def _ticks(words: Counter[str]) -> int:
    return sum(int(word) * times for word, times in words.items() if word not in _WORDS)


def write_inputs(inputs: Iterable[TimedInput], length: int) -> str:
    words: list[str] = []
    now = 0
    for tick, (action, pressed) in inputs:
        if tick > now:
            words.append(str(tick - now))
            now = tick
        if not pressed and words and words[-1] == f"+{action}":
            words[-1] = action
        else:
            words.append(f"{'+' if pressed else '-'}{action}")
    return InputText(" ".join([*words, str(length - now)] if length > now else words))  # not shown


def words_within(text: str, most: int) -> list[str]:
    """In lower case. Raises `ValueError` if there are too many."""
    words = text.lower().split(maxsplit=most)
    if len(words) > most:
        raise ValueError(
            trn(
                "it has more than the limit of {count} word",
                "it has more than the limit of {count} words",
                most,
            )
        )
    return words


def checked_inputs(text: str) -> str:
    """In lower case, with single spaces. Raises `ValueError`."""
    words = words_within(text, limits.INPUT_WORDS)
    counted = Counter(words)
    for word in counted:
        if word not in _WORDS and not (word.isascii() and word.isdigit()):
            number = words.index(word) + 1
            raise ValueError(
                tr(
                    "word {number}, {word}, is not an input or a number of ticks",
                    number=str(number),
                    word=quoted(word),
                )
            )
    if max(map(len, counted), default=0) > _LONGEST_WORD or _ticks(counted) > LONGEST_TICKS:
        raise ValueError(TOO_LONG)
    checked = InputText(" ".join(words))  # not shown
    checked.ticks = _ticks(counted)
    if len(words) > _READ_IN_A_FRAME:
        checked.log = InputLog(read_inputs(checked))
    return checked
