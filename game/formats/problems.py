"""Faults in what a user gave us, each with its place and cause."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from game.language import altered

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
        return f"{self.cause[:1].upper()}{self.cause[1:]}."

    def __str__(self) -> str:
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:60]}" for p in self.place)
        return plain(f"{path[1:] if path[:1] == '.' else path}: {self.cause}".removeprefix(": "))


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
        return "\n".join(describe(problem, self.source) for problem in self.problems)


def describe(problem: Problem, source: str) -> str:
    kind = "error" if problem.is_error else "warning"
    return f"{plain(source)}: {kind}: {problem}" if source else f"{kind}: {problem}"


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


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def in_a_list(parts: Sequence[str], joint: str) -> str:
    *others, last = parts
    return f"{', '.join(others)} {joint} {last}" if others else last


def did_you_mean(word: str, choices: Sequence[str], cutoff: float = 0.6) -> str:
    word = word[:_LONGEST_HINT]
    letters = set(word)
    short = (choice for choice in islice(choices, 1000) if len(choice) <= _LONGEST_HINT)
    # Comparing spellings is slow, so only the choices with the most similar letters get there.
    likely = nsmallest(8, short, key=lambda choice: len(letters.symmetric_difference(choice)))
    nearest = get_close_matches(word, likely, 1, cutoff)
    return f"; did you mean {quoted(nearest[0])}?" if nearest else ""
