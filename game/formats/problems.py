"""Faults in what a user gave us, each with its place and cause."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from game.language import Text, altered, as_a_sentence, joined, tr, with_label

Place = tuple[str | int, ...]
"""A path of keys and indices, such as `("shapes", 2, "rows")`."""
MOST_PROBLEMS = 1000
_LONGEST_HINT = 30


class Problem(NamedTuple):
    place: Place
    cause: str
    is_error: bool = True

    def within(self, *outer: str | int) -> "Problem":
        return self._replace(place=(*outer, *self.place))

    @property
    def sentence(self) -> str:
        """Its cause, to stand by itself."""
        return as_a_sentence(self.cause)

    def __str__(self) -> str:
        if len(self.place) == 1 and isinstance(self.place[0], Text):  # A line and column.
            return plain(with_label(self.place[0], self.cause))
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:60]}" for p in self.place)
        return plain(with_label(path.removeprefix("."), self.cause))


def warning(place: Place, cause: str) -> Problem:
    return Problem(place, cause, is_error=False)


def has_error(problems: Sequence[Problem]) -> bool:
    return any(problem.is_error for problem in problems)


class BadInputError(Exception):
    """Input that cannot be used. `source` names where it came from, once that is known."""

    def __init__(self, problems: Sequence[Problem] | str, source: str = "") -> None:
        super().__init__(problems, source)
        self.problems = [Problem((), problems)] if isinstance(problems, str) else list(problems)
        self.source = source

    def __str__(self) -> str:
        return joined("\n", (describe(problem, self.source) for problem in self.problems))


def describe(problem: Problem, source: str) -> str:
    if problem.is_error:
        return with_label(plain(source), tr("error: {problem}", problem=str(problem)))
    return with_label(plain(source), tr("warning: {problem}", problem=str(problem)))


_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def plain(text: str) -> str:
    """Text from a file as one harmless line: it cannot steer a terminal or reorder others."""
    if text.isprintable():
        return text
    return altered(text, _harmless)


def _harmless(text: str) -> str:
    return "".join(
        " "
        if char.isspace()
        else "\ufffd"
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def _cut_short(text: str) -> str:
    return text[:40] + "…" if len(text) > 40 else text


def quoted(value: object) -> str:
    return tr('"{name}"', name=altered(str(value), _cut_short))


def code_point(char: str) -> str:
    return f"U+{ord(char):04X}"


def nearest_word(word: str, choices: Sequence[str], cutoff: float = 0.6) -> str:
    """Empty if none is spelt alike."""
    word = word[:_LONGEST_HINT]
    letters = set(word)
    short = (choice for choice in islice(choices, 1000) if len(choice) <= _LONGEST_HINT)
    # Comparing spellings is slow, so only the choices with the most similar letters get there.
    likely = nsmallest(8, short, key=lambda choice: len(letters.symmetric_difference(choice)))
    return next(iter(get_close_matches(word, likely, 1, cutoff)), "")


def suggesting(cause: str, name: str) -> str:
    return tr("{cause}; did you mean {name}?", cause=cause, name=quoted(name)) if name else cause


def with_suggestion(cause: str, word: str, choices: Sequence[str], cutoff: float = 0.6) -> str:
    """The cause, and the choice that `word` may be a slip for."""
    return suggesting(cause, nearest_word(word, choices, cutoff))
