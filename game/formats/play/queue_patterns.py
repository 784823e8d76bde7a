"""Patterns of queues, in solution-finder's notation, for shapes with names of any length."""

# not shown: only a command reads patterns.

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations, product
from math import perm, prod
from typing import NamedTuple, NoReturn

from game.formats import limits
from game.formats.problems import BadInputError, quoted
from game.language import all_of

_SOURCE = "the pattern"
_DRAW = re.compile(r"!|[pP](\d+)")
_NAMES_SHOWN = 12
_IN_QUOTES = re.compile(r"""(\s*+)(?:'([^']*+)'|"([^"]*+)"|[‘“]([^’”]*+)[’”])\s*""")
_QUIZ = re.compile(r"(?<![^;\n])[ \t]*+#Q=\[\w?\]\(\w?\)")


class _Element(NamedTuple):
    names: tuple[str, ...]
    drawn: int = 1


class _Reader:
    """Of one pattern. `offset` is where that begins in the whole text."""

    def __init__(self, text: str, offset: int, names: Sequence[str]) -> None:
        self._text, self._offset, self._names, self._at = text, offset, tuple(names), 0
        self._longest_first = sorted(names, key=len, reverse=True)

    def _refuse(self, cause: str) -> NoReturn:
        raise BadInputError(f"character {self._offset + self._at + 1}: {cause}", _SOURCE)

    def _skip(self, chars: str) -> str:
        """Gives the next character, or nothing at the end."""
        while (char := self._text[self._at : self._at + 1]) and (char.isspace() or char in chars):
            self._at += 1
        return char

    def _name(self) -> str:
        """The longest that fits; of two that differ only in case, the one as written."""
        text, at = self._text, self._at
        if text[at] == '"' and (end := text.find('"', at + 1)) > 0:
            candidates, at = [n for n in self._names if len(n) == end - at - 1], at + 1
        else:
            candidates = self._longest_first
        fitting = [name for name in candidates if text[at : at + len(name)].lower() == name.lower()]
        if not fitting:
            first = [*map(quoted, self._names[:_NAMES_SHOWN])]
            known = all_of(first + ["others"] * (len(self._names) > len(first)))
            self._refuse(f"{quoted(text[self._at :])} begins with no shape; the level has {known}")
        written = text[at : at + len(fitting[0])]
        self._at = at + len(written) + (at - self._at)
        return written if written in fitting else fitting[0]

    def _set(self) -> tuple[str, ...]:
        self._at += 1
        is_complement = self._skip("") == "^"
        self._at += is_complement
        names: list[str] = []
        while (char := self._skip("")) != "]":
            if not char:
                self._refuse("a [ is not closed")
            if char == ",":
                self._refuse("the shapes of a set are not parted by commas")
            if (name := self._name()) in names:
                self._refuse(f"{quoted(name)} is twice in one set")
            names.append(name)
        chosen = tuple(name for name in self._names if (name in names) != is_complement)
        if not chosen:
            self._refuse("the set is empty")
        self._at += 1
        return chosen

    def elements(self) -> Iterator[_Element]:
        while char := self._skip(","):
            if char not in "*[":
                yield _Element((self._name(),))
                continue
            self._at += char == "*"
            names, drawn = self._names if char == "*" else self._set(), 1
            if draw := _DRAW.match(self._text, self._at):
                drawn = int(draw[1][:9]) if draw[1] else len(names)
                if not 1 <= drawn <= len(names):
                    self._refuse(f"{quoted(draw[0])} must draw from 1 to {len(names)} of this set")
                self._at = draw.end()
            yield _Element(names, drawn)


def _unquoted(text: str, names: Sequence[str]) -> str:
    """Without the quotes that a shell was meant to take. Each character keeps its place."""
    if not (found := _IN_QUOTES.fullmatch(text)):
        return text
    is_a_name = found[3] and any(found[3].lower() == name.lower() for name in names)
    return text if is_a_name else f"{found[1]} {found[2] or found[3] or found[4] or ''}"


def _without_quiz(found: re.Match[str]) -> str:
    return re.sub(r"#Q=|[][()]", lambda mark: " " * len(mark[0]), found[0])


def _patterns(text: str, names: Sequence[str]) -> Iterator[list[_Element]]:
    text = _QUIZ.sub(_without_quiz, _unquoted(text, names))
    for found in re.finditer(r'#[^\n]*|((?:"[^"\n]*"|[^;\n#])++)', text):
        part = _unquoted(found[1] or "", names)
        elements = _Reader(part, found.start(), names).elements()
        if first := list(islice(elements, limits.PATTERN_LENGTH + 1)):
            yield first


def queues_in(text: str, names: Sequence[str]) -> list[tuple[str, ...]]:
    """Each queue once. Raises `BadInputError`."""
    patterns = list(_patterns(text, names))
    lengths = {sum(one.drawn for one in elements) for elements in patterns}
    if len(lengths) != 1:
        cause = "its parts give queues of different lengths" if patterns else "it names no piece"
        raise BadInputError(cause, _SOURCE)
    count = sum(prod(perm(len(one.names), one.drawn) for one in each) for each in patterns)
    if count > limits.PATTERN_QUEUES or max(lengths) > limits.PATTERN_LENGTH:
        most = f"{limits.PATTERN_QUEUES:,} queues of up to {limits.PATTERN_LENGTH} pieces"
        raise BadInputError(f"it gives more than the limit of {most}", _SOURCE)
    ways = (product(*(permutations(*one) for one in each)) for each in patterns)
    return list(dict.fromkeys(tuple(chain(*draws)) for each in ways for draws in each))
